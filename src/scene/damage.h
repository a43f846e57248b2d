/* The cells that have changed since the last frame. A sprite damages the cells that it paints,
 * not its whole rectangle. */
#pragma once

#include "scene/placement.h"

struct damaged_tile {
	cell_set cells;
	/* No sprite above this rank has changed here, so whatever those hide needs no repaint. */
	int top_rank;
};

struct damage {
	struct size panel;
	int across, down; /* tiles */
	struct damaged_tile *tiles;
	struct rect bounds; /* of all damage */
	/* Pixels that may still be marked by shape. Once sprites have covered the screen several
	 * times over, the rest only add to `bulk`. */
	int64_t budget;
	struct rect bulk;
	bool ranks_forgotten; /* so `top_rank` says nothing in this frame */
};

enum { RANK_UNKNOWN = INT32_MAX };

void damage_init(struct damage *damage, struct size panel);
void damage_finish(struct damage *damage);

void damage_add(struct damage *damage, const struct placement *placement, int rank);

/* For when sprites have been given other ranks. */
void damage_forget_ranks(struct damage *damage);

/* Call before reading `tiles`, and damage_clear after. */
void damage_complete(struct damage *damage);
void damage_clear(struct damage *damage);
