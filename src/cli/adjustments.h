/* The rotation and the calibration that staff have chosen on the screen. The kiosk cannot write
 * kiosk.ini, so they are kept in a file of the state folder, each with what kiosk.ini said of it at
 * the time. A choice holds for as long as kiosk.ini still says that: the later change wins.
 *
 * With a `state` of NULL, nothing is read or kept. */
#pragma once

#include "cli/machine.h"

#define ADJUSTMENTS_NAME "adjustments"

/* Those that hold. */
struct alignment adjustments_read(const struct machine *machine, const char *state);

/* Puts them into the machine's live options, except that --rotate wins. */
void adjustments_apply(struct machine *machine, const struct options *options, const char *state);

/* Forgets those that no longer hold, so that changing kiosk.ini back does not revive them. Writes
 * nothing if all hold. */
void adjustments_drop_outdated(const struct machine *machine, const char *state);

/* Whether `calibrate` asks for a calibration, and none has been saved since it was given that
 * value. */
bool adjustments_owe_calibration(const struct machine *machine, const char *state);

/* The file is replaced whole or not at all. */
bool adjustments_save_rotation(const struct machine *machine, const char *state,
			       enum rotation rotation, struct error *error);
bool adjustments_save_calibration(const struct machine *machine, const char *state,
				  const struct calibration *calibration, struct error *error);
