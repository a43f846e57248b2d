/* Roughly where things are on the screen, so that cards and trays can keep out of their way. */
#pragma once

#include "raster/bitmap.h"

enum { FOOTPRINT_CELLS = 64 };

/* A bit for each cell of a grid that is stretched over the screen. Zeroed, it holds nothing. */
struct footprint {
	uint64_t rows[FOOTPRINT_CELLS];
};

/* Each of these marks every cell that the thing so much as touches. */
void footprint_add_rect(struct footprint *footprint, struct size screen, struct rect area);
void footprint_add_bitmap(struct footprint *footprint, struct size screen,
			  const struct bitmap *bitmap, struct point at, int threshold);
void footprint_add(struct footprint *footprint, const struct footprint *other);

/* Adds itself, turned half round, for what is shown on both sides of a table. */
void footprint_add_opposite(struct footprint *footprint);

/* Spreads it by at least `margin` pixels in every direction. */
void footprint_grow(struct footprint *footprint, struct size screen, int margin);

/* How many marked cells `area` touches. */
int footprint_overlap(const struct footprint *footprint, struct size screen, struct rect area);

enum { MAX_CLEARINGS = 6 };

struct clearings {
	struct rect all[MAX_CLEARINGS]; /* the largest first */
	int count;
};

/* The largest rectangles in `room`, of at least `least`, that touch no marked cell and cannot grow
 * in any direction. They may overlap. */
struct clearings footprint_clearings(const struct footprint *footprint, struct size screen,
				     struct rect room, struct size least);

/* What to keep off, most important first. One cell of each outweighs all of the next. */
struct obstacles {
	struct footprint never, rather_not, if_convenient;
	struct rect picture; /* counts a little less than the last */
};

/* The place in `room` for something of `size` that belongs beside `subject`. */
struct rect obstacles_place(const struct obstacles *obstacles, struct size screen, struct rect room,
			    struct size size, struct rect subject);
