/* The rules of calibrating: which touches on the targets count, and what they add up to. */
#pragma once

#include "input/calibration.h"
#include "input/contact.h"

enum { TARGET_COUNT = 5 };

enum verdict {
	VERDICT_NONE,
	VERDICT_TAKEN,
	VERDICT_SLID,     /* this target again */
	VERDICT_CROWDED,  /* likewise: there was a second finger */
	VERDICT_REPEATED, /* likewise: it was where an earlier target's touch was */
	VERDICT_DISAGREE, /* all of them again */
	VERDICT_DONE,
};

struct targets {
	struct screen screen;
	int taken;
	struct spot touched[TARGET_COUNT];
	struct calibration result; /* once all are taken */

	/* The finger being followed. Its places are summed by how long it stayed at each, as a
	 * resistive panel's first and last readings are wild. */
	struct contact finger;
	bool following;
	moment landed;
	struct spot sum;
	double sum_of_squares;
};

struct targets targets_begin(const struct screen *screen);

/* Upright, on the screen. */
struct point target_position(const struct screen *screen, int index);

/* Takes contacts that have had no calibration, until all the targets are taken. */
enum verdict targets_touch(struct targets *targets, const struct contact *contact);

/* Where such a contact lands with the result. */
struct point targets_correct(const struct targets *targets, struct point at);
