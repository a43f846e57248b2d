/* Then and now: two pictures of one view, on either side of a line that the visitor moves. */
#include "activities/compare/view.h"

/* Targets. Each picture's id is its object's index, which cards also go by. */
enum { WIPE = MAX_COMPARED + MAX_OBJECTS };

enum { SLIDE_MS = 260, KEY_STEPS = 10 };

/* What any other finger does, as its item. */
enum { STEERS = WIPE + 1, WIPES, SCROLLS };

struct compare {
	struct shell *shell;
	struct camera camera;
	int pair; /* of neighbours, by the first; the last picture's is with the very first */
	struct tween split; /* how far across the window the line is, from where text starts */
	struct article_place story_place;
	int sweeps;
	bool has_wiped;

	struct compare_view *view;
};

static const struct compared *picture_on(const struct compare *compare, int side)
{
	const struct compare_art *art = compare->shell->art;

	if (compare->pair == art->count - 1)
		return &art->pictures[side ? compare->pair : 0];
	return &art->pictures[compare->pair + side];
}

static double mirrored(const struct compare *compare, double share)
{
	return compare->shell->ui->right_to_left ? 1 - share : share;
}

static int line_at(const struct compare *compare, double split)
{
	struct rect window = compare->view->window;

	return window.x0 + (int)lround(mirrored(compare, split) * rect_width(window));
}

static void slide_to(struct compare *compare, int x, int ms, moment now)
{
	const struct compare_view *view = compare->view;
	double across = int_clamp(x, view->shown.x0, view->shown.x1) - view->window.x0;
	enum easing easing = compare->shell->stage.attract ? EASE_IN_OUT : EASE_OUT;

	tween_to(&compare->split, mirrored(compare, across / rect_width(view->window)),
		 ui_timing(compare->shell->ui, now, ms, easing));
	compare->has_wiped = true;
	compare_view_drop_prompt(compare->view, now);
}

/* To a share of the way across the pictures. */
static void slide_across(struct compare *compare, double share, moment now)
{
	struct rect shown = compare->view->shown;

	slide_to(compare, shown.x0 + (int)lround(mirrored(compare, share) * rect_width(shown)),
		 shell_move_ms(compare->shell, SLIDE_MS), now);
}

static void compare_deal(void *game, moment now G_GNUC_UNUSED)
{
	struct compare *compare = game;

	*compare = (struct compare){.shell = compare->shell, .split = tween_at_rest(0.5)};
}

static void turn_pair(void *game, int way, moment now)
{
	struct compare *compare = game;
	const struct compare_art *art = compare->shell->art;

	compare->pair = int_wrap(compare->pair + way, art->count);
	if (!compare->shell->stage.attract)
		compare->split = tween_at_rest(0.5);
	callouts_close(compare->shell->callouts, ANY_ITEM, now);
	shell_narrate(compare->shell, NULL);
	shell_show_again(compare->shell, now);
}

static void compare_show(void *game, moment now)
{
	struct compare *compare = game;
	const struct compare_art *art = compare->shell->art;

	compare->view = compare_view_show(
		compare->shell, &(struct compare_view_spec){
					.camera = &compare->camera,
					.story_place = &compare->story_place,
					.pair = {picture_on(compare, 0), picture_on(compare, 1)},
					.turn = art->count > 2 ? turn_pair : NULL,
					.data = compare});
	compare_view_set_line(compare->view, line_at(compare, tween_value(&compare->split, now)));
}

static void compare_show_controls(void *game, moment now G_GNUC_UNUSED)
{
	struct compare *compare = game;

	compare_view_add_labels(compare->view,
				!compare->has_wiped && camera_is_whole(&compare->camera));
}

static void compare_update(void *game, moment now)
{
	struct compare *compare = game;
	double split = ui_follow(compare->shell->ui, &compare->split, now);

	compare_view_set_line(compare->view, line_at(compare, split));
	if (!camera_is_whole(&compare->camera))
		compare_view_drop_prompt(compare->view, now);
}

