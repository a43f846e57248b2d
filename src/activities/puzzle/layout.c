#include "activities/puzzle/layout.h"

/* In controls: the room that words and tools take beside the picture or below it, where they are
 * either in a row or stacked. */
enum { TALLEST_BESIDE = 9, WIDEST_BELOW = 14, TALLEST_IN_A_ROW = 5, WIDEST_IN_A_ROW = 13 };
static const double tallest_stacked = 7.5;

/* What both arrangements start from. */
struct layout_space {
	struct rect room;
	struct size shape;
	struct metrics metrics;
	int rim;
	int gutter; /* between the tray and the controls */
	bool has_slider;
};

static struct size fit_picture(const struct layout_space *space, int width, int height)
{
	return size_fit(space->shape, (struct size){int_max(width - 2 * space->rim, 1),
						    int_max(height - 2 * space->rim, 1)});
}

/* Controls sit low, with the most used ones lowest. Returns the room above them. */
static struct rect stack_controls(struct puzzle_layout *layout, const struct layout_space *space,
				  struct rect area, int row)
{
	int rows = TOOL_COUNT / layout->tool_columns;

	layout->tools = rect_take_foot(
		&area, rows * (row + space->metrics.gap) - space->metrics.gap, space->metrics.gap);
	if (space->has_slider)
		layout->slider = rect_take_foot(&area, int_min(row, space->metrics.control),
						space->metrics.gap);
	return area;
}

static struct puzzle_layout arrange_beside(const struct layout_space *space)
{
	struct size room = rect_size(space->room);
	int control = space->metrics.control;
	int least = int_min(int_max(space->metrics.block + 2 * space->metrics.gap, room.width / 4),
			    room.width * 2 / 5);
	struct size picture = fit_picture(space, room.width - least - space->gutter, room.height);
	struct size tray = {picture.width + 2 * space->rim, picture.height + 2 * space->rim};
	int width = int_clamp(
		room.width - tray.width - space->gutter, least,
		int_max(int_max(least, room.height * 11 / 20), space->metrics.narrow_column));
	int height = int_min(int_max(tray.height, TALLEST_BESIDE * control), room.height);
	struct rect both = rect_centred((struct size){tray.width + space->gutter + width, height},
					space->room);
	struct puzzle_layout layout = {
		.picture = rect_centred(
			picture, (struct rect){both.x0, both.y0, both.x0 + tray.width, both.y1}),
		.aside = {both.x1 - width, both.y0, both.x1, both.y1},
		.tool_columns = 3,
	};
	int row = int_clamp(height / 7, int_min(control, height * 2 / 9),
			    space->metrics.large_control);

	layout.words = stack_controls(&layout, space, layout.aside, row);
	return layout;
}

static struct puzzle_layout arrange_below(const struct layout_space *space)
{
	struct size room = rect_size(space->room);
	int control = space->metrics.control;
	bool wide = room.width >= 12 * (control + space->metrics.gap);
	int least = int_min(control * (wide ? 6 : 8) / 2, room.height * 9 / 20);
	struct size picture = fit_picture(space, room.width, room.height - least - space->gutter);
	int tray_height = picture.height + 2 * space->rim;
	int height = int_clamp(room.height - tray_height - space->gutter, least,
			       (int)(control * (wide ? TALLEST_IN_A_ROW : tallest_stacked)));
	int spare = room.height - tray_height - space->gutter - height;
	int foot = space->room.y1 - spare / 3;
	int width = int_min(int_max(picture.width + 2 * space->rim, WIDEST_BELOW * control),
			    room.width);
	struct rect column = rect_centred((struct size){width, room.height}, space->room);
	struct puzzle_layout layout = {
		.aside = {column.x0, foot - height, column.x1, foot},
		.tool_columns = TOOL_COUNT,
	};
	struct rect above = {column.x0, 0, column.x1, layout.aside.y0 - space->gutter};
	struct rect controls = layout.aside;

	above.y0 = above.y1 - tray_height;
	layout.picture = rect_centred(picture, above);
	if (wide)
		controls.x0 = controls.x1 - int_min(width * 3 / 5, WIDEST_IN_A_ROW * control);
	layout.words = stack_controls(
		&layout, space, controls,
		int_clamp(height / (wide ? 2 : 4),
			  int_min(control,
				  (height - (wide ? 0 : control) - 2 * space->metrics.gap) / 2),
			  space->metrics.large_control));
	if (wide)
		layout.words =
			(struct rect){column.x0, controls.y0, controls.x0 - space->gutter, foot};
	return layout;
}

struct puzzle_layout puzzle_layout_of(const struct screen *screen, struct rect room,
				      struct size shape, bool has_slider)
{
	struct metrics metrics = metrics_of(screen);
	int shorter = int_min(rect_width(room), rect_height(room));
	int margin = int_max(metrics.margin, shorter / 32);
	struct layout_space space = {
		.room = {room.x0 + margin, room.y0 + margin, room.x1 - margin,
			 room.y1 - margin / 3},
		.shape = shape,
		.metrics = metrics,
		.rim = int_max(shorter / 64, 2),
		.gutter = int_max(metrics.gap, shorter / 24),
		.has_slider = has_slider,
	};
	struct puzzle_layout beside = arrange_beside(&space);
	struct puzzle_layout below = arrange_below(&space);
	bool cramped =
		rect_width(beside.tools) < metrics.block && rect_height(room) > rect_width(room);
	struct puzzle_layout layout =
		cramped || rect_area(below.picture) > rect_area(beside.picture) ? below : beside;

	layout.rim = space.rim;
	return layout;
}
