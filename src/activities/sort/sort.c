/* Sort: drag each item to its bin, or tap the item and then the bin. */
#include "activities/layered/banner.h"
#include "activities/layered/finale.h"
#include "activities/layered/fingers.h"
#include "activities/sort/feedback.h"
#include "activities/sort/view.h"
#include "base/memory.h"

#include <glib.h>

enum { GLIDE_MS = 320, SHOW_OFF_GLIDE_MS = 800, SHOW_OFF_MS = 1300 };

struct sort {
	struct activity_host *host;
	const struct activity *activity;
	struct random random;
	struct sorting sorting;
	int selected;
	struct feedback_memory said; /* by the last layout */
	moment next_show_off;
	const struct object *rehearsed;
	int rehearsals; /* of that object */

	const struct sort_art *art;
	const struct stage *stage;
	struct sort_view *view;
	struct fingers *fingers;
	struct feedback feedback;
	struct finale *finale;
};

static void deal(struct sort *sort, const struct sort_art *art)
{
	sorting_deal(&sort->sorting, art->rules.item_count,
		     art->form == SORT_PAINTED ? NULL : &sort->random);
	sort->selected = NOWHERE;
	sort->said = (struct feedback_memory){0};
}

static void *sort_start(struct activity_host *host, const struct activity *activity,
			const void *art, uint64_t seed, moment now)
{
	struct sort *sort = memory_create(1, sizeof *sort);

	*sort = (struct sort){.host = host,
			      .activity = activity,
			      .random = {seed},
			      .next_show_off = now + millis(SHOW_OFF_MS)};
	deal(sort, art);
	return sort;
}

static void sort_stop(void *game)
{
	struct sort *sort = game;

	sorting_finish(&sort->sorting);
	free(sort);
}

static void select_item(struct sort *sort, int item)
{
	sort->selected = item;
	sort_view_select(sort->view, item);
	feedback_prompt(&sort->feedback, item);
}

static void sort_layout(void *game, const void *art, const struct stage *stage, moment now);
static void sort_hide(void *game);

static void play_again(void *game, int tag, moment now)
{
	struct sort *sort = game;

	(void)tag;
	sort->host->narrate(sort->host, NULL);
	sort_hide(sort);
	deal(sort, sort->art);
	sort_layout(sort, sort->art, sort->stage, now);
}

static void show_finale(struct sort *sort, bool celebrates, moment now)
{
	const struct sort_art *art = sort->art;
	struct rect near = art->form == SORT_LOOSE ? art->tray : sort->stage->room;
	struct footprint bins = {0};

	for (int bin = 0; bin < art->rules.bin_count; bin++)
		footprint_add_rect(&bins, art->screen.size, art->bins[bin].area);
	sort->finale =
		finale_create(sort->stage,
			      &(struct finale_spec){.activity = sort->activity,
						    .praise = &sort_labels[LABEL_PRAISE],
						    .avoid = &bins,
						    .near = rect_centred((struct size){1, 1}, near),
						    .top = banner_foot(&art->screen),
						    .celebrates = celebrates,
						    .attract = sort->host->attract,
						    .seed = random_next(&sort->random),
						    .again = play_again,
						    .data = sort,
						    .notes = sort->feedback.notes},
			      now);
}

static void celebrate(struct sort *sort, moment now)
{
	show_finale(sort, true, now);
	sort->host->effect(sort->host, EFFECT_WIN);
}

static void sort_layout(void *game, const void *art, const struct stage *stage, moment now)
{
	struct sort *sort = game;
	struct sorting *sorting = &sort->sorting;

	/* Twins are told by their pixels, and a file may have been saved over since the deal. */
	if (sorting->item_count != ((const struct sort_art *)art)->rules.item_count)
		deal(sort, art);

	bool was_done = sorting_is_done(sorting);
	moment glide = millis(sort->host->attract ? SHOW_OFF_GLIDE_MS : GLIDE_MS);

	sort->art = art;
	sort->stage = stage;
	/* An empty picture can never be taken, and the game must still end. */
	for (int item = 0; item < sorting->item_count; item++)
		if (!sort->art->items[item].resting)
			sorting_drop(sorting, &sort->art->rules, item,
				     rulebook_bin_for(&sort->art->rules, item));
	sorting_seat(sorting, sort->art->slot_count);
	sort->view = sort_view_create(stage->ui, art, sorting, glide, now);
	sort->fingers = fingers_create(stage->ui);
	sort->feedback = (struct feedback){sort->host, stage, sort->activity, art, sorting};
	feedback_init(&sort->feedback, now);
	if (was_done) {
		show_finale(sort, false, now);
	} else if (sorting_is_done(sorting)) {
		celebrate(sort, now);
		sort->host->played_out(sort->host);
	}
	if (sort->selected != NOWHERE && sorting->items[sort->selected].slot == NOWHERE)
		sort->selected = NOWHERE;
	select_item(sort, sort->selected);
	feedback_repeat(&sort->feedback, &sort->said, now);
}

