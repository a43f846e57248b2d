/* Explore: touch an object, and it lights up while a card tells of it. */
#include "activities/layered/view.h"
#include "ui/banner.h"

enum { BANNER_FADE_MS = 300 };

struct explore {
	struct shell *shell;
	bool begun;   /* something has been chosen */
	int narrated; /* the object that was chosen last */

	struct layered_view view;
	struct banner banner;
};

static void explore_show(void *game, moment now)
{
	struct explore *explore = game;

	explore->view = layered_view_show(explore->shell, explore->shell->art, now);
}

static void explore_show_controls(void *game, moment now G_GNUC_UNUSED)
{
	struct explore *explore = game;
	const struct ui *ui = explore->shell->ui;
	const struct layered_art *art = explore->view.art;
	const struct settings *settings = art->activity->settings;
	bool has_targets = shell_targets(explore->shell)->count;
	struct banner_spec banner = {.icon = has_targets ? ICON_HAND : ICON_EXPLORE,
				     .words = banner_words(ui, art->activity, "explore-prompt"),
				     .aside = ui_text(ui, settings, "credit"),
				     .avoid = &art->targets,
				     .scene = art->area};

	if (!has_targets && !settings_has(settings, "text"))
		banner.words = ui_text(ui, settings, "title");
	if (!explore->begun)
		banner_show(&explore->banner, &explore->shell->stage, &banner);
}

static void explore_tell(void *game, int id, moment now)
{
	struct explore *explore = game;
	struct callout_spec callout = layered_view_callout(&explore->view, explore->shell->ui, id);

	callouts_show(explore->shell->callouts, &callout, now);
}

/* An object is lit for as long as its card is open. */
static void explore_update(void *game, moment now)
{
	struct explore *explore = game;

	for (int i = 0; i < explore->view.art->figure_count; i++)
		glows_set(explore->view.glows, i, callouts_are_about(explore->shell->callouts, i),
			  now);
}

static void explore_targets(void *game, struct target_list *targets)
{
	struct explore *explore = game;

	layered_scene_list(explore->view.scene, targets);
	for (int i = 0; i < targets->count && targets->count > 1; i++)
		targets->all[i].is_next =
			!callouts_are_about(explore->shell->callouts, targets->all[i].id);
}

static void choose(struct explore *explore, int id, moment now)
{
	struct shell *shell = explore->shell;
	const struct object *object = &shell->activity->objects[id];

	shell_pick(shell, object);
	shell_effect(shell, EFFECT_PRESS);
	shell_narrate(shell, object->settings);
	explore_tell(explore, id, now);
	if (!explore->begun && explore->banner.layer)
		layer_fade(shell->ui, explore->banner.layer, 0,
			   ui_timing(shell->ui, now, BANNER_FADE_MS, EASE_LINEAR));
	explore->begun = true;
	explore->narrated = id;
}

/* Keys have no empty place to tap, so selecting an object a second time closes its card. */
static void explore_select(void *game, const struct gesture *tap)
{
	struct explore *explore = game;
	struct shell *shell = explore->shell;

	if (tap->item == NO_ITEM) {
		shell_pick(shell, NULL);
		if (!tap->has_rested && callouts_close_nearest(shell->callouts, tap->at,
							       tap->time) == explore->narrated)
			shell_narrate(shell, NULL);
	} else if (tap->is_key && callouts_are_about(shell->callouts, tap->item)) {
		callouts_close(shell->callouts, tap->item, tap->time);
		shell_narrate(shell, NULL);
	} else {
		choose(explore, tap->item, tap->time);
	}
}

static const struct key keys[] = {REACH_KEY, MAP_KEY, {0}};
static const struct key object_keys[] = {MOTION_KEY, FPS_KEY,    THRESHOLD_KEY,
					 COLOUR_KEY, PLACE_KEYS, {0}};

const struct activity_type explore_type = {
	.kind = {.name = "explore",
		 .keys = keys,
		 .object_keys = object_keys,
		 .check = layered_art_check},
	.invitation = "explore",
	.icon = ICON_EXPLORE,
	.attract.step_ms = 1800,
	.load = layered_art_load,
	.unload = layered_art_unload,
	.review = layered_art_review,
	.size = sizeof(struct explore),
	.show = explore_show,
	.show_controls = explore_show_controls,
	.tell = explore_tell,
	.update = explore_update,
	.targets = explore_targets,
	.select = explore_select,
};
