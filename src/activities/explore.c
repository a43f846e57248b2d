/* Explore: touch an object, and it lights up while a card tells of it. */
#include "activities/layered/banner.h"
#include "activities/layered/notes.h"
#include "activities/layered/view.h"
#include "base/memory.h"
#include "ui/tween.h"

#include <stdlib.h>
#include <string.h>

enum { SHOW_OFF_MS = 1800, BANNER_FADE_MS = 300 };

enum { LABEL_INVITATION, LABEL_PROMPT };

static const struct label labels[] = {
	[LABEL_INVITATION] = {"explore", "Touch and discover", "Touchez et découvrez",
			      "Toca y descubre", "Berühren und entdecken", "المس واكتشف"},
	[LABEL_PROMPT] = {"explore-prompt", "Touch anything to find out more",
			  "Touchez ce qui vous intrigue", "Toca algo para saber más",
			  "Berühre etwas, um mehr zu erfahren", "المس أي شيء لتعرف المزيد"},
	{0},
};

struct explore {
	struct activity_host *host;
	const struct activity *activity;
	struct random random;
	bool begun;                                  /* something has been chosen */
	const struct object *chosen[MAX_OPEN_NOTES]; /* the newest last; any may be NULL */
	moment next_show_off;

	const struct ui *ui;
	struct layered_view view;
	struct banner *banner;
	struct tween banner_opacity;
};

static void *explore_load(const struct art_request *request, struct error *error)
{
	return layered_art_load(request, error);
}

static void explore_unload(void *art)
{
	layered_art_destroy(art);
}

static void explore_review(const struct activity *activity, const void *art, struct review *review)
{
	(void)activity;
	review->layers(review, art);
}

static void *explore_start(struct activity_host *host, const struct activity *activity,
			   const void *art, uint64_t seed, moment now)
{
	struct explore *explore = memory_create(1, sizeof *explore);

	(void)art;
	*explore = (struct explore){
		.host = host, .activity = activity, .random = {seed}, .next_show_off = now};
	return explore;
}

static void show_card(struct explore *explore, const struct object *object, moment now)
{
	struct note_spec note = note_about(explore->ui, object);

	layered_view_tell(&explore->view, object, &note, now);
}

static void explore_layout(void *game, const void *art, const struct stage *stage, moment now)
{
	struct explore *explore = game;
	const struct ui *ui = explore->ui = stage->ui;
	const struct footprint *targets = &((const struct layered_art *)art)->targets;

	layered_view_init(&explore->view, art, stage, explore->host, now);
	if (explore->host->attract)
		return;
	for (int i = 0; i < MAX_OPEN_NOTES; i++)
		if (explore->chosen[i])
			show_card(explore, explore->chosen[i], now);

	bool has_targets = footprint_overlap(targets, ui->screen.size, rect_of(ui->screen.size));
	struct banner_spec banner = {
		.icon = has_targets ? ICON_HAND : ICON_EXPLORE,
		.words = banner_words(ui, explore->activity, &labels[LABEL_PROMPT]),
		.aside = ui_text(ui, explore->activity->settings, "credit"),
		.avoid = targets,
		.scene = explore->view.art->area};

	if (!has_targets && !settings_has(explore->activity->settings, "text"))
		banner.words = ui_text(ui, explore->activity->settings, "title");
	explore->banner = explore->begun ? NULL : banner_create(stage, &banner);
	explore->banner_opacity = tween_at_rest(255);
}

static void explore_hide(void *game)
{
	struct explore *explore = game;

	banner_destroy(explore->banner);
	explore->banner = NULL;
	layered_view_finish(&explore->view);
}

/* Moves it to the end of the list, which loses the oldest if there is no gap. */
static void remember(struct explore *explore, const struct object *object)
{
	const struct object **chosen = explore->chosen;
	int leaving = 0;

	for (int i = 0; i < MAX_OPEN_NOTES; i++)
		if (chosen[i] == object || (!chosen[i] && chosen[leaving] != object))
			leaving = i;
	memmove(&chosen[leaving], &chosen[leaving + 1],
		(size_t)(MAX_OPEN_NOTES - 1 - leaving) * sizeof *chosen);
	chosen[MAX_OPEN_NOTES - 1] = object;
}

static void choose(struct explore *explore, const struct object *object, moment now)
{
	explore->host->picked(explore->host, object);
	explore->host->effect(explore->host, EFFECT_PRESS);
	explore->host->narrate(explore->host, object->settings);
	remember(explore, object);
	show_card(explore, object, now);
	if (!explore->begun)
		tween_to(&explore->banner_opacity, 0, now,
			 ui_duration(explore->ui, millis(BANNER_FADE_MS)), EASE_LINEAR);
	explore->begun = true;
}

