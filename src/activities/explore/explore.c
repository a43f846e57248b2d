/* Explore: touch an object or a place, and it lights up while a card tells of it. */
#include "activities/explore/controls.h"
#include "activities/explore/steering.h"
#include "activities/explore/tour.h"
#include "activities/explore/view.h"
#include "activities/layered/canvas.h"
#include "ui/banner.h"
#include "ui/wall_label.h"

enum { BANNER_FADE_MS = 300, TOUR_MS = 700 };

struct explore {
	struct shell *shell;
	bool begun;                           /* the prompt has been followed */
	bool is_narrating;                    /* of the chosen object */
	const struct object *chosen, *toured; /* the latest of each, or NULL */
	struct camera camera;

	struct explore_view view;
	struct steering steering;
	struct controls_layout controls;
	struct place_list stops; /* of the tour */
	struct tour_controls tour_controls;
	struct banner banner;
};

static const struct layered_art *art_of(const struct explore *explore)
{
	return explore->shell->art;
}

static bool fills_window(const struct explore *explore)
{
	return settings_flag(explore->shell->activity->settings, "fill") &&
	       !rect_equal(art_of(explore)->area, art_of(explore)->window);
}

/* Any scene can be pinched, but only one with more to show has buttons, a prompt and a double tap.
 */
static bool invites_zoom(const struct explore *explore)
{
	const struct layered_art *art = art_of(explore);

	return art_of(explore)->zooms &&
	       (has_finer_pixels(art->activity->canvas, rect_size(art->area)) ||
		fills_window(explore));
}

/* The tour is of the places. Where part of the scene is always out of view, it takes in the painted
 * objects too, so that keys can reach them. */
static struct place_list list_stops(const struct explore *explore)
{
	const struct layered_art *art = art_of(explore);
	struct place_list stops = {.all = stage_allocate(&explore->shell->stage, art->places.count,
							 sizeof *stops.all)};

	for (int i = 0; i < art->places.count; i++)
		if (!art->places.all[i].is_unmarked || fills_window(explore))
			stops.all[stops.count++] = art->places.all[i];
	return stops;
}

static void explore_show(void *game, moment now)
{
	struct explore *explore = game;
	struct shell *shell = explore->shell;
	const struct picture_place *featured =
		shell->featured ? place_list_find(&art_of(explore)->places, shell->featured->index)
				: NULL;

	explore->stops = list_stops(explore);
	explore->tour_controls = (struct tour_controls){0};
	if (!shell->stage.attract)
		explore->controls = controls_lay_out(
			&shell->stage,
			invites_zoom(explore) || (art_of(explore)->zooms && explore->stops.count),
			explore->stops.count);

	struct zoom_spec zoom = {.camera = &explore->camera,
				 .fills = fills_window(explore),
				 .first_look = featured && !explore->begun ? &featured->at : NULL,
				 .controls = explore->controls.zoom};

	explore_view_show(&explore->view, shell,
			  art_of(explore)->zooms || zoom.fills ? &zoom : NULL, now);
	explore->steering = (struct steering){.ui = shell->ui,
					      .viewer = explore->view.viewer,
					      .camera = &explore->camera,
					      .only_pans = !art_of(explore)->zooms};
}

/* The art knows where things lie only while all of it shows. */
static const struct footprint *things_to_spare(const struct explore *explore)
{
	return fills_window(explore) ? NULL : &art_of(explore)->targets;
}

static const char *prompt_label(const struct explore *explore)
{
	const struct place_list *places = &art_of(explore)->places;

	for (int i = 0; i < places->count; i++)
		if (places->all[i].is_unmarked)
			return "explore-prompt";
	return places->count ? "places-prompt" : invites_zoom(explore) ? "zoom-prompt" : NULL;
}

static void show_prompt(struct explore *explore)
{
	struct shell *shell = explore->shell;
	const struct layered_art *art = art_of(explore);
	const char *label = prompt_label(explore);
	struct banner_spec banner = {
		.icon = art->places.count ? ICON_HAND : ICON_ZOOM_IN,
		.words = label ? banner_words(shell->ui, art->activity, label)
			       : ui_text(shell->ui, art->activity->settings, "text"),
		.avoid = things_to_spare(explore)};

	if (!label)
		banner.icon = ICON_EXPLORE;
	if (banner.words && !explore->begun)
		banner_show(&explore->banner, &shell->stage, &banner);
}

/* With nothing to touch, the curator's words are all that there is to read, so they stay unless
 * they are in the way. */
