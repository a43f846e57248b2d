/* Finds a screen for `vitrine doctor --speed`. */
#pragma once

#include "cli/machine.h"

/* Plays the exhibit that is named, or if that is NULL the kiosk's own, with the kiosk's settings.
 * With no screen to be had, it draws in memory. Returns the exit status. */
int speed_command(struct machine *machine, const struct options *options, const char *named,
		  int total_seconds);
