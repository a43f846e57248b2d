#include "activities/puzzle/layout.h"

/* In controls: the most room that the words take beside the picture or below it. */
enum { TALLEST_BESIDE = 9, WIDEST_BELOW = 14, TALLEST_BELOW = 6 };

/* What every arrangement starts from. */
struct layout_space {
	struct rect room;
	struct size shape;
	struct metrics metrics;
	int rim;
	int gutter; /* between the tray and the words */
};

struct arrangement {
	struct rect picture, aside;
};

static struct size fit_picture(const struct layout_space *space, int width, int height)
{
	return size_fit(space->shape, (struct size){int_max(width - 2 * space->rim, 1),
						    int_max(height - 2 * space->rim, 1)});
}

/* `least` is how wide the aside has to be. */
static struct arrangement arrange_beside(const struct layout_space *space, int least)
{
	struct size room = rect_size(space->room);

	least = int_min(int_max(least, room.width * 2 / 11), room.width * 2 / 5);

	struct size picture = fit_picture(space, room.width - least - space->gutter, room.height);
	struct size tray = {picture.width + 2 * space->rim, picture.height + 2 * space->rim};
	int width = int_clamp(
		room.width - tray.width - space->gutter, least,
		int_max(int_max(least, room.height * 11 / 20), space->metrics.narrow_column));
	int height =
		int_min(int_max(tray.height, TALLEST_BESIDE * space->metrics.control), room.height);
	struct rect both = rect_centred((struct size){tray.width + space->gutter + width, height},
					space->room);

	return (struct arrangement){
		.picture = rect_centred(
			picture, (struct rect){both.x0, both.y0, both.x0 + tray.width, both.y1}),
		.aside = {both.x1 - width, both.y0, both.x1, both.y1}};
}

/* `least` is how high the aside has to be. */
static struct arrangement arrange_below(const struct layout_space *space, int least)
{
	struct size room = rect_size(space->room);
	int control = space->metrics.control;

	least = int_min(least, room.height * 9 / 20);

	struct size picture = fit_picture(space, room.width, room.height - least - space->gutter);
	int tray_height = picture.height + 2 * space->rim;
	int left = room.height - tray_height - space->gutter;
	int height = int_clamp(left, least, TALLEST_BELOW * control);
	int foot = space->room.y1 - (left - height) * 2 / 5;
	int width = int_min(int_max(picture.width + 2 * space->rim, WIDEST_BELOW * control),
			    room.width);
	struct rect column = rect_centred((struct size){width, room.height}, space->room);
	int above = foot - height - space->gutter;

	return (struct arrangement){
		.picture = rect_centred(
			picture, (struct rect){column.x0, above - tray_height, column.x1, above}),
		.aside = {column.x0, foot - height, column.x1, foot}};
}

/* Controls sit low. Words take the rest: above them, or in a strip, beside them. */
static void place_buttons(struct puzzle_layout *layout, const struct metrics *metrics,
			  struct rect aside)
{
	int pair = 2 * metrics->control + metrics->gap;
	bool is_strip =
		rect_height(aside) < metrics->block && rect_width(aside) > 2 * rect_height(aside);
	bool is_roomy = rect_width(aside) >= metrics->wide_card;

	layout->words = aside;
	layout->buttons =
		rect_take_foot(&aside, int_min(metrics->control, rect_height(aside)), metrics->gap);
	if (is_strip || is_roomy)
		layout->buttons.x0 = int_max(aside.x1 - (is_roomy ? metrics->narrow_card : pair),
					     aside.x0 + rect_width(aside) / 2);
	if (is_strip)
		layout->words.x1 = layout->buttons.x0 - metrics->gap;
	else
		layout->words = aside;
}

int puzzle_tool_columns(const struct metrics *metrics, int width)
{
	return width >= TOOL_COUNT * (metrics->control + metrics->gap) * 9 / 8 ? TOOL_COUNT : 3;
}

static struct rect place_tools(const struct layout_space *space, struct rect aside,
			       struct rect buttons, bool has_slider)
{
	const struct metrics *metrics = &space->metrics;
	int width = int_clamp(rect_width(aside), metrics->narrow_card, metrics->column);
	int rows = divide_up(TOOL_COUNT, puzzle_tool_columns(metrics, width));
	int height = metrics->gap + rows * (metrics->control * 5 / 4 + metrics->gap) +
		     has_slider * (metrics->control + metrics->gap);
	int foot = buttons.y0 - metrics->gap;

	return rect_intersect((struct rect){buttons.x1 - width, foot - height, buttons.x1, foot},
			      space->room);
}

struct puzzle_layout puzzle_layout_of(const struct screen *screen, struct rect room,
				      struct size shape, bool has_slider)
{
	struct metrics metrics = metrics_of(screen);
	int shorter = int_min(rect_width(room), rect_height(room));
	int margin = int_max(metrics.padding, shorter / 36);
	struct layout_space space = {
		.room = {room.x0 + margin, room.y0 + margin, room.x1 - margin,
			 room.y1 - margin / 3},
		.shape = shape,
		.metrics = metrics,
		.rim = int_max(shorter / 64, 2),
		.gutter = int_max(metrics.gap, shorter / 32),
	};
	struct arrangement beside = arrange_beside(&space, 2 * metrics.control + metrics.gap);
	struct arrangement below = arrange_below(&space, metrics.control);
	bool is_below = rect_area(below.picture) > rect_area(beside.picture);
	struct arrangement play = is_below ? below : beside;
	struct arrangement won = is_below ? arrange_below(&space, metrics.narrow_card)
					  : arrange_beside(&space, metrics.narrow_card);
	struct puzzle_layout layout = {.picture = play.picture,
				       .rim = space.rim,
				       .won_picture = won.picture,
				       .story = won.aside};

	place_buttons(&layout, &metrics, play.aside);
	layout.tools = place_tools(&space, play.aside, layout.buttons, has_slider);
	return layout;
}
