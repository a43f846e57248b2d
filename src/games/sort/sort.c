/* Sort: drag each item to its bin, or tap the item and then the bin. */
#include "base/memory.h"
#include "games/layered/banner.h"
#include "games/layered/finale.h"
#include "games/layered/fingers.h"
#include "games/layered/notes.h"
#include "games/sort/yard.h"

#include <glib.h>

enum { GLIDE_MS = 320, SHOW_OFF_GLIDE_MS = 800, SHOW_OFF_MS = 1300, LONGEST_IN_BANNER = 110 };

enum { LABEL_INVITATION, LABEL_PROMPT, LABEL_WHERE, LABEL_WRONG, LABEL_PRAISE };

static const struct label labels[] = {
	[LABEL_INVITATION] = {"sort", "Sort them out", "À vous de trier", "Clasifícalos",
			      "Richtig einordnen", "صنّفها"},
	[LABEL_PROMPT] = {"sort-prompt", "Take each one to where it belongs",
			  "Mettez chaque chose à sa place", "Lleva cada cosa a su sitio",
			  "Bring alles an seinen Platz", "ضع كل شيء في مكانه"},
	[LABEL_WHERE] = {"sort-where", "Now touch where it belongs", "Touchez maintenant sa place",
			 "Ahora toca su sitio", "Berühre jetzt seinen Platz",
			 "المس الآن مكانه الصحيح"},
	[LABEL_WRONG] = {"sort-wrong", "This belongs somewhere else. Try again!",
			 "Sa place est ailleurs. Réessayez\u00a0!",
			 "Su sitio es otro. ¡Prueba otra vez!",
			 "Das gehört woanders hin. Versuch es noch einmal!",
			 "ليس هذا مكانه. حاول مرة أخرى!"},
	[LABEL_PRAISE] = {"sort-won", "Everything is in its place.", "Tout est à sa place.",
			  "Todo está en su sitio.", "Alles ist an seinem Platz.",
			  "كل شيء في مكانه."},
	WELL_DONE_LABEL,
	PLAY_AGAIN_LABEL,
	{0},
};

struct sort {
	struct game_host *host;
	const struct activity *activity;
	struct random random;
	struct sorting sorting;
	int selected;
	moment next_show_off;

	const struct sort_art *art;
	const struct stage *stage;
	struct yard *yard;
	struct fingers *fingers;
	struct notes *notes;
	struct banner *banner;
	struct finale *finale;
};

static void deal(struct sort *sort, const struct sort_art *art)
{
	sorting_deal(&sort->sorting, art->rules.item_count,
		     art->form == SORT_PAINTED ? NULL : &sort->random);
	sort->selected = NOWHERE;
}

static void *sort_start(struct game_host *host, const struct activity *activity, const void *art,
			uint64_t seed, moment now)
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

/* Cards would hide the very things that are to be sorted, so most news goes in the banner. */
static void announce(struct sort *sort, enum icon icon, const struct object *about,
		     const char *words)
{
	const struct ui *ui = sort->stage->ui;
	const char *title = about ? ui_text(ui, about->settings, "title") : NULL;
	g_autofree char *both = title && words ? g_strconcat(title, " \u2014 ", words, NULL) : NULL;

	g_clear_pointer(&sort->banner, banner_destroy);
	if (sort->host->attract || sort->finale)
		return;
	words = words ? words : title;
	sort->banner = banner_create(
		sort->stage,
		&(struct banner_spec){.icon = icon, .words = both ? both : words, .places = 1});
	banner_set_progress(sort->banner, sort->sorting.sorted_count, sort->sorting.item_count);
}

static void select_item(struct sort *sort, int item)
{
	const struct ui *ui = sort->stage->ui;

	sort->selected = item;
	yard_select(sort->yard, item);
	if (item == NOWHERE)
		announce(sort, ICON_HAND, NULL,
			 banner_words(ui, sort->activity, &labels[LABEL_PROMPT]));
	else
		announce(sort, ICON_HAND, sort->art->items[item].object,
			 ui_label(ui, &labels[LABEL_WHERE]));
}

static void tell(struct sort *sort, enum icon icon, const struct object *object, int bin,
		 moment now)
{
	struct note_spec note = note_about(sort->stage->ui, object);
	bool needs_card =
		note.photo || note.credit ||
		(note.text && (sort->finale || g_utf8_strlen(note.text, -1) > LONGEST_IN_BANNER));

	if (sort->host->attract)
		return;
	sort->host->narrate(sort->host, object->settings);
	announce(sort, icon, object, needs_card ? NULL : note.text);
	note.beside = sort->art->bins[bin].area;
	if (needs_card)
		notes_show(sort->notes, &note, now);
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
						    .praise = &labels[LABEL_PRAISE],
						    .avoid = &bins,
						    .near = rect_centred((struct size){1, 1}, near),
						    .celebrates = celebrates,
						    .attract = sort->host->attract,
						    .seed = random_next(&sort->random),
						    .again = play_again,
						    .data = sort},
			      now);
	notes_reserve(sort->notes, finale_area(sort->finale), now);
}

