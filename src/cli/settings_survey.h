/* What is wrong with a machine's set-up, for `vitrine doctor` and for the screen. */
#pragma once

#include "cli/machine.h"
#include "platform/checkup.h"

/* Whatever starts the machine may leave there what it has found wrong, a line each. */
#define SYSTEM_NOTICES "/run/vitrine-notices"

/* The mistakes in kiosk.ini, then the lines of the file `notices`, which may be NULL or missing.
 * None has a secret in it. Release with g_strfreev. */
char **settings_problems(const struct machine *machine, const char *notices);

/* Prints those, and which rotation and calibration are in force. `state` may be NULL. */
void settings_survey(struct checkup *checkup, const struct machine *machine, const char *state,
		     const char *notices);
