#include "media/pyramid/slice_grid.h"

#include "media/orientation.h"

/* A wider picture has lower slices, so that a row of them takes about the same memory. */
static int choose_slice_rows(int width)
{
	enum { BAND_PIXELS = 2 << 20, FEWEST_ROWS = 16 };
	int rows = SLICE_MAX_ROWS;

	while (rows > FEWEST_ROWS && rows * width > BAND_PIXELS)
		rows /= 2;
	return rows;
}

/* The square that the last level's one tile covers at this level. */
static struct size square_of(const struct slice_grid *grid, int level)
{
	int side = PYRAMID_TILE_SIDE << (grid->level_count - 1 - level);

	return (struct size){side, side};
}

struct rect slice_grid_from_upright(const struct slice_grid *grid, int level, struct rect area)
{
	return orientation_to_stored(area, square_of(grid, level), grid->orientation);
}

static struct rect slices_over(struct rect area, int rows)
{
	return (struct rect){area.x0 / PYRAMID_TILE_SIDE, area.y0 / rows,
			     (area.x1 - 1) / PYRAMID_TILE_SIDE + 1, (area.y1 - 1) / rows + 1};
}

void slice_grid_init(struct slice_grid *grid, struct size upright, int orientation)
{
	int rows = choose_slice_rows(orientation_size(upright, orientation).width);

	*grid = (struct slice_grid){.upright = upright,
				    .orientation = orientation,
				    .slice_rows = rows,
				    .level_count = pyramid_level_count(upright)};
	for (int level = 0; level < grid->level_count; level++) {
		struct rect extent = slice_grid_from_upright(
			grid, level, rect_of(pyramid_level_size(upright, level)));
		struct rect slices = slices_over(extent, rows);

		grid->levels[level] = (struct slice_grid_level){
			.extent = extent, .slices = slices, .first_slice = grid->slice_count};
		grid->slice_count += (int)rect_area(slices);
	}
}

struct rect slice_grid_core(const struct slice_grid *grid, int level, struct point slice)
{
	struct point origin = {slice.x * PYRAMID_TILE_SIDE, slice.y * grid->slice_rows};

	return rect_intersect(rect_at(origin, (struct size){PYRAMID_TILE_SIDE, grid->slice_rows}),
			      grid->levels[level].extent);
}

struct rect slice_grid_area(const struct slice_grid *grid, int level, struct point slice)
{
	struct rect area = slice_grid_core(grid, level, slice);

	area.x0 -= PYRAMID_TILE_MARGIN;
	area.x1 += PYRAMID_TILE_MARGIN;
	return rect_intersect(area, grid->levels[level].extent);
}

int slice_grid_number(const struct slice_grid *grid, int level, struct point slice)
{
	struct rect slices = grid->levels[level].slices;

	return grid->levels[level].first_slice + (slice.y - slices.y0) * rect_width(slices) +
	       slice.x - slices.x0;
}

struct rect slice_grid_cover(const struct slice_grid *grid, struct level_part part)
{
	struct rect area = slice_grid_from_upright(grid, part.level, part.area);
	struct rect slices = slices_over(area, grid->slice_rows);

	if (part.is_tile) {
		slices.x0 =
			int_min((area.x0 + PYRAMID_TILE_MARGIN) / PYRAMID_TILE_SIDE, slices.x1 - 1);
		slices.x1 = slices.x0 + 1;
	}
	return slices;
}
