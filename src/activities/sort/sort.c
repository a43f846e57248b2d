/* Sort: drag each item to its bin, or tap the item and then the bin. */
#include "activities/sort/feedback.h"
#include "activities/sort/loose.h"
#include "activities/sort/painted.h"
#include "activities/sort/view.h"
#include "base/memory.h"
#include "ui/wall_label.h"

enum { GLIDE_MS = 320 };

struct sort {
	struct shell *shell;
	struct sorting sorting;
	struct selection selection;
	int topic; /* the id of what the banner tells of, or NOWHERE */

	const struct sort_art *art;
	struct sort_view *view;
	struct banner banner;
	struct banners_ahead *ahead; /* good while the banner shows */
	/* What the banner shows. It is built before a frame, as three fingers may act in one. */
	struct {
		int topic, selected, sorted_count;
	} shown;
};

static bool has_something_to_sort(const struct sort_art *art, const struct activity *activity,
				  struct error *error)
{
	for (int i = 0; i < art->rules.item_count; i++)
		if (art->items[i].resting)
			return true;
	return error_set(
		error,
		"%s: there is nothing to sort, as every item's picture is empty; export them again",
		activity->shown);
}

static void *sort_load(const struct art_request *request, struct error *error)
{
	static bool (*const loaders[])(struct sort_art *, const struct art_request *,
				       struct error *) = {[SORT_LOOSE] = loose_load,
							  [SORT_SHADOWS] = shadows_load,
							  [SORT_PAINTED] = painted_load};
	struct sort_art *art = memory_create(1, sizeof *art);

	art->screen = request->screen;
	art->theme = theme_of(request->exhibit);
	art->reach = reach_of(request->activity, &request->screen);
	if (!loaders[sort_form_of(request->activity)](art, request, error) ||
	    !has_something_to_sort(art, request->activity, error)) {
		sort_art_unload(art);
		return NULL;
	}
	for (int i = 0; i < art->slot_count; i++)
		footprint_add_rect(&art->busy, art->screen.size, art->slots[i]);
	for (int i = 0; i < art->rules.bin_count; i++)
		footprint_add_rect(&art->busy, art->screen.size, art->bins[i].area);
	return art;
}

static bool sort_poster(const struct exhibit *exhibit G_GNUC_UNUSED,
			const struct activity *activity, struct size room, struct bitmap *poster,
			struct error *error)
{
	if (sort_form_of(activity) == SORT_LOOSE)
		return loose_poster(activity, room, poster, error);
	return layered_art_picture(activity, size_fit(activity->canvas, room), poster, error);
}

static void sort_deal(void *game, moment now G_GNUC_UNUSED)
{
	struct sort *sort = game;
	const struct sort_art *art = sort->shell->art;
	int first = art->rules.item_count - 1;

	while (first != NOWHERE && art->items[first].object != sort->shell->featured)
		first--;
	sorting_deal(&sort->sorting, &art->rules,
		     rect_is_empty(art->tray) ? NULL : &sort->shell->random, first);
	sort->selection = (struct selection){0};
	sort->topic = NOWHERE;
}

static void sort_finish(void *game)
{
	sorting_finish(&((struct sort *)game)->sorting);
}

static int bin_id_at(const struct sort *sort, struct point at)
{
	int bin = sort_bin_at(sort->art, &sort->sorting, at, &sort->selection);

	return bin == NOWHERE ? NO_ITEM : sort->sorting.item_count + bin;
}

static int pick(void *game, struct point at)
{
	int item = sort_view_item_at(((struct sort *)game)->view, at);

	return item != NOWHERE ? item : bin_id_at(game, at);
}