static void compare_targets(void *game, struct target_list *targets)
{
	const struct compare *compare = game;

	target_list_add(targets, (struct touch_target){.id = WIPE,
						       .name = "wipe",
						       .area = compare->view->handle,
						       .is_next = compare->shell->stage.attract});
	for (int side = 0; side < 2 && !compare->shell->stage.attract; side++) {
		const struct object *object = picture_on(compare, side)->object;

		target_list_add(targets, (struct touch_target){.id = object->index,
							       .object = object,
							       .area = compare_view_caption(
								       compare->view, side)});
	}
}

static int side_of(const struct compare *compare, int id)
{
	return picture_on(compare, 1)->object->index == id;
}

/* The card leaves the credit to the caption, and so opens only if it has more to say. */
static void compare_tell(void *game, int id, moment now)
{
	struct compare *compare = game;
	int side = side_of(compare, id);
	struct callout_spec card =
		callout_about(compare->shell->ui, picture_on(compare, side)->object);

	card.credit = NULL;
	card.beside = compare_view_caption(compare->view, side);
	if (card.id == id && callout_is_story(&card))
		callouts_show(compare->shell->callouts, &card, now);
}

static void show_alone(struct compare *compare, int id, moment now)
{
	struct shell *shell = compare->shell;
	int side = side_of(compare, id);
	const struct object *object = picture_on(compare, side)->object;

	slide_across(compare, !side, now);
	shell_pick(shell, object);
	shell_narrate(shell, object->settings);
	callouts_close(shell->callouts, ANY_ITEM, now);
	compare_tell(compare, id, now);
}

/* With nobody there, it goes to and fro, and then on to the next pair. */
static void demonstrate(struct compare *compare, moment now)
{
	const struct compare_art *art = compare->shell->art;

	if (art->count > 2 && compare->sweeps && compare->sweeps % 2 == 0)
		turn_pair(compare, 1, now);
	slide_across(compare, compare->sweeps++ % 2 ? 0 : 1, now);
}

static void compare_select(void *game, const struct gesture *tap)
{
	static const double stops[] = {0.75, 0.5, 0.25, 0.5};
	struct compare *compare = game;

	if (compare->shell->stage.attract)
		demonstrate(compare, tap->time);
	else if (tap->item == WIPE)
		slide_across(compare, stops[compare->sweeps++ % (int)G_N_ELEMENTS(stops)],
			     tap->time);
	else if (tap->item != NO_ITEM)
		show_alone(compare, tap->item, tap->time);
}

/* A finger alone moves the line, unless the pictures are zoomed and it landed away from the line. A
 * second makes a pinch of both. */
static void land(struct compare *compare, struct gesture *finger)
{
	const struct compare_view *view = compare->view;
	struct shell *shell = compare->shell;
	struct gesture *all = shell->ui->gestures->by_id;
	bool is_on_line = abs(finger->at.x - view->line) <= shell->ui->metrics.near ||
			  rect_contains(view->handle, finger->at);

	finger->item = rect_contains(view->story_area, finger->at) ? SCROLLS : NO_ITEM;
	if (!rect_contains(view->window, finger->at))
		return;
	for (struct gesture *other = all; other < all + MAX_CONTACTS; other++) {
		if (other->is_down && other->owner == shell && other->item == WIPES) {
			other->item = STEERS;
			viewer_touch_as(compare->view->viewer, other, GESTURE_PRESS, other->at);
		}
	}
	finger->item = !gestures_count(shell->ui->gestures, shell, STEERS) &&
				       (is_on_line || camera_goal(&compare->camera).zoom == 1)
			       ? WIPES
			       : STEERS;
}

