/* Find: a few objects are drawn at random, and the visitors look for them. */
#include "activities/find/checklist.h"
#include "activities/layered/view.h"
#include "ui/wall_label.h"

enum { PULSE_MS = 1200, PULSES = 3, Z_TICKS = Z_GAME + 10 };

struct find {
	struct shell *shell;
	struct hunt hunt;
	moment last_find; /* or the deal */

	struct layered_view view;
	struct layer *ticks;
	struct sprite *hint;
	struct checklist checklist;
};

static bool is_under_controls(const struct stage *stage, struct rect area)
{
	return area.y0 >= stage->bar.y0 && (area.x1 <= stage->bar.x0 || area.x0 >= stage->bar.x1);
}

/* It does not ask for what the kiosk's buttons hide, unless there is nothing else. */
static void find_deal(void *game, moment now)
{
	struct find *find = game;
	struct shell *shell = find->shell;
	const struct find_art *art = shell->art;
	const struct figure *figures = art->layers->figures;
	int count = art->layers->figure_count;
	bool *eligible = g_new(bool, count);

	hunt_finish(&find->hunt);
	for (int fussy = 1; !find->hunt.wanted_count; fussy--) {
		for (int i = 0; i < count; i++)
			eligible[i] = art->thumbnails[i].portrait &&
				      !(fussy &&
					is_under_controls(&shell->stage, figures[i].shown.bounds));
		hunt_deal(&find->hunt, eligible, count,
			  settings_number(shell->activity->settings, "count"), &shell->random);
	}
	g_free(eligible);
	if (shell->featured && art->thumbnails[shell->featured->index].portrait)
		hunt_ask_first(&find->hunt, shell->featured->index);
	find->last_find = now;
}

static void find_finish(void *game)
{
	hunt_finish(&((struct find *)game)->hunt);
}

static void show_found(struct find *find, int thing, moment now)
{
	const struct ui *ui = find->shell->ui;
	const struct figure *figure = &find->view.art->figures[thing];
	int side = ui->metrics.near;
	struct bitmap tick = badge_render(side, ICON_TICK, ui->theme.accent, ui->theme.on_accent);
	struct point at = {figure->shown.middle.x - side / 2, figure->shown.middle.y - side / 2};

	/* Over the head of a small thing, which it would hide. */
	if (figure->shown.pixels < 30 * side * side)
		at.y = int_max(figure->shown.bounds.y0 - side * 3 / 4, 0);
	glows_set(find->view.glows, thing, true, now);
	sprite_set_visible(layer_add_bitmap(find->ticks, &tick, at), figure_shows(figure));
}

static void count_find(struct find *find, int thing, bool earned, moment now)
{
	hunt_find(&find->hunt, thing);
	find->last_find = now;
	show_found(find, thing, now);
	checklist_update(&find->checklist);
	if (hunt_next(&find->hunt) >= 0)
		shell_effect(find->shell, EFFECT_RIGHT);
	else
		shell_end(find->shell, earned, now);
}

static void find_show(void *game, moment now)
{
	struct find *find = game;
	const struct find_art *art = find->shell->art;

	find->view = layered_view_show(find->shell, art->layers, now);
	find->ticks = stage_add_layer(&find->shell->stage, Z_TICKS);
	find->hint = layer_add_sprite(find->ticks, art->hint, (struct point){0});
	for (int i = 0; i < find->hunt.wanted_count; i++) {
		int thing = find->hunt.wanted[i];

		if (find->hunt.states[thing] == THING_FOUND)
			show_found(find, thing, now);
		/* A smaller screen may lose a speck altogether, and the game must still end. */
		else if (!figure_shows(&art->layers->figures[thing]))
			count_find(find, thing, false, now);
	}
}

static struct footprint wanted_places(const struct find *find)
{
	struct footprint wanted = {0};