static void sort_show(void *game, moment now)
{
	struct sort *sort = game;
	struct shell *shell = sort->shell;
	struct sorting *sorting = &sort->sorting;
	const struct sort_art *art = sort->art = shell->art;

	/* Twins are told by their pixels, and a file may have been saved over since the deal. */
	if (sorting->item_count != art->rules.item_count)
		shell_deal(shell, now);
	/* An empty picture can never be taken, and the game must still end. */
	for (int item = 0; item < sorting->item_count; item++)
		if (!art->items[item].resting)
			sorting_drop(sorting, &art->rules, item,
				     sort_rules_bin_for(&art->rules, item));
	sorting_give_slots(sorting, art->slot_count);
	for (int item = 0; item < sorting->item_count; item++)
		if (sorting->items[item].slot == NOWHERE)
			selection_remove(&sort->selection, item);
	shell->stage.picture = sort_picture_area(art, shell->stage.room);
	sort->view = sort_view_create(&shell->stage, art, sorting, &sort->selection,
				      shell_move_ms(shell, GLIDE_MS), now);
	shell->picker = (struct picker){.pick = pick, .data = sort};
	callouts_avoid(shell->callouts, &art->busy);
	if (sorting_is_done(sorting) && !shell->ended)
		shell_end(shell, false, now);
}

static void show_banner(struct sort *sort)
{
	sort->shown.topic = sort->topic;
	sort->shown.selected = selection_latest(&sort->selection);
	sort->shown.sorted_count = sort->sorting.sorted_count;
	feedback_show_banner(sort->shell, &sort->sorting, &sort->banner, sort->topic,
			     sort->shown.selected);
}

static void sort_show_controls(void *game, moment now G_GNUC_UNUSED)
{
	struct sort *sort = game;

	sort->ahead = banners_ahead_create(&sort->shell->stage);
	show_banner(sort);
	wall_label_show(&sort->shell->stage, sort->shell->activity, &sort->art->busy);
}

static void sort_show_ending(void *game, struct ending *ending, moment now G_GNUC_UNUSED)
{
	struct sort *sort = game;
	const struct sort_art *art = sort->art;

	for (int bin = 0; bin < art->rules.bin_count; bin++)
		footprint_add_rect(&ending->finale.avoid, art->screen.size, art->bins[bin].area);
	ending->finale.top = banner_free_room(&art->screen, sort->shell->stage.room).y0;
	if (art->scene)
		return;
	/* The emptied tray is a margin now. */
	sort->shell->stage.picture = sort_bins_area(art);
	ending->finale.near = rect_centred(size_square(1), art->tray);
}

static void update_banner(struct sort *sort)
{
	if (sort->banner.layer && (sort->shown.topic != sort->topic ||
				   sort->shown.selected != selection_latest(&sort->selection) ||
				   sort->shown.sorted_count != sort->sorting.sorted_count))
		show_banner(sort);
}

static void sort_tell(void *game, int id, moment now)
{
	struct sort *sort = game;

	if (!feedback_has_card(sort->shell, &sort->sorting, id)) {
		callouts_close(sort->shell->callouts, id, now);
		return;
	}
	/* The card keeps off the banner as it is going to be. */
	update_banner(sort);
	feedback_show_callout(sort->shell, &sort->sorting, id, now);
}

static void sort_update(void *game, moment now)
{
	struct sort *sort = game;

	ui_wake_at(sort->shell->ui, selection_lapse(&sort->selection, now));
	update_banner(sort);
	if (!sort->banner.layer)
		return;
	banner_set_faint(&sort->banner, sort_view_drags_over(sort->view, &sort->banner, now));
	banner_give_way(&sort->banner, sort->shell->callouts);
}

static void tell_story(struct sort *sort, int id, moment now)
{
	shell_narrate(sort->shell, sort_object_of(sort->art, id)->settings);
	sort->topic = id;
	sort_tell(sort, id, now);
}

/* Returns whether the bin took it. */
static bool drop(struct sort *sort, int item, int bin, moment now)
{
	struct shell *shell = sort->shell;
	bool taken = sorting_drop(&sort->sorting, &sort->art->rules, item, bin);

	selection_remove(&sort->selection, item);
	if (!taken) {
		shell_effect(shell, EFFECT_REFUSE);
		shell_mark(shell, rect_centre(sort->art->bins[bin].area), ICON_CLOSE, now);
		sort->topic = NOWHERE;
		sort_tell(sort, item, now);
		return false;
	}
	if (sorting_is_done(&sort->sorting)) {
		/* The finale keeps off the banner as it is going to be. */
		sort->topic = item;
		update_banner(sort);
		shell_end(shell, true, now);
	} else {
		shell_effect(shell, EFFECT_RIGHT);
	}
	tell_story(sort, item, now);
	return true;
}