static void win(struct sort *sort, moment now)
{
	show_finale(sort, true, now);
	sort->host->effect(sort->host, EFFECT_WIN);
	sort->host->won(sort->host);
}

static void sort_layout(void *game, const void *art, const struct stage *stage, moment now)
{
	struct sort *sort = game;
	struct sorting *sorting = &sort->sorting;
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
	sort->yard = yard_create(stage->ui, art, sorting, glide, now);
	sort->fingers = fingers_create(stage->ui);
	sort->notes = notes_create(stage, sort->host->jobs, &sort->art->busy);
	notes_reserve(sort->notes,
		      (struct rect){0, 0, stage->room.x1, banner_foot(&stage->ui->screen)}, now);
	if (was_done)
		show_finale(sort, false, now);
	else if (sorting_is_done(sorting))
		win(sort, now);
	if (sort->selected != NOWHERE && sorting->items[sort->selected].slot == NOWHERE)
		sort->selected = NOWHERE;
	select_item(sort, sort->selected);
}

static void sort_hide(void *game)
{
	struct sort *sort = game;

	g_clear_pointer(&sort->finale, finale_destroy);
	g_clear_pointer(&sort->banner, banner_destroy);
	notes_destroy(sort->notes);
	fingers_destroy(sort->fingers);
	yard_destroy(sort->yard);
}

/* The card leaves the item in view, and wherever it should go. */
static void refuse(struct sort *sort, int item, int bin, moment now)
{
	const struct ui *ui = sort->stage->ui;
	const struct object *object = sort->art->items[item].object;
	const char *why = ui_text(ui, object->settings, "wrong");
	struct note_spec note = {.about = object,
				 .title = ui_text(ui, object->settings, "title"),
				 .text = why ? why : ui_label(ui, &labels[LABEL_WRONG]),
				 .beside = sort->art->bins[bin].area};

	footprint_add_rect(&note.subject, ui->screen.size,
			   sort->art->slots[sort->sorting.items[item].slot]);
	for (int other = 0; other < sort->art->rules.bin_count; other++)
		if (*rulebook_entry(&sort->art->rules, item, other))
			footprint_add_rect(&note.subject, ui->screen.size,
					   sort->art->bins[other].area);
	sort->host->effect(sort->host, EFFECT_REFUSE);
	fingers_mark(sort->fingers, rect_centre(note.beside), ICON_CLOSE, now);
	notes_show(sort->notes, &note, now);
}

/* Returns whether the bin took it. */
static bool drop(struct sort *sort, int item, int bin, moment now)
{
	const struct object *object = sort->art->items[item].object;
	bool taken = sorting_drop(&sort->sorting, &sort->art->rules, item, bin);

	if (sort->selected == item) {
		sort->selected = NOWHERE;
		yard_select(sort->yard, NOWHERE);
	}
	if (!taken) {
		refuse(sort, item, bin, now);
		select_item(sort, sort->selected);
		return false;
	}
	notes_close(sort->notes, object, now);
	if (sorting_is_done(&sort->sorting))
		win(sort, now);
	else
		sort->host->effect(sort->host, EFFECT_RIGHT);
	tell(sort, ICON_TICK, object, bin, now);
	return true;
}

static void choose_item(struct sort *sort, int item)
{
	sort->host->picked(sort->host, sort->art->items[item].object);
	sort->host->effect(sort->host, EFFECT_PRESS);
	select_item(sort, item);
}

static void choose_bin(struct sort *sort, int bin, moment now)
{
	const struct object *object = sort->art->bins[bin].object;
	int item = sort->selected;

	sort->host->picked(sort->host, object);
	if (item != NOWHERE && !yard_is_held(sort->yard, item)) {
		if (!drop(sort, item, bin, now))
			yard_rebound(sort->yard, item, bin, now);
	} else if (sort->art->form != SORT_JIGSAW) {
		tell(sort, ICON_SORT, object, bin, now);
	}
}

static void tap_yard(struct sort *sort, struct point at, moment now)
{
	int bin = yard_bin_at(sort->yard, at, sort->selected);

	if (bin != NOWHERE) {
		choose_bin(sort, bin, now);
		return;
	}
	sort->host->picked(sort->host, NULL);
	notes_close_nearest(sort->notes, at, now);
	if (sort->selected != NOWHERE)
		select_item(sort, NOWHERE);
}

