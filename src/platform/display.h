/* The interface to a real output: KMS, fbdev or a window. A display may have no screen for a while,
 * and detects the next one by itself, from poller callbacks. */
#pragma once

#include "base/error.h"
#include "compose/compositor.h"
#include "platform/poller.h"
#include "platform/screen_link.h"

#include <stdio.h>

struct display_mode {
	struct size size;          /* the panel's own pixels */
	double diagonal;           /* inches; a guess if the reported size is implausible */
	enum rotation orientation; /* from the connector's "panel orientation" property */
	moment period;             /* between two refreshes */
	struct screen_link link;
};

struct display_request {
	const char *connector; /* such as "HDMI-A-1"; NULL for the first that is connected */
	const char *device;    /* such as "/dev/dri/card1" or "/dev/fb1"; NULL to scan */
	struct size size;      /* 0 by 0 for the best mode up to 1080p */
	bool rgb565;           /* prefer 16 bits, where there is a choice */
};

struct display {
	const struct display_ops *ops;
};

struct display_ops {
	/* NULL while there is no screen. Compare after each poller_wait to notice a change. */
	const struct display_mode *(*mode)(const struct display *display);
	/* When a frame begun now would be shown; NEVER while the display cannot take one. The
	 * display makes poller_wait return as soon as it can take one again. */
	moment (*frame_time)(struct display *display, moment now);
	/* Whether the screen has lost its picture and needs a frame, damage or none. */
	bool (*needs_frame)(const struct display *display);
	/* Only after frame_time has returned a time, and always followed by present. */
	struct surface (*acquire)(struct display *display);
	/* If the kernel refuses the frame, the display retries it or asks for a new one. */
	void (*present)(struct display *display, const struct frame *frame, moment now);
	void (*set_power)(struct display *display, bool on);
	/* Restores the console's previous state. */
	void (*destroy)(struct display *display);
};

/* The machine's own screen: KMS, or fbdev where there is no KMS card. Having no screen yet is no
 * failure; it fails only where waiting cannot help, such as for lack of permission. The
 * strings of `request` must outlive it. All its times are those of clock_monotonic. */
struct display *display_open_console(struct poller *poller, const struct display_request *request,
				     struct error *error);

/* Prints the cards, connectors, modes and framebuffers, changing nothing, and a "problem:" line for
 * anything that would prevent a picture with this request. Returns the number of problems, and in
 * `link` the screen that the kiosk would use. */
int display_survey(FILE *out, const struct display_request *request, struct screen_link *link);
