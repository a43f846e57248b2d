#include "activities/explore/zoom.h"

#include "activities/explore/still.h"
#include "activities/layered/canvas.h"
#include "base/log.h"
#include "base/memory.h"

/* A picture that is held still for this long is sharpened without waiting for the fingers. */
enum { HELD_STILL_MS = 120 };

/* The flattened scene waits this long for another move. */
enum { STILL_KEPT_MS = 300 };

/* The layers' work, as layered_scene_work gives it, that a frame has time for on top of the
 * ground's: which is scaled in a zoom, and only copied in a pan. */
static const double most_work_zooming = 0.06, most_work_panning = 0.25;

/* The close-up of the figures that are seen, or of the rest. */
struct close_up_slot {
	struct zoomed_scene *zoomed;
	struct close_up *shown;
	struct rect asked_for;
	struct job *job;
};

struct zoomed_scene {
	struct shell *shell;
	const struct layered_art *art;
	const struct camera *camera;
	struct viewer *viewer;
	struct layered_scene *scene;
	struct scene_still *still; /* NULL if the ground is all that is seen */
	bool is_replaced;          /* by that, from then until the view rests */
	int first;                 /* of the pieces that the viewer does not draw */

	struct rect picture;
	moment moved, still_expires;
	bool owes_event, has_buttons;
	struct close_up_slot slots[2]; /* by whether they are of the unseen */
};

struct close_up_job {
	struct close_up_slot *slot;
	struct close_up *close_up;
};

static void show_close_up(struct close_up_slot *slot, struct close_up *close_up)
{
	struct zoomed_scene *zoomed = slot->zoomed;

	if (!close_up && !slot->shown)
		return;
	layered_scene_set_close_up(zoomed->scene, slot == &zoomed->slots[true], close_up);
	close_up_destroy(slot->shown);
	slot->shown = close_up;
}

/* Where it fails, the figures stay as the art has them. */
static void close_up_work(void *data)
{
	struct close_up_job *job = data;
	struct error error;

	if (close_up_draw(job->close_up, &error))
		return;
	if (!job_is_abandoned())
		log_line("%s", error.message);
	g_clear_pointer(&job->close_up, close_up_destroy);
}

static void close_up_done(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct close_up_job *job = data;

	if (cancelled) {
		close_up_destroy(job->close_up);
	} else {
		job->slot->job = NULL;
		show_close_up(job->slot, job->close_up);
	}
	free(job);
}

static void ask_for_close_up(struct zoomed_scene *zoomed, bool unseen)
{
	static const struct job_type type = {.work = close_up_work, .finish = close_up_done};
	struct close_up_slot *slot = &zoomed->slots[unseen];

	if (rect_equal(slot->asked_for, zoomed->picture))
		return;

	struct close_up *close_up =
		rect_width(zoomed->picture) > rect_width(zoomed->art->area)
			? close_up_plan(zoomed->art,
					zoomed->first + layered_scene_shows_film(zoomed->scene),
					unseen, zoomed->picture)
			: NULL;

	slot->asked_for = zoomed->picture;
	/* Nobody sees the old regions go, and two sets of them would take much memory. */
	if (!close_up || unseen)
		show_close_up(slot, NULL);
	if (!close_up)
		return;

	struct close_up_job *job = memory_create(1, sizeof *job);

	*job = (struct close_up_job){.slot = slot, .close_up = close_up};
	slot->job = jobs_submit(zoomed->shell->stage.jobs, &type, job);
}

static void cancel_jobs(struct zoomed_scene *zoomed)
{
	for (int i = 0; i < COUNT_OF(zoomed->slots); i++) {
		if (zoomed->slots[i].job)
			zoomed->slots[i].asked_for = (struct rect){0};
		g_clear_pointer(&zoomed->slots[i].job, job_cancel);
	}
}

static void follow_move(struct zoomed_scene *zoomed, struct rect picture)
{
	bool pans = size_equal(rect_size(picture), rect_size(zoomed->picture));
	double most = pans ? most_work_panning : most_work_zooming;

	if (zoomed->still && scene_still_is_ready(zoomed->still))
		zoomed->is_replaced |= scene_still_shows(zoomed->still) ||
				       layered_scene_work(zoomed->scene, picture) > most;
	layered_scene_follow(zoomed->scene, picture,
			     zoomed->is_replaced ? SCENE_REPLACED : SCENE_MOVING);
}

static void on_moved(void *data, struct rect picture, moment now)
{
	struct zoomed_scene *zoomed = data;

	if (rect_equal(picture, zoomed->picture))
		return;
	follow_move(zoomed, picture);
	zoomed->picture = picture;
	zoomed->moved = now;
	zoomed->owes_event = false;
	zoomed->shell->stage.picture = layered_art_keeps(zoomed->art, picture);
	cancel_jobs(zoomed);
}

static void on_rested(void *data, struct rect picture G_GNUC_UNUSED)
{
	((struct zoomed_scene *)data)->owes_event = true;
}

static bool is_still(const struct zoomed_scene *zoomed, moment now)
{
	if (camera_is_gliding(zoomed->camera))
		return false;
	return !camera_is_held(zoomed->camera) ||
	       ui_is_due(zoomed->shell->ui, zoomed->moved + millis(HELD_STILL_MS), now);
}

/* Two fingers may pinch, one may pan what is zoomed, and one in the bar may be on a button. */
static bool is_move_likely(const struct zoomed_scene *zoomed)
{
	const struct stage *stage = &zoomed->shell->stage;
	const struct gesture *fingers = stage->ui->gestures->by_id;
	int signs = 0;

	for (const struct gesture *one = fingers; one < fingers + MAX_CONTACTS; one++)
		if (one->is_down)
			signs +=
				1 + (!camera_is_whole(zoomed->camera) ||
				     (zoomed->has_buttons && !rect_contains(stage->room, one->at)));
	return signs > 1 || camera_is_gliding(zoomed->camera);
}

