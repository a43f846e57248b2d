#include "ui/footprint.h"

#include "ui/layout.h"

#include <math.h>

enum { CELLS = FOOTPRINT_CELLS };

/* The first pixel of a cell, along a side of `length` pixels. */
static int cell_start(int cell, int length)
{
	return (cell * length + CELLS - 1) / CELLS;
}

static struct rect cells_touching(struct size screen, struct rect area)
{
	area = rect_intersect(area, rect_of(screen));
	if (rect_is_empty(area))
		return (struct rect){0};
	return (struct rect){area.x0 * CELLS / screen.width, area.y0 * CELLS / screen.height,
			     (area.x1 - 1) * CELLS / screen.width + 1,
			     (area.y1 - 1) * CELLS / screen.height + 1};
}

static struct rect pixels_of(struct size screen, struct rect cells)
{
	return (struct rect){
		cell_start(cells.x0, screen.width), cell_start(cells.y0, screen.height),
		cell_start(cells.x1, screen.width), cell_start(cells.y1, screen.height)};
}

static uint64_t columns_of(struct rect cells)
{
	return rect_is_empty(cells) ? 0 : UINT64_MAX >> (CELLS - rect_width(cells)) << cells.x0;
}

void footprint_add_rect(struct footprint *footprint, struct size screen, struct rect area)
{
	struct rect cells = cells_touching(screen, area);

	for (int y = cells.y0; y < cells.y1; y++)
		footprint->rows[y] |= columns_of(cells);
}

static bool has_paint(const struct bitmap *bitmap, struct rect area, int threshold)
{
	area = rect_intersect(area, rect_of(bitmap->size));
	for (int y = area.y0; y < area.y1; y++)
		for (int x = area.x0; x < area.x1; x++)
			if ((int)pixel_alpha(bitmap_row(bitmap, y)[x]) > threshold)
				return true;
	return false;
}

void footprint_add_bitmap(struct footprint *footprint, struct size screen,
			  const struct bitmap *bitmap, struct point at, int threshold)
{
	struct rect cells = cells_touching(screen, rect_at(at, bitmap->size));

	for (int y = cells.y0; y < cells.y1; y++) {
		for (int x = cells.x0; x < cells.x1; x++) {
			struct rect cell = pixels_of(screen, (struct rect){x, y, x + 1, y + 1});

			if (has_paint(bitmap, rect_shift(cell, (struct point){-at.x, -at.y}),
				      threshold))
				footprint->rows[y] |= UINT64_C(1) << x;
		}
	}
}

void footprint_add(struct footprint *footprint, const struct footprint *other)
{
	for (int y = 0; y < CELLS; y++)
		footprint->rows[y] |= other->rows[y];
}

void footprint_add_opposite(struct footprint *footprint)
{
	struct footprint before = *footprint;

	for (int y = 0; y < CELLS; y++)
		for (uint64_t row = before.rows[y]; row; row &= row - 1)
			footprint->rows[CELLS - 1 - y] |= UINT64_C(1)
							  << (CELLS - 1 - __builtin_ctzll(row));
}

void footprint_grow(struct footprint *footprint, struct size screen, int margin)
{
	int across = (margin * CELLS + screen.width - 1) / screen.width;
	int down = (margin * CELLS + screen.height - 1) / screen.height;
	struct footprint before = *footprint;

	for (int y = 0; y < CELLS; y++) {
		uint64_t row = 0;

		for (int near = int_max(y - down, 0); near <= int_min(y + down, CELLS - 1); near++)
			row |= before.rows[near];
		for (int i = 0; i < across; i++)
			row |= row << 1 | row >> 1;
		footprint->rows[y] = row;
	}
}

int footprint_overlap(const struct footprint *footprint, struct size screen, struct rect area)
{
	struct rect cells = cells_touching(screen, area);
	int count = 0;

	for (int y = cells.y0; y < cells.y1; y++)
		count += __builtin_popcountll(footprint->rows[y] & columns_of(cells));
	return count;
}

static void add_clearing(struct clearings *clearings, struct rect area)
{
	int place = clearings->count;

	for (; place > 0 && rect_area(clearings->all[place - 1]) < rect_area(area); place--)
		if (place < MAX_CLEARINGS)
			clearings->all[place] = clearings->all[place - 1];
	if (place < MAX_CLEARINGS)
		clearings->all[place] = area;
	clearings->count = int_min(clearings->count + 1, MAX_CLEARINGS);
}