static void sort_hide(void *game)
{
	struct sort *sort = game;

	sort->said = feedback_remember(&sort->feedback);
	g_clear_pointer(&sort->finale, finale_destroy);
	feedback_finish(&sort->feedback);
	fingers_destroy(sort->fingers);
	sort_view_destroy(sort->view);
}

/* Returns whether the bin took it. */
static bool drop(struct sort *sort, int item, int bin, moment now)
{
	bool taken = sorting_drop(&sort->sorting, &sort->art->rules, item, bin);

	if (sort->selected == item) {
		sort->selected = NOWHERE;
		sort_view_select(sort->view, NOWHERE);
	}
	if (!taken) {
		sort->host->effect(sort->host, EFFECT_REFUSE);
		fingers_mark(sort->fingers, rect_centre(sort->art->bins[bin].area), ICON_CLOSE,
			     now);
		feedback_refuse(&sort->feedback, item, now);
		feedback_prompt(&sort->feedback, sort->selected);
		return false;
	}
	if (sorting_is_done(&sort->sorting)) {
		celebrate(sort, now);
		sort->host->won(sort->host);
	} else {
		sort->host->effect(sort->host, EFFECT_RIGHT);
	}
	feedback_tell(&sort->feedback, (struct topic){item, bin}, now);
	return true;
}

static void choose_item(struct sort *sort, int item, moment now)
{
	feedback_make_way(&sort->feedback, item, now);
	sort->host->picked(sort->host, sort->art->items[item].object);
	sort->host->effect(sort->host, EFFECT_PRESS);
	select_item(sort, item);
}

static void choose_bin(struct sort *sort, int bin, moment now)
{
	const struct object *object = sort->art->bins[bin].object;
	int item = sort->selected;

	sort->host->picked(sort->host, object);
	if (item != NOWHERE && !sort_view_is_held(sort->view, item)) {
		if (!drop(sort, item, bin, now))
			sort_view_rebound(sort->view, item, bin, now);
	} else if (sort->art->form != SORT_JIGSAW) {
		feedback_tell(&sort->feedback, (struct topic){NOWHERE, bin}, now);
	}
}

static void tap_view(struct sort *sort, struct point at, moment now)
{
	int bin = sort_bin_at(sort->art, &sort->sorting, at, sort->selected);

	if (bin != NOWHERE) {
		choose_bin(sort, bin, now);
		return;
	}
	sort->host->picked(sort->host, NULL);
	if (sort->host->hand_rested)
		return;
	notes_close_nearest(sort->feedback.notes, at, now);
	if (sort->selected != NOWHERE)
		select_item(sort, NOWHERE);
}

/* In a jigsaw an item's own place may lie under its slot, and then a second tap puts it there. */
static void lift(struct sort *sort, int item, bool carried, moment now)
{
	int bin = sort_view_bin_under(sort->view, item);

	sort_view_release(sort->view, item);
	if (carried && bin != NOWHERE)
		drop(sort, item, bin, now);
	else if (carried)
		sort->host->effect(sort->host, EFFECT_SLIDE);
	else if (sort->art->form == SORT_JIGSAW && sort->selected == item && bin == item)
		choose_bin(sort, bin, now);
	else
		choose_item(sort, item, now);
}

static void land(struct sort *sort, struct finger *finger, moment now)
{
	int item = sort_view_item_at(sort->view, finger->landed);

	if (item == NOWHERE)
		return;
	finger->target = &sort->art->items[item];
	sort_view_grab(sort->view, item, finger->landed, now);
}

static void sort_touch(void *game, const struct contact *contact)
{
	struct sort *sort = game;
	struct finger *finger = fingers_track(sort->fingers, contact);

	if (finger && contact->phase == CONTACT_DOWN)
		land(sort, finger, contact->time);
	if (finger && !finger->target && contact->phase == CONTACT_UP && !finger->wandered)
		tap_view(sort, finger->landed, contact->time);
	if (!finger || !finger->target)
		return;

	int item = (int)((const struct item_art *)finger->target - sort->art->items);

	if (finger->wandered && !sort_view_is_carried(sort->view, item))
		feedback_make_way(&sort->feedback, item, contact->time);
	sort_view_drag(sort->view, item, contact->at, finger->wandered);
	if (contact->phase == CONTACT_UP)
		lift(sort, item, finger->wandered, contact->time);
	else if (contact->phase == CONTACT_CANCEL)
		sort_view_release(sort->view, item);
}