/* Returns whether it covers any of the scene. */
static bool follow_still(struct zoomed_scene *zoomed, bool rests, moment now)
{
	bool covers = rests ? scene_still_withdraw(zoomed->still) : zoomed->is_replaced;

	zoomed->is_replaced &= !rests;
	if (zoomed->is_replaced)
		scene_still_show(zoomed->still, zoomed->picture);
	if (is_move_likely(zoomed))
		zoomed->still_expires = now + millis(STILL_KEPT_MS);
	scene_still_keep(zoomed->still, !rests || covers || now < zoomed->still_expires);
	if (now < zoomed->still_expires)
		ui_wake_at(zoomed->shell->ui, zoomed->still_expires);
	return covers;
}

/* Regions are traced once all that shows is sharp, so as not to hold that up. */
static void step(void *data, moment now)
{
	struct zoomed_scene *zoomed = data;
	bool rests = is_still(zoomed, now);
	bool is_covered = zoomed->still && follow_still(zoomed, rests, now);

	if (!rests)
		return;
	if (is_covered || layered_scene_pace(zoomed->scene) != SCENE_AT_REST)
		ui_wake_at(zoomed->shell->ui, now);
	layered_scene_follow(zoomed->scene, zoomed->picture,
			     is_covered ? SCENE_MOVING : SCENE_AT_REST);
	ask_for_close_up(zoomed, false);
	if (!zoomed->owes_event || is_covered || zoomed->slots[false].job)
		return;
	zoomed->owes_event = false;
	view_event_send(zoomed->shell, zoomed->art->activity->name, zoomed->picture);
	ask_for_close_up(zoomed, true);
}

static void finish(void *data)
{
	struct zoomed_scene *zoomed = data;

	cancel_jobs(zoomed);
	for (int i = 0; i < COUNT_OF(zoomed->slots); i++)
		close_up_destroy(zoomed->slots[i].shown);
}

/* Whether the bottom layer is one still picture of the whole canvas, as it nearly always is. */
static bool has_plain_ground(const struct layered_art *art)
{
	const struct art_piece *ground = art->pieces;

	return !art->activity->film && ground->source && ground->frame_count == 1 &&
	       ground->source->opacity == 255 && !object_is_target(ground->figure->object) &&
	       ground->figure->motion == MOTION_STILL &&
	       !rect_is_empty(cutout_bounds(ground->frames)) &&
	       rect_equal(rect_at(ground->source->offset, ground->source->frames->info.size),
			  rect_of(art->activity->canvas));
}

static bool has_layers_from(const struct layered_art *art, int first)
{
	for (int i = first; i < art->piece_count; i++)
		if (!art->pieces[i].unseen)
			return true;
	return false;
}

/* Tiles would only take memory where they have no finer pixels, and the layers need a still anyway.
 */
static bool has_tiled_ground(const struct layered_art *art)
{
	return has_plain_ground(art) &&
	       (!has_layers_from(art, 1) ||
		has_finer_pixels(art->activity->canvas, rect_size(art->area)));
}

static void add_ground(const struct zoomed_scene *zoomed)
{
	const struct layered_art *art = zoomed->art;
	const struct art_piece *ground = art->pieces;

	viewer_add_picture(
		zoomed->viewer,
		&(struct tiled_picture_spec){
			.asset = ground->source->frames,
			.z = Z_GROUND,
			.start = ground->frames->image,
			.start_whole = rect_size(art->area),
			.start_offset = point_subtract(ground->frames->at, rect_origin(art->area))},
		(struct rect){0});
}

struct zoomed_scene *zoomed_scene_create(struct shell *shell, const struct zoom_spec *spec,
					 struct layered_view *view, moment now)
{
	const struct layered_art *art = shell->art;
	struct zoomed_scene *zoomed = stage_allocate(&shell->stage, 1, sizeof *zoomed);

	*zoomed = (struct zoomed_scene){.shell = shell,
					.art = art,
					.camera = spec->camera,
					.first = has_tiled_ground(art),
					.picture = art->area,
					.has_buttons = !rect_is_empty(spec->controls),
					.slots = {{.zoomed = zoomed}, {.zoomed = zoomed}}};
	zoomed->viewer = stage_add_viewer(&shell->stage,
					  &(struct viewer_spec){.camera = spec->camera,
								.picture = art->activity->canvas,
								.window = art->window,
								.fills = spec->fills,
								.lean.y = art->hangs_low,
								.z = Z_CARD,
								.controls = spec->controls,
								.moved = on_moved,
								.rested = on_rested,
								.data = zoomed});
	if (spec->first_look && spec->fills)
		camera_go_to(spec->camera,
			     (struct viewpoint){.centre = *spec->first_look,
						.zoom = camera_home(spec->camera).zoom},
			     0, now);
	if (zoomed->first)
		add_ground(zoomed);
	*view = layered_view_show_over(shell, art, zoomed->first, now);
	zoomed->scene = view->scene;
	if (has_layers_from(art, zoomed->first) && !shell->stage.attract &&
	    !shell->ui->is_offscreen)
		zoomed->still = scene_still_create(&shell->stage, art, view->scene);
	/* A view that can zoom may come to use all of its window. */
	shell->stage.picture = layered_art_keeps(art, art->area);
	on_moved(zoomed, camera_rect(spec->camera), now);
	layer_animate(shell->ui, stage_add_layer(&shell->stage, Z_GAME), step, zoomed, finish);
	return zoomed;
}

struct viewer *zoomed_scene_viewer(const struct zoomed_scene *zoomed)
{
	return zoomed->viewer;
}