static void compare_touch(void *game, struct gesture *gesture)
{
	struct compare *compare = game;
	struct shell *shell = compare->shell;

	if (gesture->kind == GESTURE_PRESS) {
		gesture->item = shell_target_at(shell, gesture->at);
		if (gesture->item == NO_ITEM || gesture->item == WIPE)
			land(compare, gesture);
	}
	if (gesture->item < WIPE) {
		if (gesture->kind == GESTURE_TAP && !gesture->has_rested)
			compare_select(compare, gesture);
	} else if (gesture->item == SCROLLS) {
		article_touch(compare->view->story, gesture);
	} else if (gesture->item == WIPES && gesture->has_dragged) {
		viewer_touch_as(compare->view->viewer, gesture, GESTURE_CANCEL, gesture->at);
		if (gesture->kind != GESTURE_CANCEL)
			slide_to(compare, gesture->at.x, 0, gesture->time);
	} else if (viewer_touch(compare->view->viewer, gesture).kind == CAMERA_TAP &&
		   callouts_miss(shell->callouts, gesture) == NO_ITEM) {
		slide_to(compare, gesture->at.x, SLIDE_MS, gesture->time);
	}
}

static bool compare_press(void *game, enum press key, moment now)
{
	struct compare *compare = game;
	int way = press_direction(key).x;
	struct rect shown = compare->view->shown;
	int from = int_clamp(line_at(compare, compare->split.to), shown.x0, shown.x1);

	if (viewer_press(compare->view->viewer, key, now) ||
	    (compare->view->story && article_press(compare->view->story, key, now)))
		return true;
	if (!way || from == (way > 0 ? shown.x1 : shown.x0))
		return false;
	slide_to(compare, from + way * divide_up(rect_width(shown), KEY_STEPS), SLIDE_MS, now);
	return true;
}

static void compare_locate(void *game, struct whereabouts *where)
{
	struct compare *compare = game;

	if (!where->subject)
		*where = (struct whereabouts){.subject = picture_on(compare, 0)->object,
					      .showing = SHOWING_IN_VIEW};
	where->camera = &compare->camera;
	where->story = &compare->story_place;
}

static void compare_turn_to(void *game, const struct object *object, enum showing showing,
			    moment now)
{
	struct compare *compare = game;
	const struct compare_art *art = compare->shell->art;
	int index = 0;

	while (index < art->count && art->pictures[index].object != object)
		index++;
	if (index == art->count)
		return;
	turn_pair(compare, int_min(index, art->count - 2), now);
	if (showing != SHOWING_IN_VIEW)
		compare_tell(compare, object->index, now);
}

static const struct key picture_keys[] = {
	{.name = "date",
	 .kind = VALUE_TEXT,
	 .help = "When it was made; it is shown as typed, before the title",
	 .example = "c. 1890"},
	FILM_KEY,
	{0},
};

static void compare_describe(void *game, struct description *description)
{
	for (int side = 0; side < 2; side++) {
		const struct settings *settings = picture_on(game, side)->object->settings;

		description_add_key(description, settings, "date");
		description_add_key(description, settings, "title");
		description_add_key(description, settings, "credit");
	}
	description_add_label(description, "compare-prompt");
}

const struct activity_type compare_type = {
	.kind = {.name = "compare",
		 .is_collection = true,
		 .is_zoomable = true,
		 .object_keys = picture_keys,
		 .check = compare_check},
	.invitation = "compare",
	.icon = ICON_COMPARE,
	.attract = {.first_ms = 1200, .step_ms = 4500, .move_ms = 3000, .is_calm = true},
	.load = compare_load,
	.unload = compare_unload,
	.poster = compare_poster,
	.review = compare_review,
	.size = sizeof(struct compare),
	.deal = compare_deal,
	.show = compare_show,
	.show_controls = compare_show_controls,
	.tell = compare_tell,
	.update = compare_update,
	.targets = compare_targets,
	.select = compare_select,
	.touch = compare_touch,
	.press = compare_press,
	.locate = compare_locate,
	.turn_to = compare_turn_to,
	.describe = compare_describe,
};
