/* The calibrator by itself, as `vitrine calibrate` shows it. */
#pragma once

#include "platform/platform.h"

#include <stdio.h>

/* The platform must apply no calibration of its own. Each instruction is also printed to `out`.
 * True if the technician chose Save; false after the `back` key, a long wait, or the platform's
 * end. */
bool calibrator_run(struct platform *platform, FILE *out, struct calibration *result);
