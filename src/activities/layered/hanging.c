#include "activities/layered/hanging.h"

#include "base/memory.h"

/* Of the room, the most that is kept from the picture. */
enum { MARGIN_PERCENT = 32 };

static int64_t fitted_area(struct size canvas, struct rect window)
{
	return rect_area(rect_of(size_fit(canvas, rect_size(window))));
}

/* The picture stands in the middle if it is no smaller there, and otherwise off to one side. A
 * table has a label for each of its sides, and so a margin for each. */
struct scene_hanging hanging_of(const struct art_request *request)
{
	const struct screen *screen = &request->screen;
	struct metrics metrics = metrics_of(screen);
	struct size canvas = request->activity->canvas;
	struct rect room = rect_inset(request->room, metrics.margin);
	int beside = int_min(screen->is_table ? metrics.narrow_column : metrics.column,
			     rect_width(room) * MARGIN_PERCENT / 100);
	int below = int_min(metrics.narrow_column, rect_height(room) * MARGIN_PERCENT / 100);
	int above = screen->is_table ? below : 0;
	const struct scene_hanging hangings[] = {
		{.window = {room.x0 + beside, room.y0, room.x1 - beside, room.y1}},
		{.window = {room.x0, room.y0 + above, room.x1, room.y1 - below}, .is_low = !above},
		{.window = {room.x0, room.y0, room.x1 - beside, room.y1}}};
	struct scene_hanging best = hangings[0];

	if (!theme_of(request->exhibit).is_plain || rect_is_empty(room))
		return (struct scene_hanging){.window = rect_of(screen->size)};
	for (int i = 1; i < COUNT_OF(hangings) - screen->is_table; i++)
		if (fitted_area(canvas, hangings[i].window) > fitted_area(canvas, best.window))
			best = hangings[i];
	return best;
}

/* It rounds as the camera does, which must agree with it. */
struct rect hanging_area(struct scene_hanging hanging, struct size canvas)
{
	struct rect area =
		rect_centred(size_fit(canvas, rect_size(hanging.window)), hanging.window);

	return rect_shift(area,
			  (struct point){0, hanging.is_low ? area.y0 - hanging.window.y0 : 0});
}
