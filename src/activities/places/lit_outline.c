#include "activities/places/lit_outline.h"

#include "base/memory.h"

enum { FADE_IN_MS = 140, FADE_OUT_MS = 260, REST_MS = 40 };

/* Stretched beyond this either way, a line is a smear or a shimmer, so it waits to be redrawn. */
static const double most_stretch = 2.5;

struct lit_outline {
	const struct stage *stage;
	struct picture_points *outlines;
	int count;
	struct stroke_style style;

	struct layer *layer;
	GPtrArray *sprites;
	struct tween opacity;
	struct rect picture, drawn_for; /* the second is empty until the first job is done */
	moment moved;
	struct job *job;
};

struct stroke_job {
	struct lit_outline *owner;
	struct picture_points *outlines;
	int count;
	struct stroke_style style;
	struct rect picture, window;
	enum rotation rotation;
	struct stroke stroke;
};

struct lit_outline *lit_outline_create(const struct stage *stage, int z,
				       const struct picture_points *outlines, int count,
				       const struct stroke_style *style)
{
	struct lit_outline *outline = memory_create(1, sizeof *outline);

	*outline = (struct lit_outline){
		.stage = stage,
		.outlines = g_memdup2(outlines, (size_t)count * sizeof *outlines),
		.count = count,
		.style = *style,
		.layer = scene_add_layer(stage->scene, z),
		.sprites = g_ptr_array_new()};
	return outline;
}

void lit_outline_destroy(struct lit_outline *outline)
{
	if (!outline)
		return;
	job_cancel(outline->job);
	layer_destroy(outline->layer);
	g_ptr_array_unref(outline->sprites);
	g_free(outline->outlines);
	free(outline);
}

static void stroke_work(void *data)
{
	struct stroke_job *job = data;

	job->stroke = stroke_draw(job->outlines, job->count, job->picture, job->window, &job->style,
				  job->rotation);
}

static void show_stroke(struct lit_outline *outline, const struct stroke *stroke)
{
	layer_clear(outline->layer);
	g_ptr_array_set_size(outline->sprites, 0);
	for (int i = 0; i < stroke->count; i++) {
		struct sprite *sprite = layer_add_sprite(outline->layer, stroke->patches[i].image,
							 stroke->patches[i].at);

		g_ptr_array_add(outline->sprites, sprite);
	}
}

static void stroke_done(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct stroke_job *job = data;

	if (!cancelled) {
		job->owner->job = NULL;
		job->owner->drawn_for = job->picture;
		show_stroke(job->owner, &job->stroke);
	}
	stroke_finish(&job->stroke);
	g_free(job->outlines);
	free(job);
}

static void start_drawing(struct lit_outline *outline, struct rect window)
{
	static const struct job_type type = {.work = stroke_work, .finish = stroke_done};
	struct stroke_job *job = memory_create(1, sizeof *job);

	*job = (struct stroke_job){
		.owner = outline,
		.outlines = g_memdup2(outline->outlines,
				      (size_t)outline->count * sizeof *outline->outlines),
		.count = outline->count,
		.style = outline->style,
		.picture = outline->picture,
		.window = window,
		.rotation = scene_rotation(outline->stage->scene)};
	outline->job = jobs_submit_urgent(outline->stage->jobs, &type, job);
}

static bool is_overstretched(const struct lit_outline *outline)
{
	return rect_width(outline->picture) > most_stretch * rect_width(outline->drawn_for) ||
	       rect_width(outline->drawn_for) > most_stretch * rect_width(outline->picture);
}

static void stretch(const struct lit_outline *outline)
{
	for (guint i = 0; i < outline->sprites->len; i++) {
		struct sprite *sprite = outline->sprites->pdata[i];

		sprite_set_pose(sprite, pose_on_picture(sprite_position(sprite), outline->drawn_for,
							outline->picture));
	}
}

bool lit_outline_follow(struct lit_outline *outline, bool lit, struct rect picture,
			struct rect window, moment now)
{
	const struct ui *ui = outline->stage->ui;
	int opacity = lit && !rect_is_empty(outline->drawn_for) ? 255 : 0;

	if (!rect_equal(picture, outline->picture))
		outline->moved = now;
	outline->picture = picture;
	if (lit && !outline->job && !rect_equal(picture, outline->drawn_for) &&
	    (is_overstretched(outline) || ui_is_due(ui, outline->moved + millis(REST_MS), now)))
		start_drawing(outline, window);
	if ((int)outline->opacity.to != opacity)
		tween_to(&outline->opacity, opacity,
			 ui_timing(ui, now, lit ? FADE_IN_MS : FADE_OUT_MS, EASE_OUT));
	layer_set_clip(outline->layer, rect_intersect(window, picture));
	layer_set_opacity(outline->layer, (int)ui_follow(ui, &outline->opacity, now));
	layer_set_visible(outline->layer, !is_overstretched(outline));
	if (!is_overstretched(outline))
		stretch(outline);
	return lit || tween_is_moving(&outline->opacity, now);
}
