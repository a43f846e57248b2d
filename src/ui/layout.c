#include "ui/layout.h"

struct grid_layout grid_layout_fill(struct rect area, int columns, int rows, int gap)
{
	return (struct grid_layout){.area = area,
				    .columns = columns,
				    .rows = rows,
				    .cell = {int_max((rect_width(area) + gap) / columns - gap, 1),
					     int_max((rect_height(area) + gap) / rows - gap, 1)},
				    .gap = gap};
}

struct grid_layout grid_layout_fit(struct rect area, int count, int gap)
{
	struct grid_layout best = {0};

	for (int rows = 1; rows <= count; rows++) {
		int columns = divide_up(count, rows);
		struct grid_layout grid =
			grid_layout_fill(area, columns, divide_up(count, columns), gap);

		if (size_shorter(grid.cell) > size_shorter(best.cell))
			best = grid;
	}
	best.count = count;
	return best;
}

struct rect grid_layout_cell(const struct grid_layout *grid, int index)
{
	struct size pitch = {grid->cell.width + grid->gap, grid->cell.height + grid->gap};
	int row = index / grid->columns;
	int in_row = grid->count ? int_min(grid->columns, grid->count - row * grid->columns)
				 : grid->columns;
	struct size block = {in_row * pitch.width - grid->gap,
			     grid->rows * pitch.height - grid->gap};
	struct point at = rect_origin(rect_centred(block, grid->area));

	at.x += index % grid->columns * pitch.width;
	at.y += row * pitch.height;
	if (grid->mirrored)
		at.x = grid->area.x0 + grid->area.x1 - at.x - grid->cell.width;
	return rect_at(at, grid->cell);
}

static struct rect take(struct row_layout *row, bool from_right, int width)
{
	struct rect part = row->rest;

	if (from_right) {
		part.x0 = part.x1 - width;
		row->rest.x1 = int_max(part.x0 - row->gap, row->rest.x0);
	} else {
		part.x1 = part.x0 + width;
		row->rest.x0 = int_min(part.x1 + row->gap, row->rest.x1);
	}
	return part;
}

struct rect row_layout_take_start(struct row_layout *row, int width)
{
	return take(row, row->mirrored, width);
}

struct rect row_layout_take_end(struct row_layout *row, int width)
{
	return take(row, !row->mirrored, width);
}

struct rect rect_take_top(struct rect *area, int height, int gap)
{
	struct rect top = {area->x0, area->y0, area->x1, area->y0 + height};

	area->y0 = top.y1 + gap;
	return top;
}

struct rect rect_take_foot(struct rect *area, int height, int gap)
{
	struct rect foot = {area->x0, area->y1 - height, area->x1, area->y1};

	area->y1 = foot.y0 - gap;
	return foot;
}
