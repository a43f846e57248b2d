/* Who and what is on a runner's course. Lengths are in units, of which the scenery is WORLD_HEIGHT
 * high, so that play is the same on every screen. */
#pragma once

#include "base/moment.h"
#include "raster/image.h"

enum { WORLD_HEIGHT = 1080, MAX_ACTORS = 32, MAX_FRAMES = 32 };

enum actor_part { PART_PLAYER, PART_OBSTACLE, PART_PRIZE, PART_STRIP };

/* Pictures are scaled to lie within these, which is what keeps every course fair. */
static const struct size largest_actor[PART_STRIP] = {
	[PART_PLAYER] = {380, 240},
	[PART_OBSTACLE] = {200, 160},
	[PART_PRIZE] = {150, 150},
};

struct actor {
	struct size size;
	int frame_count;
	moment cycle;                     /* of an animated file; otherwise 0 */
	struct image *shapes[MAX_FRAMES]; /* upright, a pixel a unit: what collides */
	struct image *looks[MAX_FRAMES];  /* for the screen */
};

/* Each part has at least one actor, and there is one player. */
struct actor_set {
	struct actor by_part[PART_STRIP][MAX_ACTORS];
	int counts[PART_STRIP];
};
