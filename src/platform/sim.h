/* The simulated platform: a 60 Hz screen in memory, and a clock that jumps from one event to the
 * next. It never sleeps, has no sound, and is deterministic. */
#pragma once

#include "input/step.h"
#include "platform/platform.h"

struct sim_options {
	struct size panel;
	enum rotation rotation;
	double diagonal; /* inches */
	bool is_table;
	enum pixel_format format;
	/* The local time at the start, as seconds since 1970 in UTC; 0 for a clock never set. */
	int64_t wall_clock;
	/* Gives the next step once the last is over; false ends the run. It may call the functions
	 * below, and look at the kiosk, which is then between two iterations of its loop. */
	bool (*next)(void *data, struct step *step);
	void (*presented)(void *data, const struct frame *frame); /* optional */
	void *data;
};

/* The screen that it starts with. */
struct screen sim_first_screen(const struct sim_options *options);

/* Release it with its `destroy`. */
struct platform *sim_create(const struct sim_options *options);

/* Sets the local time, in the same form as sim_options.wall_clock. */
void sim_set_clock(struct platform *platform, int64_t wall_clock);

/* The buffer that was presented last, upright; black while the screen is off. A STEP_SCREENSHOT
 * just before makes sure that it shows the effect of every earlier step. */
struct bitmap sim_screenshot(const struct platform *platform);

/* False if the latest step, an `open` or a screenshot, failed and so ended the run. */
bool sim_succeeded(const struct platform *platform, struct error *error);
