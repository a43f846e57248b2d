/* `vitrine doctor --speed`: plays each activity on this machine as a busy visitor would, and times
 * every frame. It is silent, takes no touches, and keeps no counts. */
#pragma once

#include "exhibit/exhibit.h"
#include "platform/platform.h"

#include <stdio.h>

struct speed_options {
	struct platform *platform;
	/* The time between two refreshes of its screen. NULL if the platform is simulated, and its
	 * clock therefore cannot tell when a frame was late. */
	moment (*refresh_period)(const struct platform *platform);
	/* Shared among the activities, though each gets at least a second. */
	int total_seconds;
	FILE *out;
};

enum speed_outcome {
	SPEED_MEASURED,
	SPEED_NO_SCREEN,  /* none came; nothing has been printed */
	SPEED_INCOMPLETE, /* it was interrupted, or an activity could not be played */
};

/* Takes over `exhibit`. Prints a row for each activity, and a verdict. */
enum speed_outcome speed_measure(struct exhibit *exhibit, const struct speed_options *options);
