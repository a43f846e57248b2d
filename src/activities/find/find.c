/* Find: some of a scene's objects are drawn at random, and the visitors look for them. */
#include "activities/find/checklist.h"
#include "activities/layered/finale.h"
#include "activities/layered/view.h"
#include "base/memory.h"

#include <glib.h>
#include <stdlib.h>

enum { SHOW_OFF_MS = 1600 };
enum { PULSE_MS = 1200, PULSES = 3, Z_TICKS = Z_GAME + 10 };

enum { LABEL_INVITATION, LABEL_FIND, LABEL_UNWANTED, LABEL_AGAIN, LABEL_PRAISE };

static const struct label labels[] = {
	[LABEL_INVITATION] = {"find", "Look and find", "Cherchez et trouvez", "Busca y encuentra",
			      "Suchen und finden", "ابحث واعثر"},
	[LABEL_FIND] = {"find-prompt", "Find:", "Trouvez\u00a0:", "Busca:", "Finde:", "ابحث عن:"},
	[LABEL_UNWANTED] = {"find-unwanted", "Not on the list. Keep looking!",
			    "Pas sur la liste. Cherchez encore\u00a0!",
			    "No está en la lista. ¡Sigue buscando!",
			    "Nicht auf der Liste. Such weiter!", "ليس في القائمة. واصل البحث!"},
	[LABEL_AGAIN] = {"find-again", "Already found.", "Déjà trouvé.", "Ya lo has encontrado.",
			 "Schon gefunden.", "وجدته من قبل."},
	[LABEL_PRAISE] = {"find-won", "You found them all.", "Vous avez tout trouvé.",
			  "Lo has encontrado todo.", "Du hast alles gefunden.", "لقد وجدتها كلها."},
	WELL_DONE_LABEL,
	PLAY_AGAIN_LABEL,
	{0},
};

struct find {
	struct activity_host *host;
	const struct activity *activity;
	struct random random;
	struct hunt hunt;
	moment last_find; /* or the start */
	const struct object *rehearsed;
	const void *stories[MAX_OPEN_NOTES]; /* the objects whose cards the last layout had open */

	const struct find_art *art;
	const struct stage *stage;
	struct layered_view view;
	struct layer *marks;
	struct sprite *hint;
	struct checklist *checklist;
	struct finale *finale;
};

static void *find_start(struct activity_host *host, const struct activity *activity,
			const void *art, uint64_t seed, moment now)
{
	struct find *find = memory_create(1, sizeof *find);

	(void)art;
	*find = (struct find){
		.host = host, .activity = activity, .random = {seed}, .last_find = now};
	return find;
}

static void find_stop(void *game)
{
	struct find *find = game;

	hunt_finish(&find->hunt);
	free(find);
}

static bool is_under_controls(const struct stage *stage, struct rect area)
{
	return area.y0 >= stage->bar.y0 && (area.x1 <= stage->bar.x0 || area.x0 >= stage->bar.x1);
}

/* Waits for the first layout, so as not to ask for what the kiosk's buttons hide. */
static void deal(struct find *find)
{
	const struct layered_art *layers = find->art->layers;
	int count = settings_number(find->activity->settings, "count");
	bool *eligible = memory_create((size_t)layers->figure_count, sizeof *eligible);

	for (int fussy = 1; !find->hunt.wanted_count; fussy--) {
		for (int i = 0; i < layers->figure_count; i++)
			eligible[i] =
				find->art->likenesses[i].portrait &&
				!(fussy &&
				  is_under_controls(find->stage, layers->figures[i].shown.bounds));
		hunt_deal(&find->hunt, eligible, layers->figure_count, count, &find->random);
	}
	free(eligible);
}

static void show_found(struct find *find, int thing, moment now)
{
	const struct ui *ui = find->stage->ui;
	const struct figure *figure = &find->art->layers->figures[thing];
	int side = ui->metrics.control / 2;
	struct bitmap tick = badge_render(side, ICON_TICK, ui->theme.accent, ui->theme.on_accent);
	struct point at = {figure->shown.middle.x - side / 2, figure->shown.middle.y - side / 2};

	/* Over the head of a small thing, which it would hide. */
	if (figure->shown.pixels < 30 * side * side)
		at.y = int_max(figure->shown.bounds.y0 - side * 3 / 4, 0);
	glows_set(find->view.glows, figure, true, now);
	sprite_set_visible(layer_add_bitmap(find->marks, &tick, at), figure_shows(figure));
}

static void find_layout(void *game, const void *art, const struct stage *stage, moment now);
static void find_hide(void *game);

static void play_again(void *game, int tag, moment now)
{
	struct find *find = game;

	(void)tag;
	find->host->narrate(find->host, NULL);
	find_hide(find);
	hunt_finish(&find->hunt);
	memset(find->stories, 0, sizeof find->stories);
	find->last_find = now;
	find_layout(find, find->art, find->stage, now);
}

