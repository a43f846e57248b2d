/* Follows an update, on the thread that makes it. */
#pragma once

#include <stdbool.h>

struct observer {
	/* `stage` is a constant sentence, and `done` runs from 0 to 1. False gives the update up.
	 */
	bool (*progress)(void *data, const char *stage, double done);
	void *data;
};

#define UPDATE_STOPPED "the kiosk was stopped during the update: try again"

static inline bool observer_tell(const struct observer *observer, const char *stage, double done)
{
	return observer->progress(observer->data, stage, done);
}
