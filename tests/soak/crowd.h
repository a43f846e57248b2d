/* Random visitors, as steps for the simulated platform. */
#pragma once

#include "base/random.h"
#include "input/step.h"

enum { CROWD_FINGERS = 10 };

/* Start with just `random` and `screen` set. */
struct crowd {
	struct random random;
	struct size screen; /* upright */
	int64_t contacts;   /* steps so far */
	int most_down;

	int fingers;       /* that are in play */
	int moves_a_touch; /* on average */
	int stride;        /* of a move, in pixels at most */
	int keys;          /* percent of steps */
	bool spares_bar;
	bool is_down[CROWD_FINGERS];
	struct point at[CROWD_FINGERS];
};

/* From one careful finger to ten wild ones. */
void crowd_change_mood(struct crowd *crowd);

/* A contact, a key or a short wait. */
struct step crowd_step(struct crowd *crowd);

/* Ends one contact; false if none is left. */
bool crowd_leave(struct crowd *crowd, struct step *step);
