#include "kiosk/visit/focus.h"

#include <stdlib.h>

static void place(struct focus *focus, const struct stops *stops, int index)
{
	*focus = (struct focus){focus->shown, true, index < stops->game_count,
				stops->list[index].id, index};
}

static int index_now(const struct focus *focus, const struct stops *stops)
{
	int first = focus->on_game ? 0 : stops->game_count;
	int end = focus->on_game ? stops->game_count : stops->count;

	if (!focus->placed)
		return 0;
	for (int i = first; i < end; i++)
		if (stops->list[i].id == focus->id)
			return i;
	return int_clamp(focus->index, 0, end - 1);
}

const struct stop *focus_find(struct focus *focus, const struct stops *stops)
{
	if (!stops->count)
		return NULL;
	place(focus, stops, index_now(focus, stops));
	return &stops->list[focus->index];
}

/* Straying to the side counts for more than distance ahead. */
static int nearest_towards(const struct stops *stops, int from, struct point way)
{
	struct point origin = rect_centre(stops->list[from].area);
	int nearest = from;
	int least = INT32_MAX;

	for (int i = 0; i < stops->count; i++) {
		struct point to = point_subtract(rect_centre(stops->list[i].area), origin);
		int ahead = to.x * way.x + to.y * way.y;
		int cost = ahead + 3 * abs(to.x * way.y + to.y * way.x);

		if (ahead > 0 && cost < least) {
			least = cost;
			nearest = i;
		}
	}
	return nearest;
}

void focus_move(struct focus *focus, const struct stops *stops, enum press key)
{
	static const struct point ways[] = {[PRESS_UP] = {0, -1},
					    [PRESS_DOWN] = {0, 1},
					    [PRESS_LEFT] = {-1, 0},
					    [PRESS_RIGHT] = {1, 0}};

	if (!focus_find(focus, stops))
		return;
	if (key == PRESS_NEXT || key == PRESS_PREVIOUS)
		place(focus, stops,
		      int_wrap(focus->index + (key == PRESS_NEXT ? 1 : -1), stops->count));
	else
		place(focus, stops, nearest_towards(stops, focus->index, ways[key]));
}