static void begin(struct explore *explore, moment now)
{
	const struct layered_art *art = art_of(explore);
	const struct ui *ui = explore->shell->ui;

	if (explore->begun ||
	    (!art->places.count && settings_has(art->activity->settings, "text") &&
	     !rect_encloses(art->window, explore->shell->stage.room)))
		return;
	explore->begun = true;
	if (!explore->banner.layer)
		return;
	layer_fade(ui, explore->banner.layer, 0, ui_timing(ui, now, BANNER_FADE_MS, EASE_LINEAR));
	if (banner_overlaps(&explore->banner, explore->shell->stage.bar))
		wall_label_rehang(&explore->shell->stage);
}

static void show_stop(struct explore *explore)
{
	const struct picture_place *stop =
		explore->toured ? place_list_find(&explore->stops, explore->toured->index) : NULL;

	tour_controls_count(&explore->tour_controls,
			    stop ? (int)(stop - explore->stops.all) + 1 : 0, explore->stops.count);
}

static void choose(struct explore *explore, const struct callout_spec *callout, moment now)
{
	struct shell *shell = explore->shell;

	explore->chosen = &shell->activity->objects[callout->id];
	explore->is_narrating = true;
	if (place_list_find(&explore->stops, callout->id)) {
		explore->toured = explore->chosen;
		show_stop(explore);
	}
	shell_pick(shell, explore->chosen);
	shell_effect(shell, EFFECT_PRESS);
	shell_narrate(shell, explore->chosen->settings);
	begin(explore, now);
	callouts_show(shell->callouts, callout, now);
}

/* The card is placed for where the view will end. */
static void fly_to(struct explore *explore, const struct picture_place *place,
		   struct callout_spec *callout, moment now)
{
	struct shell *shell = explore->shell;
	struct rect window = art_of(explore)->window;
	struct viewpoint view = {.centre = place->at, .zoom = camera_home(&explore->camera).zoom};

	if (art_of(explore)->zooms)
		view = tour_viewpoint(&shell->stage, &explore->camera, window, place);
	camera_go_to(&explore->camera, view, TOUR_MS, now);

	struct rect picture = camera_rect_at(&explore->camera, camera_goal(&explore->camera));
	struct rect bounds = place_bounds(place, picture);

	shell->stage.picture = layered_art_keeps(art_of(explore), picture);
	callout->beside = rect_intersect(
		rect_union(bounds, rect_centred(size_square(shell->ui->metrics.control), bounds)),
		window);
	callout->subject = (struct footprint){0};
	callouts_avoid(shell->callouts, &(struct footprint){0});
}

/* It goes on from a place that was touched. A view that moves leaves every card behind. */
static void step_tour(void *game, int by, moment now)
{
	struct explore *explore = game;
	struct shell *shell = explore->shell;
	const struct picture_place *place = place_list_step(
		&explore->stops, explore->toured ? explore->toured->index : NO_ITEM, by);
	struct callout_spec callout = explore_view_callout(&explore->view, place->object->index);

	if (explore->view.viewer || explore->toured)
		callouts_close(shell->callouts,
			       explore->view.viewer ? ANY_ITEM : explore->toured->index, now);
	if (explore->view.viewer)
		fly_to(explore, place, &callout, now);
	choose(explore, &callout, now);
}

/* A playful scene zooms out over its margins, where a label next to it would be left in the middle
 * of the view. So one that offers zooming has its label at the screen's edge. */
static void show_label(struct explore *explore)
{
	struct stage *stage = &explore->shell->stage;
	struct rect picture = stage->picture;
	int edge = stage->ui->metrics.large_control;

	if (!rect_is_empty(explore->controls.zoom) && !stage->ui->theme.is_plain) {
		stage->picture.y0 = int_min(picture.y0, stage->room.y0 + edge);
		stage->picture.y1 = int_max(picture.y1, stage->room.y1 - edge);
	}
	wall_label_show(stage, explore->shell->activity, things_to_spare(explore));
	stage->picture = picture;
}

static void explore_show_controls(void *game, moment now G_GNUC_UNUSED)
{
	struct explore *explore = game;
	struct stage *stage = &explore->shell->stage;

	panel_claim(stage_add_panel(stage, Z_CARD), explore->controls.zoom);
	if (explore->stops.count)
		explore->tour_controls =
			tour_controls_show(stage, explore->controls.tour, step_tour, explore);
	show_stop(explore);
	show_prompt(explore);
	show_label(explore);
}

static void explore_tell(void *game, int id, moment now)
{
	struct explore *explore = game;
	struct callout_spec callout = explore_view_callout(&explore->view, id);

	callouts_show(explore->shell->callouts, &callout, now);
}