/* Keys mean the latest item, and a finger any that no other finger is holding. */
static struct selection selection_for(const struct sort *sort, const struct gesture *tap)
{
	struct selection meant = {0};

	for (int i = 0; i < sort->selection.count; i++) {
		int item = sort->selection.all[i].item;

		if (!sort_view_is_held(sort->view, item) &&
		    (!tap->is_key || item == selection_latest(&sort->selection)))
			meant.all[meant.count++] = sort->selection.all[i];
	}
	return meant;
}

static void select_bin(struct sort *sort, int bin, const struct gesture *tap)
{
	struct selection before = sort->selection;
	struct selection meant = selection_for(sort, tap);
	int item = selection_for_bin(&meant, &sort->art->rules, bin);

	if (item == NOWHERE) {
		if (!sort->art->bins[bin].is_shadow)
			tell_story(sort, sort->sorting.item_count + bin, tap->time);
	} else if (!drop(sort, item, bin, tap->time)) {
		sort_view_rebound(sort->view, item, bin, tap->time);
		/* The mistake may have been another child's, so nobody loses their item by it. */
		if (meant.count > 1)
			sort->selection = before;
	}
}

/* A tap on nothing puts an item back only if it is likely to be by the visitor who chose it. */
static void miss(struct sort *sort, const struct gesture *tap)
{
	int item = selection_latest(&sort->selection);

	callouts_miss(sort->shell->callouts, tap);
	if (tap->has_rested || sort->selection.count != 1)
		return;

	struct rect slot = sort->art->slots[sort->sorting.items[item].slot];

	if (screen_is_one_visitor(&sort->art->screen, rect_centre(slot), tap->start)) {
		selection_remove(&sort->selection, item);
		sort->topic = NOWHERE;
	}
}

static void take_in_hand(const struct sort *sort, int item)
{
	if (sort->banner.layer)
		feedback_draw_ahead(sort->shell, sort->ahead, item);
}

static void select_id(struct sort *sort, int id, const struct gesture *tap)
{
	struct shell *shell = sort->shell;

	shell_pick(shell, id == NO_ITEM ? NULL : sort_object_of(sort->art, id));
	if (id >= sort->sorting.item_count) {
		select_bin(sort, id - sort->sorting.item_count, tap);
	} else if (id != NO_ITEM) {
		feedback_make_way(shell, &sort->sorting, id, tap->time);
		take_in_hand(sort, id);
		shell_effect(shell, EFFECT_PRESS);
		if (tap->is_key)
			sort->selection.count = 0;
		selection_add(&sort->selection, id, tap->time);
		sort->topic = NOWHERE;
	} else {
		miss(sort, tap);
	}
}

static void sort_select(void *game, const struct gesture *tap)
{
	select_id(game, tap->item, tap);
}

static struct point destination_of(const struct sort *sort, int item)
{
	return rect_centre(sort->art->bins[sort_rules_bin_for(&sort->art->rules, item)].area);
}

/* An item may wait so near its place that the way there is no longer than a tap may roll. */
static bool has_rolled_to_place(const struct sort *sort, const struct gesture *tap)
{
	struct point place = destination_of(sort, tap->item);

	return 9 * point_distance_squared(tap->at, place) <=
	       point_distance_squared(tap->start, place);
}

