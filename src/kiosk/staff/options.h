/* What the staff screen is told, and what it asks of whoever runs the kiosk. */
#pragma once

#include "base/error.h"
#include "input/calibration.h"

#include <time.h>

enum { PIN_FEWEST_DIGITS = 4, PIN_MOST_DIGITS = 12 };

enum staff_action {
	STAFF_SAVE_ROTATION,
	STAFF_SAVE_CALIBRATION,
	STAFF_SET_CLOCK,
	STAFF_EXAMINE, /* answers as `vitrine doctor` prints */
	STAFF_COPY_COUNTS,
	STAFF_RESTART,
	STAFF_SHUT_DOWN,
};

struct staff_request {
	enum staff_action action;
	enum rotation rotation;
	struct calibration calibration;
	struct tm time; /* local, to the minute */
	char day[32];   /* today, such as "2031-05-17"; empty if the clock is in doubt */
};

struct staff_options {
	const char *pin;            /* digits; NULL if it cannot be opened */
	const char *name;           /* of the kiosk */
	const char *studio_address; /* NULL if the studio is off */
	const char *const *notices; /* to show at the start; ends with NULL */
	bool calibrates_at_start;

	/* Such as "Europe/London". The caller's to g_free. */
	char *(*name_zone)(void *data); /* on any thread */
	/* Runs on a worker thread, and may take seconds. Returns what to tell staff, which is the
	 * caller's to g_free, or NULL and an error. */
	char *(*perform)(void *data, const struct staff_request *request, struct error *error);
	/* Optional. Follows a success, on the loop's thread. */
	void (*performed)(void *data, const struct staff_request *request);
	void *data;
};