static void miss(struct explore *explore, struct point at, moment now)
{
	const void *closed = explore->host->hand_rested
				     ? NULL
				     : notes_close_nearest(explore->view.notes, at, now);

	explore->host->picked(explore->host, NULL);
	if (closed && closed == explore->chosen[MAX_OPEN_NOTES - 1])
		explore->host->narrate(explore->host, NULL);
}

static void explore_touch(void *game, const struct contact *contact)
{
	struct explore *explore = game;
	const struct object *object;

	if (!layered_view_tap(&explore->view, contact, &object))
		return;
	if (object)
		choose(explore, object, contact->time);
	else
		miss(explore, contact->at, contact->time);
}

static moment show_off(struct explore *explore, moment now)
{
	const struct layered_art *art = explore->view.art;
	int seen = 0;

	if (now < explore->next_show_off)
		return explore->next_show_off;

	const struct object *before = explore->chosen[0];

	explore->chosen[0] = NULL;
	for (const struct figure *figure = art->figures; figure < art->figures + art->figure_count;
	     figure++)
		if (figure_shows(figure) && figure->object != before &&
		    !random_below(&explore->random, ++seen))
			explore->chosen[0] = figure->object;
	explore->next_show_off = now + millis(SHOW_OFF_MS);
	return explore->next_show_off;
}

/* An object is lit for as long as its card is open. */
static void light_chosen(struct explore *explore, moment now)
{
	struct layered_view *view = &explore->view;

	for (int i = 0; i < MAX_OPEN_NOTES && !explore->host->attract; i++)
		if (!notes_are_about(view->notes, explore->chosen[i]))
			explore->chosen[i] = NULL;
	for (int i = 0; i < view->art->figure_count; i++) {
		const struct figure *figure = &view->art->figures[i];
		bool lit = explore->host->attract ? figure->object == explore->chosen[0]
						  : notes_are_about(view->notes, figure->object);

		glows_set(view->glows, figure, lit, now);
	}
}

static moment explore_advance(void *game, moment now)
{
	struct explore *explore = game;
	moment wake = explore->host->attract ? show_off(explore, now) : NEVER;

	wake = moment_earlier(wake, notes_advance(explore->view.notes, now));
	light_chosen(explore, now);
	if (explore->banner)
		layer_set_opacity(banner_layer(explore->banner),
				  (int)tween_value(&explore->banner_opacity, now));
	wake = moment_earlier(wake, tween_wake(&explore->banner_opacity, now));
	return moment_earlier(wake, layered_view_advance(&explore->view, now));
}

static int explore_stops(void *game, struct stop *stops, int capacity)
{
	struct explore *explore = game;

	return diorama_stops(explore->view.diorama, explore->ui->right_to_left, stops, capacity);
}

/* With no empty place to tap, selecting an object a second time is how its card is closed. */
static void explore_select(void *game, intptr_t id, moment now)
{
	struct explore *explore = game;
	const struct object *object = &explore->activity->objects[id];

	if (!notes_are_about(explore->view.notes, object)) {
		choose(explore, object, now);
		return;
	}
	notes_close(explore->view.notes, object, now);
	explore->host->narrate(explore->host, NULL);
}

static bool explore_rehearse(void *game, const struct object *object, moment now)
{
	struct explore *explore = game;

	if (!object || !figure_shows(&explore->view.art->figures[object->index]) ||
	    notes_are_about(explore->view.notes, object))
		return false;
	notes_close_all(explore->view.notes, now);
	choose(explore, object, now);
	return true;
}

static const struct key keys[] = {REACH_KEY, MAP_KEY, {0}};
static const struct key object_keys[] = {MOTION_KEY, FPS_KEY, THRESHOLD_KEY, COLOUR_KEY, {0}};

const struct activity_type explore_type = {
	.kind = {.name = "explore",
		 .keys = keys,
		 .object_keys = object_keys,
		 .check = layered_art_check},
	.labels = labels,
	.invitation = &labels[LABEL_INVITATION],
	.icon = ICON_EXPLORE,
	.load = explore_load,
	.unload = explore_unload,
	.review = explore_review,
	.start = explore_start,
	.stop = free,
	.layout = explore_layout,
	.hide = explore_hide,
	.touch = explore_touch,
	.advance = explore_advance,
	.stops = explore_stops,
	.select = explore_select,
	.rehearse = explore_rehearse,
};