	for (int i = 0; i < find->hunt.wanted_count; i++)
		footprint_add(&wanted, &find->view.art->figures[find->hunt.wanted[i]].footprint);
	return wanted;
}

static void find_show_controls(void *game, moment now)
{
	struct find *find = game;
	struct shell *shell = find->shell;
	struct footprint wanted = wanted_places(find);
	const struct banner *banner = &find->checklist.banner;

	if (!shell->ended) {
		checklist_show(&find->checklist, &shell->stage, shell->art, &find->hunt, &wanted);
		callouts_reserve(shell->callouts,
				 turn_rect(layer_turn(banner->layer), banner->area), now);
	}
	wall_label_show(&shell->stage, shell->activity, &wanted);
}

static void find_show_ending(void *game, struct ending *ending, moment now G_GNUC_UNUSED)
{
	struct footprint wanted = wanted_places(game);

	footprint_add(&ending->finale.avoid, &wanted);
}

/* The card keeps off what is still to be found. */
static void show_callout(struct find *find, struct callout_spec *callout, moment now)
{
	const struct layered_art *art = find->view.art;

	for (int i = 0; i < art->figure_count; i++)
		if (find->hunt.states[i] == THING_WANTED && i != callout->id)
			kept_clear_add(&callout->spared, &art->screen, art->figures[i].shown.bounds,
				       art->figures[i].shown.middle, &art->figures[i].footprint);
	callouts_show(find->shell->callouts, callout, now);
}

static void find_tell(void *game, int id, moment now)
{
	struct find *find = game;
	struct callout_spec callout = layered_view_callout(&find->view, find->shell->ui, id);

	callout.fleeting = !callout_is_story(&callout);
	show_callout(find, &callout, now);
}

/* Only what has been found, or a decoy with a story of its own, earns the whole card. */
static void answer(struct find *find, const struct object *object, enum find_state before,
		   moment now)
{
	struct shell *shell = find->shell;
	struct callout_spec callout = layered_view_callout(&find->view, shell->ui, object->index);
	bool repeats = before == THING_FOUND;
	bool has_story = repeats ? callout_is_story(&callout)
				 : !object_can_be_sought(object) && callout.text;

	if (before == THING_WANTED || has_story || shell->ended) {
		if (!repeats || !callouts_are_about(shell->callouts, object->index))
			shell_narrate(shell, object->settings);
		find_tell(find, object->index, now);
		return;
	}
	callout.text = ui_label(shell->ui, repeats ? "find-again" : "find-unwanted");
	callout.credit = NULL;
	callout.photo = NULL;
	callout.fleeting = true;
	show_callout(find, &callout, now);
}

static void find_select(void *game, const struct gesture *tap)
{
	struct find *find = game;
	struct shell *shell = find->shell;
	const struct object *object =
		tap->item == NO_ITEM ? NULL : &shell->activity->objects[tap->item];
	enum find_state before = object ? find->hunt.states[tap->item] : THING_UNWANTED;

	shell_pick(shell, object);
	if (before == THING_WANTED) {
		count_find(find, tap->item, true, tap->time);
	} else if (!object) {
		shell_effect(shell, EFFECT_MISS);
		shell_mark(shell, tap->at, ICON_FIND, tap->time);
	} else {
		shell_effect(shell,
			     before == THING_FOUND || shell->ended ? EFFECT_AGAIN : EFFECT_REFUSE);
		if (before == THING_FOUND || !shell->ended)
			shell_mark(shell, tap->at, before == THING_FOUND ? ICON_TICK : ICON_CLOSE,
				   tap->time);
	}
	if (object)
		answer(find, object, before, tap->time);
	else
		callouts_miss(shell->callouts, tap);
}

/* The hint is a ring that pulses round the next thing, and then rests, so the screen can be still.
 */
