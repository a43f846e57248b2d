#include "kiosk/visit/focus.h"

void focus_change_sheet(struct focus *focus, enum sheet_kind from, enum sheet_kind to)
{
	if (from == SHEET_NONE)
		focus->under_sheet = focus->place;
	if (from != to)
		focus->place = to == SHEET_NONE ? focus->under_sheet : (struct focus_place){0};
}

void focus_queue_key(struct focus *focus, enum press key)
{
	if (focus->key_count < KEYS_AHEAD)
		focus->keys[focus->key_count++] = key;
}

enum press focus_take_key(struct focus *focus)
{
	enum press key = focus->keys[0];

	memmove(focus->keys, focus->keys + 1, (size_t)--focus->key_count * sizeof key);
	return key;
}

static const struct touch_target *put(struct focus *focus, const struct target_list *targets,
				      int index)
{
	const struct touch_target *target = &targets->all[index];

	focus->place = (struct focus_place){
		.is_set = true, .is_widget = target->is_widget, .id = target->id, .index = index};
	return target;
}

/* If its target has gone from the activity, it stays in the activity while anything is left. */
const struct touch_target *focus_find(struct focus *focus, struct target_list *targets)
{
	const struct focus_place *place = &focus->place;
	int count = 0;
	int own_count = 0;

	for (int i = 0; i < targets->count; i++)
		if (!targets->all[i].skips_focus)
			targets->all[count++] = targets->all[i];
	targets->count = count;
	for (int i = 0; i < count; i++) {
		if (place->is_set && targets->all[i].is_widget == place->is_widget &&
		    targets->all[i].id == place->id)
			return put(focus, targets, i);
		own_count += !targets->all[i].is_widget;
	}
	for (int i = 0; i < count; i++)
		if (targets->all[i].is_first_focus)
			return put(focus, targets, i);
	return count ? put(focus, targets,
			   int_clamp(place->index, 0, (place->is_widget ? count : own_count) - 1))
		     : NULL;
}

/* Straying to the side counts for more than distance ahead. */
static int nearest_towards(const struct target_list *targets, int from, struct point way)
{
	struct point origin = rect_centre(targets->all[from].area);
	int nearest = from;
	int least = INT32_MAX;

	for (int i = 0; i < targets->count; i++) {
		struct point to = point_subtract(rect_centre(targets->all[i].area), origin);
		int ahead = to.x * way.x + to.y * way.y;
		int cost = ahead + 3 * abs(to.x * way.y + to.y * way.x);

		if (ahead > 0 && cost < least) {
			least = cost;
			nearest = i;
		}
	}
	return nearest;
}

void focus_move(struct focus *focus, struct target_list *targets, enum press key)
{
	static const struct point ways[] = {[PRESS_UP] = {0, -1},
					    [PRESS_DOWN] = {0, 1},
					    [PRESS_LEFT] = {-1, 0},
					    [PRESS_RIGHT] = {1, 0}};

	if (!focus_find(focus, targets))
		return;
	if (key == PRESS_NEXT || key == PRESS_PREVIOUS)
		put(focus, targets,
		    int_wrap(focus->place.index + (key == PRESS_NEXT ? 1 : -1), targets->count));
	else
		put(focus, targets, nearest_towards(targets, focus->place.index, ways[key]));
}
