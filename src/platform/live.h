/* The real platform: the console with the machine's input devices, or a window. */
#pragma once

#include "input/calibration.h"
#include "input/recorder.h"
#include "platform/display.h"
#include "platform/platform.h"

struct mixer_block;
struct touch_mapper;

/* A screen, fingers and a speaker that are somewhere else, in place of all the machine's own. */
struct live_remote {
	/* As display_open_window, but it cannot fail. */
	struct display *(*open_display)(void *data, struct poller *poller,
					struct touch_mapper *mapper, bool *closed);
	void (*play_sound)(void *data, const struct mixer_block *block); /* as an audio_tap */
	void *data;
};

struct live_options {
	const struct live_remote *remote; /* or NULL */
	bool window;
	struct display_request request; /* a window takes only the size */
	bool has_rotation;              /* if not, the panel's own orientation is used */
	enum rotation rotation;
	double diagonal; /* inches; 0 to go by the display */
	bool is_table;
	bool has_calibration; /* if not, udev's is used; a window needs neither */
	struct calibration calibration;
	const char *sound_device; /* NULL to choose a card, or in a window the desktop's */
	bool trust_clock;
	bool has_hours; /* opening hours are set, so an untrusted clock is logged */
	FILE *record;   /* for an evemu recording, or NULL */
	uint64_t seed;  /* written in the recording */
};

/* Call it before any thread starts: it takes over SIGINT, SIGTERM and SIGHUP, each of which ends
 * the run. So does Ctrl+C on a grabbed keyboard, if the program was started from a terminal.
 * What the options point to must outlive it. Release it with its `destroy`. */
struct platform *live_create(const struct live_options *options, struct error *error);

/* The refresh period of the latest screen; 0 if there has been none. */
moment live_refresh_period(const struct platform *platform);

/* In place of the option. A `wait` reports the new screen. */
void live_set_table(struct platform *platform, bool is_table);

/* For other things that the loop should wake for. Destroy their watches before the platform. */
struct poller *live_poller(struct platform *platform);

/* Has SIGHUP call this, from inside `wait`, and no longer end the run unless the terminal
 * has closed. */
void live_on_hangup(struct platform *platform, void (*hangup)(void *data), void *data);
