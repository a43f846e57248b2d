#include "activities/layered/hanging.h"

#include "base/memory.h"

/* Of the room, the most that is kept from the picture. */
enum { MARGIN_PERCENT = 32 };

static int64_t fitted_area(struct size canvas, struct rect window)
{
	return rect_area(rect_of(size_fit(canvas, rect_size(window))));
}

/* The picture stands in the middle if it is no smaller there, and otherwise off to one side. */
struct rect hanging_window(const struct art_request *request)
{
	const struct screen *screen = &request->screen;
	struct metrics metrics = metrics_of(screen);
	struct size canvas = request->activity->canvas;
	struct rect room = rect_inset(request->room, metrics.margin);
	int beside = int_min(metrics.column, rect_width(room) * MARGIN_PERCENT / 100);
	int below = int_min(metrics.narrow_column, rect_height(room) * MARGIN_PERCENT / 100);
	const struct rect windows[] = {{room.x0 + beside, room.y0, room.x1 - beside, room.y1},
				       {room.x0, room.y0, room.x1 - beside, room.y1},
				       {room.x0, room.y0, room.x1, room.y1 - below}};
	struct rect best = windows[0];

	if (!theme_of(request->exhibit).is_plain || rect_is_empty(room))
		return rect_of(screen->size);
	for (int i = 1; i < COUNT_OF(windows); i++)
		if (fitted_area(canvas, windows[i]) > fitted_area(canvas, best))
			best = windows[i];
	return best;
}