static moment show_off(struct sort *sort, moment now)
{
	int chosen = NOWHERE;

	for (int item = 0, seen = 0; now >= sort->next_show_off && item < sort->sorting.item_count;
	     item++)
		if (sort->sorting.items[item].slot != NOWHERE &&
		    !random_below(&sort->random, ++seen))
			chosen = item;
	if (chosen != NOWHERE) {
		drop(sort, chosen, rulebook_bin_for(&sort->art->rules, chosen), now);
		sort->next_show_off = now + millis(SHOW_OFF_MS);
	}
	return sort->finale ? NEVER : sort->next_show_off;
}

static moment sort_advance(void *game, moment now)
{
	struct sort *sort = game;
	moment wake = sort->host->attract ? show_off(sort, now) : NEVER;

	wake = moment_earlier(wake, sort_view_advance(sort->view, now));
	wake = moment_earlier(wake, feedback_advance(&sort->feedback, now));
	if (sort->feedback.banner)
		banner_set_faint(
			sort->feedback.banner,
			sort_view_carries_over(sort->view, banner_area(sort->feedback.banner)));
	wake = moment_earlier(wake, fingers_advance(sort->fingers, now));
	return moment_earlier(wake, finale_advance(sort->finale, now));
}

static int sort_stops(void *game, struct stop *stops, int capacity)
{
	struct sort *sort = game;

	return sort_view_stops(sort->view, stops, capacity);
}

static void sort_select(void *game, intptr_t id, moment now)
{
	struct sort *sort = game;
	int item_count = sort->sorting.item_count;

	if (id >= item_count)
		choose_bin(sort, (int)id - item_count, now);
	else if (sort->sorting.items[id].slot != NOWHERE)
		choose_item(sort, (int)id, now);
}

static void sort_review(const struct activity *activity, const void *art, struct review *review)
{
	const struct sort_art *own = art;

	sort_art_review(activity, art, review);
	for (int i = 0; own->form != SORT_PAINTED && i < own->slot_count; i++)
		review->target(review, "the things to sort", own->slots[i]);
	for (int i = 0; own->form == SORT_PAINTED && i < own->rules.item_count; i++)
		review->needs(review, own->items[i].object);
	for (int i = 0; i < own->rules.bin_count; i++)
		if (own->form == SORT_LOOSE)
			review->target(review, "the bins", own->bins[i].area);
		else
			review->needs(review, own->bins[i].object);
}

static void rehearse_win(struct sort *sort, moment now)
{
	for (int item = 0; item < sort->sorting.item_count; item++)
		sorting_drop(&sort->sorting, &sort->art->rules, item,
			     rulebook_bin_for(&sort->art->rules, item));
	sort_hide(sort);
	sort->said = (struct feedback_memory){0};
	sort_layout(sort, sort->art, sort->stage, now);
}

/* An item is first refused and then accepted, in words alone. */
static bool sort_rehearse(void *game, const struct object *object, moment now)
{
	struct sort *sort = game;
	const struct sort_art *art = sort->art;
	int step = sort->rehearsals = object == sort->rehearsed ? sort->rehearsals + 1 : 0;
	int item = art->rules.item_count - 1;
	int bin = art->rules.bin_count - 1;

	sort->rehearsed = object;
	notes_close_all(sort->feedback.notes, now);
	if (!object) {
		rehearse_win(sort, now);
		return true;
	}
	while (item != NOWHERE && art->items[item].object != object)
		item--;
	while (item == NOWHERE && bin != NOWHERE && art->bins[bin].object != object)
		bin--;
	if (bin == NOWHERE || step > (item != NOWHERE))
		return false;
	if (item != NOWHERE && step == 0)
		feedback_refuse(&sort->feedback, item, now);
	else
		feedback_tell(&sort->feedback,
			      (struct topic){item, item == NOWHERE
							   ? bin
							   : rulebook_bin_for(&art->rules, item)},
			      now);
	return true;
}

const struct activity_type sort_type = {
	.kind = {.name = "sort",
		 .keys = sort_keys,
		 .object_keys = sort_object_keys,
		 .is_loose = sort_is_loose,
		 .check = sort_check},
	.labels = sort_labels,
	.invitation = &sort_labels[LABEL_INVITATION],
	.icon = ICON_SORT,
	.load = sort_art_load,
	.unload = sort_art_unload,
	.review = sort_review,
	.poster = sort_poster,
	.start = sort_start,
	.stop = sort_stop,
	.layout = sort_layout,
	.hide = sort_hide,
	.touch = sort_touch,
	.advance = sort_advance,
	.stops = sort_stops,
	.select = sort_select,
	.rehearse = sort_rehearse,
};