/* A recording stops when its card is closed, however that came about. */
static void explore_update(void *game, moment now)
{
	struct explore *explore = game;
	struct shell *shell = explore->shell;

	if (explore->is_narrating && !callouts_are_about(shell->callouts, explore->chosen->index)) {
		explore->is_narrating = false;
		shell_narrate(shell, NULL);
	}
	if (!explore->view.viewer)
		return;
	steering_update(&explore->steering, now);
	if (!rect_equal(camera_rect(&explore->camera),
			camera_rect_at(&explore->camera, camera_home(&explore->camera))))
		begin(explore, now);
}

static void explore_targets(void *game, struct target_list *targets)
{
	struct explore *explore = game;

	explore_view_list(&explore->view, targets);
	for (int i = 0; i < targets->count && targets->count > 1; i++)
		targets->all[i].is_next =
			!callouts_are_about(explore->shell->callouts, targets->all[i].id);
}

/* Keys have no empty place to tap, so selecting an object a second time closes its card. */
static void explore_select(void *game, const struct gesture *tap)
{
	struct explore *explore = game;
	struct shell *shell = explore->shell;

	if (tap->item == NO_ITEM) {
		shell_pick(shell, NULL);
		if (!tap->has_rested && callouts_miss(shell->callouts, tap) == NO_ITEM)
			markers_reveal(explore->view.markers, tap->time);
	} else if (tap->is_key && callouts_are_about(shell->callouts, tap->item)) {
		callouts_close(shell->callouts, tap->item, tap->time);
	} else {
		struct callout_spec callout = explore_view_callout(&explore->view, tap->item);

		choose(explore, &callout, tap->time);
	}
}

static enum landing landing_on(const struct explore *explore, int item)
{
	const struct layered_art *art = art_of(explore);

	if (item != NO_ITEM && !figure_is_unseen(art, &art->figures[item]))
		return LANDED_ON_THING;
	return invites_zoom(explore) || camera_can_zoom(&explore->camera, -1) ? LANDED_ON_DETAIL
									      : LANDED_ON_GROUND;
}

static void explore_touch(void *game, struct gesture *gesture)
{
	struct explore *explore = game;
	bool lands = gesture->kind == GESTURE_PRESS;

	if (lands)
		shell_select_on_lifting(explore->shell, gesture);
	if (lands && explore->view.viewer)
		gesture->origin = rect_contains(art_of(explore)->window, gesture->at)
					  ? (int)landing_on(explore, gesture->item)
					  : LANDED_OUTSIDE;
	if ((!explore->view.viewer || !steering_touch(&explore->steering, gesture)) && !lands)
		shell_select_on_lifting(explore->shell, gesture);
}

static bool explore_press(void *game, enum press key, moment now)
{
	struct explore *explore = game;

	return explore->view.viewer && viewer_press(explore->view.viewer, key, now);
}

static void explore_locate(void *game, struct whereabouts *where)
{
	struct explore *explore = game;

	where->camera = explore->view.viewer && art_of(explore)->zooms ? &explore->camera : NULL;
}

static void *explore_load(const struct art_request *request, struct error *error)
{
	return layered_art_load_in(
		request,
		&(struct layered_options){
			.hanging = hanging_of(request),
			.places = PLACES_MARKED,
			.zooms = settings_flag(request->activity->settings, "zoom")},
		error);
}

static void explore_describe(void *game, struct description *description)
{
	struct explore *explore = game;

	if (!explore->begun && !settings_has(explore->shell->activity->settings, "text"))
		description_add_label(description, prompt_label(explore));
}

/* clang-format off */
static const struct key keys[] = {
	REACH_KEY,
	MAP_KEY,
	{.name = "zoom", .kind = VALUE_FLAG, .default_value = "yes",
	 .help = "Let visitors enlarge the scene"},
	{.name = "fill", .kind = VALUE_FLAG, .default_value = "no",
	 .help = "Fill a screen of another shape, and let visitors slide to the rest"},
	MARKERS_KEY,
	{0},
};
/* clang-format on */

static const struct key object_keys[] = {MOTION_KEY, FPS_KEY, THRESHOLD_KEY, COLOUR_KEY, PLACE_KEYS,
					 FILM_KEY,   {0}};

const struct activity_type explore_type = {
	.kind = {.name = "explore",
		 .keys = keys,
		 .object_keys = object_keys,
		 .films = FILMS_BENEATH,
		 .is_zoomable = true,
		 .check = layered_art_check},
	.invitation = "explore",
	.icon = ICON_EXPLORE,
	.attract.step_ms = 1800,
	.load = explore_load,
	.unload = layered_art_unload,
	.review = layered_art_review,
	.size = sizeof(struct explore),
	.show = explore_show,
	.show_controls = explore_show_controls,
	.tell = explore_tell,
	.update = explore_update,
	.targets = explore_targets,
	.select = explore_select,
	.touch = explore_touch,
	.press = explore_press,
	.locate = explore_locate,
	.describe = explore_describe,
};
