#include "kiosk/visit/input.h"

/* A target's area is tried at this many points a side. A point with MARGIN pixels of the same
 * target all round it is preferred, since the target may move before a finger lands. */
enum { SAMPLES = 33, MARGIN = 2 };

static struct ui *ui_of(struct input_scope scope)
{
	return chrome_stage(scope.chrome).ui;
}

const struct gesture *input_touch(struct input_scope scope, const struct contact *contact,
				  bool has_rested)
{
	struct gesture *gesture = gestures_feed(ui_of(scope)->gestures, contact);

	if (!gesture)
		return NULL;
	gesture->has_rested = has_rested;
	if (!chrome_touch(scope.chrome, gesture) && scope.shell)
		shell_touch(scope.shell, gesture);
	return gesture;
}

static struct target_list *list_targets(struct input_scope scope)
{
	bool has_own = scope.shell && scope.state->sheet == SHEET_NONE;
	const struct target_list *own = has_own ? shell_targets(scope.shell) : NULL;

	scope.targets->count = 0;
	for (int i = 0; own && i < own->count; i++)
		target_list_add(scope.targets, own->all[i]);
	chrome_list_targets(scope.chrome, scope.targets);
	return scope.targets;
}

static bool focus_shows(struct input_scope scope)
{
	return scope.focus->shown || scope.state->choices.strip;
}

const struct touch_target *input_focused(struct input_scope scope)
{
	return focus_shows(scope) ? focus_find(scope.focus, list_targets(scope)) : NULL;
}

static void select_focused(struct input_scope scope, moment now)
{
	const struct touch_target *target = input_focused(scope);

	if (target && target->is_widget)
		ui_select(ui_of(scope), target->id, now);
	else if (target)
		shell_select(scope.shell, *target, now);
}

/* In a game, the first key only shows where the focus is. In the menu, select does no harm. */
void input_take_key(struct input_scope scope, moment now)
{
	enum press key = focus_take_key(scope.focus);
	bool in_sheet = scope.state->sheet != SHEET_NONE;
	bool showed = focus_shows(scope);

	if (!in_sheet && scope.shell && shell_press(scope.shell, key, now))
		return;
	scope.focus->shown = true;
	if (key == PRESS_BACK)
		scope.handler.obey(scope.handler.data, in_sheet ? COMMAND_CLOSE : COMMAND_BACK,
				   now);
	else if (key == PRESS_SELECT && (showed || scope.state->place == PLACE_MENU))
		select_focused(scope, now);
	else if (showed)
		focus_move(scope.focus, list_targets(scope), key);
}

static bool reaches(struct input_scope scope, const struct touch_target *target, struct point at,
		    int margin)
{
	const struct ui *ui = ui_of(scope);

	for (int i = 0; i < (margin ? 5 : 1); i++) {
		struct point near = {at.x + margin * ((i == 1) - (i == 2)),
				     at.y + margin * ((i == 3) - (i == 4))};
		int id;

		if (!rect_contains(rect_of(ui->screen.size), near) ||
		    ui_takes_touch(ui, near, &id) != target->is_widget ||
		    (target->is_widget ? id : shell_target_at(scope.shell, near)) != target->id)
			return false;
	}
	return true;
}

const struct touch_target *input_target_at(struct input_scope scope, struct point at)
{
	const struct target_list *targets = list_targets(scope);
	int id;
	bool is_widget = ui_takes_touch(ui_of(scope), at, &id);

	if (!is_widget)
		id = scope.shell ? shell_target_at(scope.shell, at) : NO_ITEM;
	for (int i = 0; i < targets->count; i++)
		if (targets->all[i].is_widget == is_widget && targets->all[i].id == id)
			return &targets->all[i];
	return NULL;
}

/* Of the points that reach it, the nearest to the one that it asks for. */
static bool aim(struct input_scope scope, struct touch_target *target, int margin)
{
	struct point wanted = target->at;
	struct rect area = rect_union(target->area, target->range);
	int64_t least = reaches(scope, target, wanted, margin) ? 0 : INT64_MAX;

	for (int i = 0; least && i < SAMPLES * SAMPLES; i++) {
		struct point at = {
			area.x0 + rect_width(area) * (2 * (i % SAMPLES) + 1) / (2 * SAMPLES),
			area.y0 + rect_height(area) * (2 * (i / SAMPLES) + 1) / (2 * SAMPLES)};
		int64_t distance = point_distance_squared(at, wanted);

		if (distance < least && reaches(scope, target, at, margin)) {
			least = distance;
			target->at = at;
		}
	}
	target->to = point_add(target->to, point_subtract(target->at, wanted));
	return least != INT64_MAX;
}

void input_aim_targets(struct input_scope scope)
{
	struct target_list *targets = list_targets(scope);
	int count = 0;

	for (int i = 0; i < targets->count; i++)
		if (aim(scope, &targets->all[i], MARGIN) || aim(scope, &targets->all[i], 0))
			targets->all[count++] = targets->all[i];
	targets->count = count;
}
