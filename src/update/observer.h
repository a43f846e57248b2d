/* Follows an update, on the thread that makes it. */
#pragma once

#include "base/screen.h"

/* The kiosk, as the trial of a new exhibit needs it. Both calls get the observer's `data`. */
struct trial_host {
	const char *program; /* as in a trial_plan */
	struct screen (*screen)(void *data);
	/* Returns once the kiosk has let go of its art until the update is over; false if it is
	 * stopping. */
	bool (*make_room)(void *data);
};

struct observer {
	/* `stage` names a label, and `done` runs from 0 to 1. False gives the update up. It may be
	 * NULL. */
	bool (*progress)(void *data, const char *stage, double done);
	void *data;
	const struct trial_host *host; /* without one, an exhibit need only open with no mistake */
	/* Has the kiosk drop an exhibit that is still waiting for a visitor to finish, and then
	 * gives the folder of the one on its screen, to g_free. NULL if none was waiting. */
	char *(*withdraw_offer)(void *data);
};

#define VALIDATION_STAGE "update-checking"
#define PREPARATION_STAGE "update-preparing"
#define UPDATE_STOPPED "the kiosk was stopped during the update: try again"

static inline bool observer_report(const struct observer *observer, const char *stage, double done)
{
	return !observer->progress || observer->progress(observer->data, stage, done);
}
