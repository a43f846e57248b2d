/* A picture at one size, of which only the tiles near the window are held. For tiles.c. */
#pragma once

#include "base/jobs.h"
#include "media/pyramid.h"
#include "scene/scene.h"

/* Which pixels a grid has: a level of the pyramid, or the picture scaled to `size`. */
struct resolution {
	struct size size;
	int level; /* or SCALED */
	/* Of the picture in these pixels. A level's last row and column may overhang it. */
	double width, height;
};

enum { SCALED = -1 };

struct resolution resolution_of_level(struct size picture, int level);
struct resolution resolution_of_size(struct size size);

/* Puts a sprite whose corner is at `origin`, in the pixels of a resolution, where it belongs when
 * the whole picture lies in `rect`. Neighbours meet with no seam. */
void resolution_place(const struct resolution *resolution, struct sprite *sprite,
		      struct point origin, struct rect rect, bool is_draft);

/* What all the grids of a picture share. */
struct tile_source {
	const char *name; /* for the log */
	struct jobs *jobs;
	struct layer *layer;
	enum rotation rotation;
	struct pyramid *pyramid;
	bool has_alpha;
};

/* `source` is borrowed. A SCALED grid is ruled so that whole tiles just cover `first`, which is in
 * its own pixels, and the first view waits for no pixels that it has no use for. */
struct tile_grid *tile_grid_create(const struct tile_source *source, struct resolution resolution,
				   struct rect first);
void tile_grid_destroy(struct tile_grid *grid); /* accepts NULL */

const struct resolution *tile_grid_resolution(const struct tile_grid *grid);

/* In these, the whole picture lies in `rect`, and `area` is a part of the screen. */

/* Starts jobs for the tiles that it lacks there. A tile that failed is not tried again. */
void tile_grid_fetch(struct tile_grid *grid, struct rect rect, struct rect area, bool is_urgent);

/* Forgets the tiles that lie elsewhere, and gives up waiting for any such. */
void tile_grid_trim(struct tile_grid *grid, struct rect rect, struct rect area);

/* Gives up waiting for all. */
void tile_grid_stop(struct tile_grid *grid);

enum tile_cover { COVER_AWAITED, COVER_FAILED, COVER_WHOLE };

enum tile_cover tile_grid_cover(const struct tile_grid *grid, struct rect rect, struct rect area);

/* Shows the tiles that reach into `area`, and hides the others. */
void tile_grid_show(struct tile_grid *grid, struct rect rect, struct rect area, int z,
		    bool is_draft);