struct clearings footprint_clearings(const struct footprint *footprint, struct size screen,
				     struct rect room, struct size least)
{
	struct rect cells = cells_touching(screen, room);
	struct clearings clearings = {0};

	for (int top = cells.y0; top < cells.y1; top++) {
		uint64_t above = top > cells.y0 ? footprint->rows[top - 1] : UINT64_MAX;
		uint64_t free = columns_of(cells);

		for (int y = top; y < cells.y1 && (free & above); y++) {
			uint64_t below = y + 1 < cells.y1 ? footprint->rows[y + 1] : UINT64_MAX;

			free &= ~footprint->rows[y];
			for (uint64_t rest = free & below ? free : 0; rest;) {
				uint64_t run = rest & ~(rest + (rest & -rest));
				struct rect found = {__builtin_ctzll(run), top,
						     CELLS - __builtin_clzll(run), y + 1};
				struct rect area = rect_intersect(pixels_of(screen, found), room);

				if ((run & above) && (run & below) &&
				    rect_width(area) >= least.width &&
				    rect_height(area) >= least.height)
					add_clearing(&clearings, area);
				rest &= ~run;
			}
		}
	}
	return clearings;
}

/* Running totals of the cost of covering cells, above and to the left of each corner. */
struct summed_area_table {
	int64_t at[CELLS + 1][CELLS + 1];
};

static void total_costs(struct summed_area_table *totals, const struct obstacles *obstacles,
			struct size screen)
{
	struct rect picture = cells_touching(screen, obstacles->picture);

	for (int y = 0; y < CELLS; y++) {
		int64_t row = 0;

		for (int x = 0; x < CELLS; x++) {
			row += (int64_t)((obstacles->never.rows[y] >> x & 1) << 36 |
					 (obstacles->rather_not.rows[y] >> x & 1) << 18 |
					 (obstacles->if_convenient.rows[y] >> x & 1) << 3);
			row += rect_contains(picture, (struct point){x, y}) ? 4 : 0;
			totals->at[y + 1][x + 1] = totals->at[y][x + 1] + row;
		}
	}
}

static int64_t cost_of(const struct summed_area_table *totals, struct rect cells)
{
	return totals->at[cells.y1][cells.x1] - totals->at[cells.y0][cells.x1] -
	       totals->at[cells.y1][cells.x0] + totals->at[cells.y0][cells.x0];
}

/* Mostly the gap between them; the centres count a little, so that they line up. */
static double remoteness(struct rect area, struct rect subject)
{
	struct rect between = rect_intersect(area, subject);
	struct point gap = {int_min(rect_width(between), 0), int_min(rect_height(between), 0)};

	return point_distance(gap, (struct point){0}) +
	       point_distance(rect_centre(area), rect_centre(subject)) / 3;
}

struct rect obstacles_place(const struct obstacles *obstacles, struct size screen, struct rect room,
			    struct size size, struct rect subject)
{
	/* Moving right across the screen is worth as much as uncovering this many cells. */
	const double cells_per_pixel = 1300.0 / int_max(screen.width, screen.height);
	struct summed_area_table totals = {0};
	struct rect best = rect_centred(size, room);
	double lowest = INFINITY;
	struct point corners[CELLS];
	struct rect covered[CELLS];

	total_costs(&totals, obstacles, screen);
	/* Across and down are independent, so the diagonal gives the figures for every place. */
	for (int i = 0; i < CELLS; i++) {
		corners[i] = (struct point){
			int_clamp(cell_start(i, screen.width), room.x0, room.x1 - size.width),
			int_clamp(cell_start(i, screen.height), room.y0, room.y1 - size.height)};
		covered[i] = cells_touching(screen, rect_at(corners[i], size));
	}
	for (unsigned i = 0; i < CELLS * CELLS; i++) {
		unsigned x = i % CELLS;
		unsigned y = i / CELLS;
		struct rect area = rect_at((struct point){corners[x].x, corners[y].y}, size);
		struct rect cells = {covered[x].x0, covered[y].y0, covered[x].x1, covered[y].y1};
		double cost = (double)cost_of(&totals, cells);

		if (cost < lowest)
			cost += remoteness(area, subject) * cells_per_pixel;
		if (cost < lowest) {
			lowest = cost;
			best = area;
		}
	}
	return best;
}