static struct footprint footprint_of(const struct find *find, enum find_state standing)
{
	const struct layered_art *layers = find->art->layers;
	struct footprint footprint = {0};

	for (int i = 0; i < layers->figure_count; i++)
		if (find->hunt.standings[i] == standing)
			footprint_add(&footprint, &layers->figures[i].footprint);
	return footprint;
}

static void show_finale(struct find *find, bool celebrates, moment now)
{
	struct footprint found = footprint_of(find, THING_FOUND);

	g_clear_pointer(&find->checklist, checklist_destroy);
	find->finale = finale_create(
		find->stage,
		&(struct finale_spec){.activity = find->activity,
				      .praise = &labels[LABEL_PRAISE],
				      .avoid = &found,
				      .near = rect_centred((struct size){1, 1}, find->stage->room),
				      .celebrates = celebrates,
				      .attract = find->host->attract,
				      .seed = random_next(&find->random),
				      .again = play_again,
				      .data = find,
				      .notes = find->view.notes},
		now);
}

/* Returns whether that was the last. */
static bool count_find(struct find *find, int thing, moment now)
{
	hunt_guess(&find->hunt, thing);
	find->last_find = now;
	show_found(find, thing, now);
	checklist_update(find->checklist);
	if (hunt_next(&find->hunt) >= 0) {
		find->host->effect(find->host, EFFECT_RIGHT);
		return false;
	}
	show_finale(find, true, now);
	find->host->effect(find->host, EFFECT_WIN);
	return true;
}

static void make_find(struct find *find, int thing, moment now)
{
	if (count_find(find, thing, now))
		find->host->won(find->host);
}

static void show_card(struct find *find, const struct object *object, struct note_spec note,
		      moment now)
{
	const struct layered_art *layers = find->art->layers;

	for (int i = 0; i < layers->figure_count; i++) {
		const struct figure *figure = &layers->figures[i];

		if (find->hunt.standings[i] == THING_WANTED && figure->object != object)
			spared_add(&note.spared, &layers->screen, figure->shown.bounds,
				   figure->shown.middle, &figure->footprint);
	}
	layered_view_tell(&find->view, object, &note, now);
}

static void find_layout(void *game, const void *art, const struct stage *stage, moment now)
{
	struct find *find = game;
	const struct hunt *hunt = &find->hunt;

	find->art = art;
	find->stage = stage;
	deal(find);
	layered_view_init(&find->view, find->art->layers, stage, find->host, now);
	find->marks = scene_add_layer(stage->ui->scene, Z_TICKS);
	find->hint = layer_add_sprite(find->marks, find->art->hint, (struct point){0});
	sprite_set_visible(find->hint, false);
	if (hunt_next(hunt) < 0) {
		show_finale(find, false, now);
	} else if (!find->host->attract) {
		find->checklist = checklist_create(stage, find->art, hunt,
						   ui_label(stage->ui, &labels[LABEL_FIND]));
		notes_reserve(find->view.notes, banner_area(checklist_banner(find->checklist)),
			      now);
	}
	for (int i = 0; i < hunt->wanted_count; i++) {
		int thing = hunt->wanted[i];

		if (hunt->standings[thing] == THING_FOUND)
			show_found(find, thing, now);
		/* A smaller screen may lose a speck altogether, and the game must still end. */
		else if (!figure_shows(&find->art->layers->figures[thing]) &&
			 count_find(find, thing, now))
			find->host->played_out(find->host);
	}
	for (int i = 0; i < MAX_OPEN_NOTES && find->stories[i]; i++)
		show_card(find, find->stories[i], note_about(stage->ui, find->stories[i]), now);
}

static void find_hide(void *game)
{
	struct find *find = game;

	notes_list(find->view.notes, find->stories);
	g_clear_pointer(&find->finale, finale_destroy);
	g_clear_pointer(&find->checklist, checklist_destroy);
	layer_destroy(find->marks);
	layered_view_finish(&find->view);
}

/* Only what has been found, or a decoy with a story of its own, earns the whole card. */
static void answer(struct find *find, const struct object *object, enum find_state standing,
		   moment now)
{
	const struct ui *ui = find->stage->ui;
	struct note_spec note = note_about(ui, object);
	bool repeats = standing == THING_FOUND;
	bool has_story =
		repeats ? note_is_story(&note) : !object_can_be_sought(object) && note.text;

	note.fleeting = !note_is_story(&note);
	if (standing != THING_WANTED && !has_story && !find->finale)
		note = (struct note_spec){
			.about = object,
			.title = note.title,
			.text = ui_label(ui, &labels[repeats ? LABEL_AGAIN : LABEL_UNWANTED]),
			.fleeting = true};
	else if (!repeats || !notes_are_about(find->view.notes, object))
		find->host->narrate(find->host, object->settings);
	show_card(find, object, note, now);
}

