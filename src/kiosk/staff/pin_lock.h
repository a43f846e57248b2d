/* Judges tries at the PIN, and slows guessing down. */
#pragma once

#include "base/moment.h"

#include <stdbool.h>

enum {
	FREE_TRIES = 2,
	FIRST_DELAY_SECONDS = 10, /* doubled by each further wrong try */
	LONGEST_DELAY_SECONDS = 300,
	FORGIVING_SECONDS = 3600, /* after so long without a wrong try, the count starts again */
};

/* Zeroed but for `pin`, which is borrowed. */
struct pin_lock {
	const char *pin;
	int wrong_tries;
	moment next_try; /* not before */
};

/* A try that comes too soon fails, even if it is right, and is not counted. */
bool pin_lock_try(struct pin_lock *lock, const char *digits, moment now);
