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
};

enum { RANK_UNKNOWN = INT32_MAX };

void damage_init(struct damage *damage, struct size panel);
void damage_finish(struct damage *damage);

void damage_add(struct damage *damage, const struct placement *placement, int rank);

/* For when ranks have been given out anew. */
void damage_forget_ranks(struct damage *damage);

/* Call before reading `tiles`, and damage_clear after. */
void damage_complete(struct damage *damage);
void damage_clear(struct damage *damage);

/* The range of tiles that an area of the panel touches. */
static inline struct rect tiles_under(struct rect area)
{
	return (struct rect){(int)((unsigned)area.x0 / TILE_WIDTH),
			     (int)((unsigned)area.y0 / TILE_HEIGHT),
			     (int)((unsigned)(area.x1 + TILE_WIDTH - 1) / TILE_WIDTH),
			     (int)((unsigned)(area.y1 + TILE_HEIGHT - 1) / TILE_HEIGHT)};
}
