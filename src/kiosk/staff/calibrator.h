/* The screens of calibrating: five targets, then a page on which to try the result. */
#pragma once

#include "input/calibration.h"
#include "input/contact.h"
#include "ui/ui.h"

#include <stdio.h>

enum { CALIBRATOR_PATIENCE_SECONDS = 60 };

/* Covers the scene. Each instruction is also printed to `out`, unless that is NULL, for a
 * technician who is logged in from elsewhere. `ui` lends its language; without one it is
 * English. The scene, the fonts and the ui must outlive it. */
struct calibrator *calibrator_create(struct scene *scene, const struct screen *screen,
				     struct fonts *fonts, const struct ui *ui, FILE *out,
				     moment now);
void calibrator_destroy(struct calibrator *calibrator); /* accepts NULL */

/* Takes every contact, with no calibration applied. */
void calibrator_contact(struct calibrator *calibrator, const struct contact *contact);
void calibrator_press(struct calibrator *calibrator, enum press key);

/* When it is over: a minute after the last touch, or already after Save or the `back` key. */
moment calibrator_end(const struct calibrator *calibrator);

/* NULL unless the technician has chosen Save. */
const struct calibration *calibrator_result(const struct calibrator *calibrator);
