/* The screens of `vitrine calibrate`: five targets, then a page on which to try the result. */
#pragma once

#include "input/calibration.h"
#include "platform/platform.h"

#include <stdio.h>

enum { CALIBRATOR_PATIENCE_SECONDS = 60 };

/* The platform must apply no calibration of its own. Each instruction is also printed to `out`,
 * for a technician who is logged in from elsewhere. True if the technician chose Save; false after
 * the `back` key, a long wait, or the platform's end. */
bool calibrator_run(struct platform *platform, FILE *out, struct calibration *result);