static void find_update(void *game, moment now)
{
	struct find *find = game;
	const struct ui *ui = find->shell->ui;
	int pause = settings_number(find->shell->activity->settings, "hint");
	bool has_checklist = find->checklist.banner.layer;
	moment due = pause && has_checklist ? find->last_find + seconds(pause) : NEVER;
	struct point at = {-1, -1};

	sprite_set_visible(find->hint, ui_is_due(ui, due, now));
	if (now >= due) {
		double turns = (double)(now - due) / (double)millis(PULSE_MS);
		bool pulses = !ui->reduced_motion && turns < PULSES - 0.5;

		at = find->view.art->figures[hunt_next(&find->hunt)].shown.middle;
		sprite_centre(find->hint, at);
		sprite_set_opacity(find->hint,
				   pulses ? (int)(127.5 - 127.5 * cos(2 * M_PI * turns)) : 255);
		ui_wake_at(ui, pulses ? now : NEVER);
	}
	if (has_checklist)
		checklist_uncover(&find->checklist, at);
}

/* After the win, objects still tell their stories, but the focus goes to the button. */
static void find_targets(void *game, struct target_list *targets)
{
	struct find *find = game;

	layered_scene_list(find->view.scene, targets);
	for (int i = 0; i < targets->count; i++) {
		targets->all[i].is_next = targets->all[i].id == hunt_next(&find->hunt);
		targets->all[i].skips_focus = find->shell->ended;
	}
}

static bool find_check(const struct activity *activity, struct error *error)
{
	int things = 0;

	for (int i = 0; i < activity->object_count; i++)
		things += object_can_be_sought(&activity->objects[i]);
	if (!things)
		return error_set(
			error,
			"there is nothing to find; add a layer for each thing, above the background, or a section with at = X, Y, and leave one that is no decoy");
	if (settings_has(activity->settings, "count") &&
	    settings_number(activity->settings, "count") > things)
		return settings_reject(
			activity->settings, "count", error,
			"expected 1 to %d, the number of things to find that are not decoys",
			things);
	return layered_art_check(activity, error);
}

static void find_describe(void *game, struct description *description)
{
	checklist_describe(&((struct find *)game)->checklist, description);
}

/* clang-format off */
static const struct key keys[] = {
	{.name = "count", .kind = VALUE_NUMBER, .low = 1, .high = MAX_LAYERS, .default_value = "5",
	 .default_note = "or all if there are fewer",
	 .help = "How many things to find in one game, up to the number that are not decoys",
	 .example = "1"},
	{.name = "hint", .kind = VALUE_NUMBER, .low = 0, .high = 600, .default_value = "15",
	 .help = "Seconds without a find before a hint; 0 for no hints"},
	REACH_KEY,
	MAP_KEY,
	{0},
};

static const struct key object_keys[] = {
	{.name = "clue", .kind = VALUE_TEXT,
	 .help = "What visitors are told to look for, in place of its title and picture",
	 .example = "It has five arms"},
	{.name = "decoy", .kind = VALUE_FLAG, .default_value = "no", .help = "Never ask for it"},
	MOTION_KEY,
	FPS_KEY,
	THRESHOLD_KEY,
	COLOUR_KEY,
	PLACE_KEYS,
	FILM_KEY,
	{0},
};
/* clang-format on */

const struct activity_type find_type = {
	.kind = {.name = "find",
		 .keys = keys,
		 .object_keys = object_keys,
		 .films = FILMS_BENEATH,
		 .check = find_check},
	.invitation = "find",
	.praise = "find-won",
	.icon = ICON_FIND,
	.attract = {.first_ms = 1600, .step_ms = 1600},
	.load = find_art_load,
	.unload = find_art_unload,
	.review = find_art_review,
	.size = sizeof(struct find),
	.deal = find_deal,
	.finish = find_finish,
	.show = find_show,
	.show_controls = find_show_controls,
	.show_ending = find_show_ending,
	.tell = find_tell,
	.update = find_update,
	.targets = find_targets,
	.select = find_select,
	.describe = find_describe,
};
