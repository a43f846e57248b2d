/* Which of a runner's pictures plays which part, from their names and from exhibit.ini. */
#pragma once

#include "activities/runner/actor_set.h"
#include "exhibit/exhibit.h"

enum { MAX_STRIPS = 16, GROUND_SPEED = 100 };

extern const char *const part_names[];

struct actor_frames {
	const struct asset *frames[MAX_FRAMES];
	int frame_count;
	moment cycle; /* of an animated file; otherwise 0 */
};

struct strip_spec {
	const struct piece *piece;
	struct size size; /* in units */
	int top;          /* in units, from the top of the scenery */
	double speed;     /* percent of the ground's */
};

struct parts {
	struct strip_spec strips[MAX_STRIPS]; /* back to front; at least one */
	int strip_count;
	int ground;   /* the strip that is run on */
	double scale; /* units for each pixel of the curator's pictures */
	struct actor_frames roles[PART_STRIP][MAX_ACTORS];
	int counts[PART_STRIP]; /* any may be 0 */
};

/* Reads no pixels. Fails if there is no strip, or too much of anything. */
bool parts_read(struct parts *parts, const struct activity *activity, struct error *error);