static void guess(struct find *find, const struct object *object, struct point at, moment now)
{
	enum find_state standing = find->hunt.standings[object->index];

	find->host->picked(find->host, object);
	if (standing == THING_WANTED) {
		make_find(find, object->index, now);
	} else if (standing == THING_FOUND || find->finale) {
		find->host->effect(find->host, EFFECT_AGAIN);
		if (standing == THING_FOUND)
			fingers_mark(find->view.fingers, at, ICON_TICK, now);
	} else {
		find->host->effect(find->host, EFFECT_REFUSE);
		fingers_mark(find->view.fingers, at, ICON_CLOSE, now);
	}
	answer(find, object, standing, now);
}

static void find_touch(void *game, const struct contact *contact)
{
	struct find *find = game;
	const struct object *object;

	if (!layered_view_tap(&find->view, contact, &object))
		return;
	if (object) {
		guess(find, object, contact->at, contact->time);
		return;
	}
	find->host->picked(find->host, NULL);
	find->host->effect(find->host, EFFECT_MISS);
	fingers_mark(find->view.fingers, contact->at, ICON_FIND, contact->time);
	if (!find->host->hand_rested)
		notes_close_nearest(find->view.notes, contact->at, contact->time);
}

static moment show_off(struct find *find, moment now)
{
	if (!find->finale && now >= find->last_find + millis(SHOW_OFF_MS))
		make_find(find, hunt_next(&find->hunt), now);
	return find->finale ? NEVER : find->last_find + millis(SHOW_OFF_MS);
}

/* A ring pulses round the next thing, and then rests, so that the screen can be still. */
static moment advance_hint(struct find *find, moment now)
{
	int pause = settings_number(find->activity->settings, "hint");
	moment due = pause && find->checklist ? find->last_find + seconds(pause) : NEVER;

	sprite_set_visible(find->hint, now >= due);
	if (now < due) {
		if (find->checklist)
			banner_set_faint(checklist_banner(find->checklist), false);
		return due;
	}

	struct point at = find->art->layers->figures[hunt_next(&find->hunt)].shown.middle;
	moment length = ui_duration(find->stage->ui, millis(PULSE_MS * PULSES - PULSE_MS / 2));
	double turns = (double)(now - due) / (double)millis(PULSE_MS);
	bool pulsing = now < due + length;

	sprite_centre(find->hint, at);
	sprite_set_opacity(find->hint,
			   pulsing ? (int)(127.5 - 127.5 * cos(2 * M_PI * turns)) : 255);
	banner_set_faint(checklist_banner(find->checklist),
			 rect_contains(banner_area(checklist_banner(find->checklist)), at));
	return pulsing ? now : NEVER;
}

static moment find_advance(void *game, moment now)
{
	struct find *find = game;
	moment wake = find->host->attract ? show_off(find, now) : advance_hint(find, now);

	wake = moment_earlier(wake, layered_view_advance(&find->view, now));
	return moment_earlier(wake, finale_advance(find->finale, now));
}

static int find_stops(void *game, struct stop *stops, int capacity)
{
	struct find *find = game;

	if (find->finale)
		return 0;
	return diorama_stops(find->view.diorama, find->stage->ui->right_to_left, stops, capacity);
}

static void find_select(void *game, intptr_t id, moment now)
{
	struct find *find = game;
	const struct figure *figure = &find->art->layers->figures[id];

	guess(find, figure->object, figure->shown.middle, now);
}

static void find_review(const struct activity *activity, const void *art, struct review *review)
{
	const struct find_art *own = art;

	find_art_review(activity, art, review);
	for (int i = 0; i < activity->object_count; i++)
		if (own->likenesses[i].portrait)
			review->needs(review, &activity->objects[i]);
}

static bool find_rehearse(void *game, const struct object *object, moment now)
{
	struct find *find = game;

	notes_close_all(find->view.notes, now);
	if (!object) {
		while (!find->finale)
			make_find(find, hunt_next(&find->hunt), now);
		return true;
	}
	if (!figure_shows(&find->art->layers->figures[object->index]) || object == find->rehearsed)
		return false;
	find->rehearsed = object;
	find_hide(find);
	if (object_can_be_sought(object))
		hunt_ask_first(&find->hunt, object->index);
	find_layout(find, find->art, find->stage, now);
	answer(find, object, find->hunt.standings[object->index], now);
	return true;
}

const struct activity_type find_type = {
	.kind = {.name = "find",
		 .keys = find_keys,
		 .object_keys = find_object_keys,
		 .check = find_check},
	.labels = labels,
	.invitation = &labels[LABEL_INVITATION],
	.icon = ICON_FIND,
	.load = find_art_load,
	.unload = find_art_unload,
	.review = find_review,
	.start = find_start,
	.stop = find_stop,
	.layout = find_layout,
	.hide = find_hide,
	.touch = find_touch,
	.advance = find_advance,
	.stops = find_stops,
	.select = find_select,
	.rehearse = find_rehearse,
};