/* An item's own shadow may lie under its slot, and then a second tap puts it there. */
static void sort_touch(void *game, struct gesture *finger)
{
	struct sort *sort = game;

	if (finger->kind == GESTURE_PRESS)
		finger->item = sort_view_item_at(sort->view, finger->at);
	if (finger->item == NO_ITEM) {
		if (finger->kind == GESTURE_TAP)
			select_id(sort, bin_id_at(sort, finger->start), finger);
		return;
	}
	if (finger->kind == GESTURE_PRESS)
		take_in_hand(sort, finger->item);
	if (finger->starts_drag)
		feedback_make_way(sort->shell, &sort->sorting, finger->item, finger->time);

	int item = finger->item;
	int bin = sort_view_hold(sort->view, finger);
	bool goes_home = bin == item && selection_latest(&sort->selection) == item &&
			 sort->art->bins[bin].is_shadow;

	if (finger->kind == GESTURE_TAP && has_rolled_to_place(sort, finger))
		drop(sort, item, sort_rules_bin_for(&sort->art->rules, item), finger->time);
	else if (finger->kind == GESTURE_TAP)
		select_id(sort, goes_home ? sort->sorting.item_count + bin : item, finger);
	else if (finger->kind == GESTURE_DROP && bin != NOWHERE)
		drop(sort, item, bin, finger->time);
	else if (finger->kind == GESTURE_DROP)
		shell_effect(sort->shell, EFFECT_SLIDE);
}

/* The focus goes round the items, and once one is selected, round the bins. */
static void sort_targets(void *game, struct target_list *targets)
{
	struct sort *sort = game;
	const struct sort_art *art = sort->art;
	int selected = selection_latest(&sort->selection);
	bool wants_bin = selected != NOWHERE;

	for (int i = 0; i < art->rules.item_count; i++) {
		int slot = sort->sorting.items[i].slot;
		struct touch_target item = {.id = i,
					    .object = art->items[i].object,
					    .is_next = !wants_bin,
					    .skips_focus = wants_bin,
					    .has_destination = true};

		if (slot == NOWHERE)
			continue;
		item.area = art->slots[slot];
		item.to = destination_of(sort, i);
		target_list_add(targets, item);
	}
	for (int i = 0; i < art->rules.bin_count; i++) {
		struct touch_target bin = {.id = art->rules.item_count + i,
					   .object = art->bins[i].object,
					   .area = art->bins[i].area,
					   .is_next = wants_bin &&
						      *sort_rules_entry(&art->rules, selected, i),
					   .skips_focus = !wants_bin};

		if (sort_bin_is_open(art, &sort->sorting, i) &&
		    (wants_bin || !art->bins[i].is_shadow))
			target_list_add(targets, bin);
	}
	target_list_sort(targets, 0, true, sort->shell->ui->right_to_left);
}

/* A story that is too short for a card is in the banner. */
static void sort_describe(void *game, struct description *description)
{
	struct sort *sort = game;
	const struct ui *ui = description->ui;
	int selected = selection_latest(&sort->selection);

	if (sort->topic != NOWHERE) {
		const struct settings *settings = sort_object_of(sort->art, sort->topic)->settings;

		description->serial = sort->topic + 1;
		if (!feedback_has_card(sort->shell, &sort->sorting, sort->topic))
			description_add_story(description, settings, ui_text(ui, settings, "title"),
					      ui_text(ui, settings, "text"));
	} else if (selected != NOWHERE) {
		description->serial = -selected - 1;
		description_add_key(description, sort_object_of(sort->art, selected)->settings,
				    "title");
		description_add_label(description, "sort-where");
	} else if (!sort->sorting.sorted_count) {
		description_add_label(description, "sort-prompt");
	}
}

const struct activity_type sort_type = {
	.kind = {.name = "sort",
		 .keys = sort_keys,
		 .object_keys = sort_object_keys,
		 .films = FILMS_BENEATH,
		 .is_loose = sort_is_loose,
		 .check = sort_check},
	.invitation = "sort",
	.praise = "sort-won",
	.icon = ICON_SORT,
	.attract = {.first_ms = 1300, .step_ms = 1300, .move_ms = 800},
	.load = sort_load,
	.unload = sort_art_unload,
	.poster = sort_poster,
	.review = sort_art_review,
	.size = sizeof(struct sort),
	.deal = sort_deal,
	.finish = sort_finish,
	.show = sort_show,
	.show_controls = sort_show_controls,
	.show_ending = sort_show_ending,
	.tell = sort_tell,
	.update = sort_update,
	.targets = sort_targets,
	.select = sort_select,
	.touch = sort_touch,
	.describe = sort_describe,
};