/* In a jigsaw an item's own place may lie under its slot, and then a second tap puts it there. */
static void lift(struct sort *sort, int item, bool carried, moment now)
{
	int bin = yard_bin_under(sort->yard, item);

	yard_release(sort->yard, item);
	if (carried && bin != NOWHERE)
		drop(sort, item, bin, now);
	else if (carried)
		sort->host->effect(sort->host, EFFECT_SLIDE);
	else if (sort->art->form == SORT_JIGSAW && sort->selected == item && bin == item)
		choose_bin(sort, bin, now);
	else
		choose_item(sort, item);
}

static void land(struct sort *sort, struct finger *finger, moment now)
{
	int item = yard_item_at(sort->yard, finger->landed);

	if (item == NOWHERE)
		return;
	finger->target = &sort->art->items[item];
	yard_grab(sort->yard, item, finger->landed, now);
	notes_close(sort->notes, sort->art->items[item].object, now);
	notes_uncover(sort->notes, finger->landed, now);
}

static void sort_touch(void *game, const struct contact *contact)
{
	struct sort *sort = game;
	struct finger *finger = fingers_track(sort->fingers, contact);

	if (finger && contact->phase == CONTACT_DOWN)
		land(sort, finger, contact->time);
	if (finger && !finger->target && contact->phase == CONTACT_UP && !finger->wandered)
		tap_yard(sort, finger->landed, contact->time);
	if (!finger || !finger->target)
		return;

	int item = (int)((const struct item_art *)finger->target - sort->art->items);

	yard_drag(sort->yard, item, contact->at, finger->wandered);
	if (contact->phase == CONTACT_UP)
		lift(sort, item, finger->wandered, contact->time);
	else if (contact->phase == CONTACT_CANCEL)
		yard_release(sort->yard, item);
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

	wake = moment_earlier(wake, yard_advance(sort->yard, now));
	wake = moment_earlier(wake, notes_advance(sort->notes, now));
	wake = moment_earlier(wake, fingers_advance(sort->fingers, now));
	return moment_earlier(wake, finale_advance(sort->finale, now));
}

static int compare_stops(const void *first, const void *second, void *way)
{
	struct point a = rect_centre(((const struct stop *)first)->area);
	struct point b = rect_centre(((const struct stop *)second)->area);

	return a.y != b.y ? a.y - b.y : (a.x - b.x) * *(int *)way;
}

/* The items, or the bins once an item is selected. A bin's id follows those of the items. */
static int sort_stops(void *game, struct stop *stops, int capacity)
{
	struct sort *sort = game;
	const struct sort_art *art = sort->art;
	const struct whereabouts *items = sort->sorting.items;
	bool wants_bin = sort->selected != NOWHERE;
	int way = sort->stage->ui->right_to_left ? -1 : 1;
	int count = 0;

	for (int i = 0; !wants_bin && i < art->rules.item_count && count < capacity; i++)
		if (items[i].slot != NOWHERE)
			stops[count++] = (struct stop){art->slots[items[i].slot], i};
	for (int i = 0; wants_bin && i < art->rules.bin_count && count < capacity; i++)
		if (yard_bin_is_open(sort->yard, i))
			stops[count++] =
				(struct stop){art->bins[i].area, art->rules.item_count + i};
	qsort_r(stops, (size_t)count, sizeof *stops, compare_stops, &way);
	return count;
}

static void sort_select(void *game, intptr_t id, moment now)
{
	struct sort *sort = game;
	int item_count = sort->sorting.item_count;

	if (id >= item_count)
		choose_bin(sort, (int)id - item_count, now);
	else if (sort->sorting.items[id].slot != NOWHERE)
		choose_item(sort, (int)id);
}

static const struct key keys[] = {REACH_KEY, {0}};

static const struct key object_keys[] = {
	{.name = "bins",
	 .kind = VALUE_NAMES,
	 .example = "glass, metal",
	 .help = "The names of bins that take this item, besides that of its folder"},
	{.name = "wrong",
	 .kind = VALUE_TEXT,
	 .example = "Look again: it is made of glass.",
	 .help = "What visitors are told when they put it in the wrong place"},
	{0},
};

const struct game_type sort_game = {
	.kind = {.name = "sort",
		 .keys = keys,
		 .object_keys = object_keys,
		 .is_loose = sort_is_loose,
		 .check = sort_check},
	.labels = labels,
	.invitation = &labels[LABEL_INVITATION],
	.icon = ICON_SORT,
	.load = sort_art_load,
	.unload = sort_art_unload,
	.review = sort_art_review,
	.poster = sort_poster,
	.start = sort_start,
	.stop = sort_stop,
	.layout = sort_layout,
	.hide = sort_hide,
	.touch = sort_touch,
	.advance = sort_advance,
	.stops = sort_stops,
	.select = sort_select,
};
