#include "activities/layered/glows.h"

#include "base/budget.h"
#include "base/memory.h"
#include "ui/halo.h"

enum { FADE_IN_MS = 140, FADE_OUT_MS = 260 };

/* Through whatever hides a part of the figure, its outline shows this strongly. */
enum { HIDDEN_OPACITY = 80 };

/* Stretched beyond this, a halo is a smear, so it waits to be redrawn. */
enum { MOST_STRETCH = 3 };

struct halo {
	struct cutout cutout;
	struct rect drawn_for; /* as in a figure_zoom */
};

struct glow {
	const struct figure *figure;
	bool lit;
	struct tween opacity;
	struct figure_sprite near, through;
	struct halo *halos;       /* one for each frame, empty until it is drawn */
	const struct halo *shown; /* the last that was ready */
	struct job *job;
};

struct glows {
	const struct stage *stage;
	struct layered_scene *scene;
	const struct layered_art *art;
	struct glow **by_figure; /* NULL for those that are dark */
};

/* Holds its own references, because the art may be let go while it runs. */
struct halo_job {
	struct glow *glow;
	int frame;
	struct cutout *pieces;
	int piece_count, threshold;
	struct rect area;
	struct halo_style style;
	enum rotation rotation;
	struct halo halo;
};

static struct bitmap draw_halo(const struct halo_job *job)
{
	struct bitmap shape = bitmap_create(rect_size(job->area));

	for (int i = 0; i < job->piece_count; i++)
		cutout_draw(&job->pieces[i], &shape, rect_origin(job->area));
	halo_replace(&shape, job->threshold, &job->style);
	return shape;
}

/* A figure goes without its glow where there is no memory for one. */
static void halo_work(void *data)
{
	struct halo_job *job = data;
	int64_t bytes = halo_working_bytes(job->area);
	bool fits = budget_claim(bytes, &(struct error){0});
	struct bitmap halo = fits ? draw_halo(job) : (struct bitmap){0};

	job->halo.cutout = cutout_create(&halo, rect_origin(job->area), job->rotation);
	image_prepare_for_poses(job->halo.cutout.image);
	if (fits)
		budget_release(bytes);
}

static void halo_finish(void *data, bool cancelled, moment now)
{
	struct halo_job *job = data;

	(void)now;
	if (cancelled) {
		cutout_finish(&job->halo.cutout);
	} else {
		cutout_finish(&job->glow->halos[job->frame].cutout);
		job->glow->halos[job->frame] = job->halo;
		job->glow->job = NULL;
	}
	for (int i = 0; i < job->piece_count; i++)
		cutout_finish(&job->pieces[i]);
	free(job->pieces);
	free(job);
}

static void start_halo(const struct glows *glows, struct glow *glow, int frame)
{
	static const struct job_type type = {.work = halo_work, .finish = halo_finish};
	const struct layered_art *art = glows->art;
	int index = glow->figure->object->index;
	const struct close_up *close_up = layered_scene_close_up(glows->scene, index);
	struct halo_job *job = memory_create(1, sizeof *job);

	job->glow = glow;
	job->frame = frame;
	job->style = halo_glow_style(&art->screen, &glows->stage->ui->theme);
	job->halo.drawn_for = layered_scene_zoom(glows->scene, index).drawn_for;
	job->rotation = art->screen.rotation;
	job->pieces = memory_create((size_t)art->piece_count, sizeof *job->pieces);
	for (int i = 0; i < art->piece_count; i++) {
		const struct art_piece *piece = &art->pieces[i];

		if (piece->figure != glow->figure)
			continue;

		const struct cutout *cutout =
			&(close_up ? close_up->pieces[i].frames
				   : piece->frames)[frame % piece->frame_count];

		job->area = rect_union(job->area, cutout_bounds(cutout));
		job->pieces[job->piece_count++] =
			(struct cutout){.image = image_retain(cutout->image), .at = cutout->at};
		job->threshold = piece->threshold;
	}
	job->area = rect_inset(job->area, -job->style.spread);
	/* Where a close-up cuts the figure off, it has no edge to light. */
	if (close_up)
		job->area = rect_intersect(job->area, close_up->covers);
	if (rect_is_empty(job->area))
		job->area = (struct rect){0};
	glow->job = jobs_submit_urgent(glows->stage->jobs, &type, job);
}

static struct glow *glow_create(struct glows *glows, const struct figure *figure)
{
	struct glow *glow = memory_create(1, sizeof *glow);

	glow->figure = figure;
	glow->halos = memory_create((size_t)figure->frame_count, sizeof *glow->halos);
	layered_scene_attach(glows->scene, figure, false, &glow->near);
	layered_scene_attach(glows->scene, figure, true, &glow->through);
	return glow;
}

