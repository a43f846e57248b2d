/* The calibration procedure: accepts or rejects a touch on each target, then fits a matrix. */
#pragma once

#include "input/calibration.h"
#include "input/contact.h"

enum { TARGET_COUNT = 5 };

enum target_result {
	TARGET_NONE,
	TARGET_TAKEN,
	TARGET_SLID,     /* the finger moved: repeat this target */
	TARGET_CROWDED,  /* there was a second finger: repeat this target */
	TARGET_REPEATED, /* too close to an earlier target's touch: repeat this target */
	TARGET_DISAGREE, /* no matrix fits the touches: start again */
	TARGET_DONE,
};

struct targets {
	struct screen screen;
	int taken;
	struct unit_point touched[TARGET_COUNT];
	struct calibration result; /* once all are taken */

	/* The finger being tracked. Its position is averaged, weighted by time, since a resistive
	 * panel's first and last readings are unreliable. */
	struct contact finger;
	bool following;
	moment landed;
	struct unit_point sum;
	double sum_of_squares;
};

struct targets targets_begin(const struct screen *screen);

/* Upright, on the screen. */
struct point target_position(const struct screen *screen, int index);

/* Takes contacts that have had no calibration, until all the targets are taken. */
enum target_result targets_touch(struct targets *targets, const struct contact *contact);

/* Applies the fitted calibration to an uncalibrated position. */
struct point targets_correct(const struct targets *targets, struct point at);
