/* The rules of calibrating: which touches on the targets count, and what they add up to. */
#pragma once

#include "input/calibration.h"
#include "input/contact.h"

enum { TARGET_COUNT = 5 };

enum target_result {
	TARGET_NONE,
	TARGET_TAKEN,
	TARGET_SLID,     /* this target again */
	TARGET_CROWDED,  /* likewise: there was a second finger */
	TARGET_REPEATED, /* likewise: it was where an earlier target's touch was */
	TARGET_DISAGREE, /* all of them again */
	TARGET_DONE,
};

struct targets {
	struct screen screen;
	int taken;
	struct unit_point touched[TARGET_COUNT];
	struct calibration result; /* once all are taken */

	/* The finger being followed. Its places are summed by how long it stayed at each, as a
	 * resistive panel's first and last readings are wild. */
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

/* Where such a contact lands with the result. */
struct point targets_correct(const struct targets *targets, struct point at);
