/* All that the kiosk knows of the world: a clock, input and a screen, real or simulated.
 *
 *	while (ops->wait(platform, deadline, want_frame, &listener)) {
 *		moment shown = ops->frame_time(platform);
 *		...advance to `shown`; if anything changed, acquire, draw and present...
 *	}
 */
#pragma once

#include "base/error.h"
#include "base/jobs.h"
#include "base/screen.h"
#include "compose/compositor.h"
#include "input/calibration.h"
#include "input/contact.h"
#include "platform/audio.h"

#include <time.h>

/* Called only from inside `wait`, with the clock already at the time of the event. */
struct platform_listener {
	void *data;
	/* The screen has come or changed, or has gone if NULL. The first `wait` reports it. */
	void (*screen)(void *data, const struct screen *screen);
	void (*contact)(void *data, const struct contact *contact);
	void (*press)(void *data, enum press key);
	/* A script's `open`. Fails if there is no such activity, or if it cannot play. */
	bool (*open)(void *data, const char *activity, struct error *error);
	/* A script's `targets`. */
	void (*targets)(void *data);
};

/* Inches, for a screen that does not say. */
#define USUAL_DIAGONAL 21.5

struct platform {
	const struct platform_ops *ops;
	struct jobs *jobs;   /* `wait` delivers their results */
	struct audio *audio; /* NULL for silence */
};

struct platform_ops {
	/* Counts from the platform's start. */
	moment (*now)(const struct platform *platform);
	/* Gives the time of day, and false if the clock was never set or is otherwise in doubt. */
	bool (*local_time)(const struct platform *platform, struct tm *time);

	/* Returns after it has passed on some events or delivered jobs, at `deadline`, or, if
	 * `want_frame`, as soon as the display can take a frame. It may return for no reason.
	 * False means that it is time to stop, and that every contact has been ended. */
	bool (*wait)(struct platform *platform, moment deadline, bool want_frame,
		     const struct platform_listener *listener);

	/* As for a display. */
	moment (*frame_time)(struct platform *platform);
	bool (*needs_frame)(const struct platform *platform);
	struct surface (*acquire)(struct platform *platform);
	void (*present)(struct platform *platform, const struct frame *frame);
	void (*set_power)(struct platform *platform, bool on);

	/* Turns picture and touch. A `wait` reports the new screen. */
	void (*set_rotation)(struct platform *platform, enum rotation rotation);
	/* Takes the place of the calibration that was in force. */
	void (*set_calibration)(struct platform *platform, const struct calibration *calibration);
	/* While it is suspended, contacts come as the panel reports them. */
	void (*suspend_calibration)(struct platform *platform, bool suspended);
	/* While it is suspended, a recording leaves out every contact and key. */
	void (*suspend_recording)(struct platform *platform, bool suspended);

	void (*destroy)(struct platform *platform);
};