static void glow_destroy(struct glow *glow)
{
	job_cancel(glow->job);
	figure_sprite_finish(&glow->near);
	figure_sprite_finish(&glow->through);
	for (int i = 0; i < glow->figure->frame_count; i++)
		cutout_finish(&glow->halos[i].cutout);
	free(glow->halos);
	free(glow);
}

static void glow_fade(const struct glows *glows, struct glow *glow, moment now)
{
	tween_to(&glow->opacity, glow->lit ? 255 : 0,
		 ui_timing(glows->stage->ui, now, glow->lit ? FADE_IN_MS : FADE_OUT_MS, EASE_OUT));
}

void glows_set(struct glows *glows, int index, bool lit, moment now)
{
	struct glow **glow = &glows->by_figure[index];

	if (lit && !*glow && glows->art->figures[index].frame_count)
		*glow = glow_create(glows, &glows->art->figures[index]);
	if (!*glow || (*glow)->lit == lit)
		return;
	(*glow)->lit = lit;
	if ((*glow)->shown)
		glow_fade(glows, *glow, now);
}

/* While the picture moves, a frame has no time for the fainter of the two. */
static void glow_show(const struct glows *glows, struct glow *glow, moment now)
{
	int index = glow->figure->object->index;
	struct figure_pose pose = layered_scene_pose(glows->scene, index);
	struct figure_zoom zoom = layered_scene_zoom(glows->scene, index);
	bool is_moving = layered_scene_pace(glows->scene) != SCENE_AT_REST;
	int opacity = (int)ui_follow(glows->stage->ui, &glow->opacity, now);
	const struct cutout *cutout = glow->shown ? &glow->shown->cutout : NULL;

	if (glow->shown && (is_moving || !rect_equal(zoom.drawn_for, glow->shown->drawn_for))) {
		zoom.drawn_for = glow->shown->drawn_for;
		if (rect_width(zoom.picture) > MOST_STRETCH * rect_width(zoom.drawn_for) ||
		    rect_width(zoom.drawn_for) > MOST_STRETCH * rect_width(zoom.picture))
			cutout = NULL;
	}
	if (layered_scene_pace(glows->scene) == SCENE_REPLACED)
		cutout = NULL;
	figure_sprite_show(&glow->near, cutout, pose, zoom);
	figure_sprite_show(&glow->through, is_moving ? NULL : cutout, pose, zoom);
	figure_sprite_set_opacity(&glow->near, opacity);
	figure_sprite_set_opacity(&glow->through, opacity * HIDDEN_OPACITY / 255);
}

static void glow_follow(const struct glows *glows, struct glow *glow, moment now)
{
	int index = glow->figure->object->index;
	int frame = layered_scene_pose(glows->scene, index).frame;
	const struct halo *halo = &glow->halos[frame];

	/* A slow board may never catch up with the frame that is showing, so any will do at first.
	 */
	for (int i = 0; !glow->shown && i < glow->figure->frame_count; i++) {
		if (glow->halos[i].cutout.image) {
			glow->shown = &glow->halos[i];
			glow_fade(glows, glow, now);
		}
	}
	if (halo->cutout.image)
		glow->shown = halo;
	if (!glow->job && layered_scene_pace(glows->scene) == SCENE_AT_REST &&
	    !rect_equal(halo->drawn_for, layered_scene_zoom(glows->scene, index).drawn_for))
		start_halo(glows, glow, frame);
	glow_show(glows, glow, now);
}

static void glows_step(void *data, moment now)
{
	struct glows *glows = data;

	for (int i = 0; i < glows->art->figure_count; i++) {
		struct glow *glow = glows->by_figure[i];

		if (glow && (glow->lit || tween_is_moving(&glow->opacity, now)))
			glow_follow(glows, glow, now);
		else
			g_clear_pointer(&glows->by_figure[i], glow_destroy);
	}
}

static void glows_finish(void *data)
{
	struct glows *glows = data;

	for (int i = 0; i < glows->art->figure_count; i++)
		g_clear_pointer(&glows->by_figure[i], glow_destroy);
}

/* Its sprites lie among the scene's, so the layer that it moves by stays empty. */
struct glows *glows_create(struct stage *stage, struct layered_scene *scene,
			   const struct layered_art *art)
{
	struct glows *glows = stage_allocate(stage, 1, sizeof *glows);

	*glows = (struct glows){.stage = stage, .scene = scene, .art = art};
	glows->by_figure = stage_allocate(stage, art->figure_count, sizeof(struct glow *));
	layer_animate(stage->ui, stage_add_layer(stage, Z_GAME), glows_step, glows, glows_finish);
	return glows;
}
