#include "activities/explore/view.h"

#include "activities/layered/picking.h"

enum { Z_MARKERS = Z_GAME + 10 };

static int pick(void *data, struct point at)
{
	struct explore_view *view = data;

	return marked_scene_pick(&(struct marked_scene){.art = view->layers.art,
							.scene = view->layers.scene,
							.markers = view->markers},
				 at);
}

/* Empty if it is out of sight. */
static struct rect subject_area(const struct explore_view *view, int id)
{
	const struct figure *figure = &view->layers.art->figures[id];
	struct rect area = layered_art_paints(view->layers.art, id)
				   ? layered_scene_locate(view->layers.scene, figure->shown.bounds)
				   : markers_area(view->markers, id);

	area = rect_intersect(area, view->layers.art->window);
	return rect_is_empty(area) ? (struct rect){0} : area;
}

struct callout_spec explore_view_callout(const struct explore_view *view, int id)
{
	const struct layered_art *art = view->layers.art;
	struct callout_spec callout = layered_view_callout(&view->layers, view->shell->ui, id);

	if (layered_art_paints(view->layers.art, id) && rect_equal(view->picture, art->area))
		return callout;
	callout.beside = subject_area(view, id);
	callout.subject = (struct footprint){0};
	return callout;
}

static void set_lit(const struct explore_view *view, int id, bool lit, moment now)
{
	glows_set(view->layers.glows, id, lit, now);
	markers_set_lit(view->markers, id, lit, now);
}

/* An object is lit for as long as its card is open. */
static void follow_cards(struct explore_view *view, moment now)
{
	const struct callouts *callouts = view->shell->callouts;

	for (int i = 0; i < view->lit_count; i++)
		if (!callouts_are_about(callouts, view->lit[i]))
			set_lit(view, view->lit[i], false, now);
	view->lit_count = callouts_list(callouts, view->lit);
	for (int i = 0; i < view->lit_count; i++)
		set_lit(view, view->lit[i], true, now);
}

/* Cards keep still to be read while the picture moves. Afterwards, one that has come to lie over
 * its subject steps aside. */
static void lead_cards(struct explore_view *view, bool has_moved, moment now)
{
	struct callouts *callouts = view->shell->callouts;
	bool comes_to_rest = !rect_equal(view->picture, view->rested_at) &&
			     !camera_is_held(view->camera) && !camera_is_gliding(view->camera);

	if (comes_to_rest) {
		view->rested_at = view->picture;
		callouts_avoid(callouts, rect_equal(view->picture, view->layers.art->area)
						 ? &view->layers.art->targets
						 : &(struct footprint){0});
	}
	for (int i = 0; i < view->lit_count && (has_moved || comes_to_rest); i++) {
		struct rect area = subject_area(view, view->lit[i]);

		callouts_follow(callouts, view->lit[i], area);
		if (comes_to_rest &&
		    callouts_overlap(callouts,
				     rect_at(rect_centre(area), size_square(!rect_is_empty(area)))))
			view->shell->type->tell(view->shell->game, view->lit[i], now);
	}
}

static void follow_camera(void *data, moment now)
{
	struct explore_view *view = data;
	const struct layered_art *art = view->layers.art;
	struct rect before = view->picture;

	view->picture = view->camera ? camera_rect(view->camera) : art->area;
	markers_follow(view->markers, view->picture, art->window, now);
	if (!rect_is_empty(before) && !size_equal(rect_size(before), rect_size(view->picture)))
		callouts_skip_fades(view->shell->callouts, now);
	if (view->camera)
		lead_cards(view, !rect_equal(before, view->picture), now);
}

static void step_lights(void *view, moment now)
{
	follow_cards(view, now);
}

void explore_view_show(struct explore_view *view, struct shell *shell, const struct zoom_spec *zoom,
		       moment now)
{
	const struct layered_art *art = shell->art;
	struct stage *stage = &shell->stage;

	*view = (struct explore_view){.shell = shell, .camera = zoom ? zoom->camera : NULL};
	/* First, so that the glows and markers act on it in the same frame. */
	layer_animate(shell->ui, stage_add_layer(stage, Z_GAME), step_lights, view, NULL);
	if (zoom)
		view->viewer =
			zoomed_scene_viewer(zoomed_scene_create(shell, zoom, &view->layers, now));
	else
		view->layers = layered_view_show(shell, art, now);
	view->markers = markers_create(stage, &art->places, Z_MARKERS);
	follow_camera(view, now);
	layer_animate(shell->ui, stage_add_layer(stage, Z_GAME), follow_camera, view, NULL);
	shell->picker = (struct picker){.pick = pick, .data = view};
}

void explore_view_list(const struct explore_view *view, struct target_list *targets)
{
	const struct layered_art *art = view->layers.art;
	int kept = targets->count;

	layered_scene_list(view->layers.scene, targets);
	/* One that has an outline as well as paint is listed with the markers. */
	for (int i = kept; i < targets->count; i++)
		if (!settings_has(art->figures[targets->all[i].id].object->settings, "outline"))
			targets->all[kept++] = targets->all[i];
	targets->count = kept;
	markers_list(view->markers, targets);
}
