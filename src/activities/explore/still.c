#include "activities/explore/still.h"

#include "base/budget.h"
#include "base/memory.h"
#include "media/scaler.h"
#include "scene/pose_cache.h"
#include "ui/layout.h"

/* Over the layers, and under the markers. */
enum { Z_STILL = Z_GROUND + 2 };

/* It is drawn so many rows at a time, as each layer is copied on its way there. */
enum { BAND_ROWS = 64 };

/* It is only ever seen on the move, so it has this share of the scene's width and height. */
enum { SIZE_PERCENT = 67 };

/* Painting the layers again all at once would take longer than a frame too. */
enum { WITHDRAWAL_FRAMES = 4 };

struct scene_still {
	const struct stage *stage;
	const struct layered_art *art;
	const struct layered_scene *scene;
	struct layer *layer;
	bool is_kept;
	struct job *job;
	struct sprite *sprite;
	struct rect drawn_for;
	int frames_left; /* before it is out of sight */
};

/* Holds its own references, because the art may be let go while it runs. */
struct flattening_job {
	struct scene_still *still;
	struct cutout *pieces;
	int piece_count;
	struct rect area;
	uint32_t background; /* clear, over a film that plays on */
	enum rotation rotation;
	struct image *image;
};

/* A band at a time, so that it is never held at full size. */
static void flatten(const struct flattening_job *job, struct scaler *scaler)
{
	struct bitmap rows = bitmap_create((struct size){rect_width(job->area), BAND_ROWS});

	for (int y = job->area.y0; y < job->area.y1 && !job_is_abandoned(); y += BAND_ROWS) {
		struct bitmap band = {
			.pixels = rows.pixels,
			.size = {rows.size.width, int_min(BAND_ROWS, job->area.y1 - y)}};

		bitmap_fill(&band, rect_of(band.size), job->background);
		for (int i = 0; i < job->piece_count; i++)
			cutout_draw(&job->pieces[i], &band, (struct point){job->area.x0, y});
		scaler_add_bitmap(scaler, &band);
	}
	bitmap_finish(&rows);
}

/* With no memory for it, the layers move as they are. */
static void still_work(void *data)
{
	struct flattening_job *job = data;
	struct size size = {divide_up(rect_width(job->area) * SIZE_PERCENT, 100),
			    divide_up(rect_height(job->area) * SIZE_PERCENT, 100)};
	int64_t bytes = bitmap_bytes(size) * (job->rotation == ROTATE_0 ? 1 : 2);

	if (!budget_claim(bytes, &(struct error){0}))
		return;

	struct scaler *scaler =
		scaler_create(&(struct scaler_source){.size = rect_size(job->area),
						      .reduction = 1,
						      .has_alpha = !job->background},
			      &(struct picture_request){.size = size});

	flatten(job, scaler);
	if (!job_is_abandoned()) {
		struct picture flat = scaler_take(scaler);

		job->image = image_create(&flat.bitmap, job->rotation);
	}
	scaler_destroy(scaler);
	budget_release(bytes);
}

static void still_done(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct flattening_job *job = data;
	struct scene_still *still = job->still;

	if (!cancelled)
		still->job = NULL;
	if (!cancelled && job->image) {
		still->sprite = layer_add_sprite(still->layer, job->image, (struct point){0});
		still->drawn_for = rect_of(image_size(job->image));
		sprite_set_hard_edges(still->sprite, true);
		sprite_set_visible(still->sprite, false);
	}
	for (int i = 0; i < job->piece_count; i++)
		cutout_finish(&job->pieces[i]);
	image_release(job->image);
	free(job->pieces);
	free(job);
}

static void start_drawing(struct scene_still *still)
{
	static const struct job_type type = {.work = still_work, .finish = still_done};
	const struct layered_art *art = still->art;
	struct flattening_job *job = memory_create(1, sizeof *job);
	bool is_over_film = layered_scene_shows_film(still->scene);

	*job = (struct flattening_job){
		.still = still,
		.pieces = memory_create((size_t)art->piece_count, sizeof *job->pieces),
		.area = art->area,
		.background = is_over_film ? 0 : still->stage->ui->theme.background,
		.rotation = art->screen.rotation};
	for (const struct art_piece *piece = art->pieces + is_over_film;
	     piece < art->pieces + art->piece_count; piece++) {
		struct figure_pose pose =
			layered_scene_pose(still->scene, piece->figure->object->index);
		const struct cutout *cutout = &piece->frames[pose.frame % piece->frame_count];

		if (!piece->unseen)
			job->pieces[job->piece_count++] =
				(struct cutout){.image = image_retain(cutout->image),
						.at = point_add(cutout->at, pose.shift)};
	}
	still->job = jobs_submit_urgent(still->stage->jobs, &type, job);
}

void scene_still_keep(struct scene_still *still, bool keeps)
{
	if (keeps == still->is_kept)
		return;
	still->is_kept = keeps;
	g_clear_pointer(&still->job, job_cancel);
	g_clear_pointer(&still->sprite, sprite_destroy);
	still->frames_left = 0;
	if (keeps)
		start_drawing(still);
}

static void finish(void *still)
{
	scene_still_keep(still, false);
}

struct scene_still *scene_still_create(struct stage *stage, const struct layered_art *art,
				       const struct layered_scene *scene)
{
	struct scene_still *still = stage_allocate(stage, 1, sizeof *still);

	*still = (struct scene_still){.stage = stage,
				      .art = art,
				      .scene = scene,
				      .layer = stage_add_layer(stage, Z_STILL)};
	layer_forgo_pose_caches(still->layer);
	return stage_own(stage, still, finish);
}

bool scene_still_is_ready(const struct scene_still *still)
{
	return still->sprite;
}

bool scene_still_shows(const struct scene_still *still)
{
	return still->frames_left;
}

void scene_still_show(struct scene_still *still, struct rect picture)
{
	struct pose pose = pose_on_picture((struct point){0}, still->drawn_for, picture);

	pose.is_draft = true;
	sprite_set_pose(still->sprite, pose);
	sprite_set_visible(still->sprite, true);
	layer_set_clip(still->layer, still->art->window);
	still->frames_left = WITHDRAWAL_FRAMES + 1;
}

bool scene_still_withdraw(struct scene_still *still)
{
	struct rect clip = still->art->window;

	if (!still->frames_left)
		return false;
	still->frames_left--;
	clip.y0 = clip.y1 - rect_height(clip) * still->frames_left / WITHDRAWAL_FRAMES;
	layer_set_clip(still->layer, clip);
	sprite_set_visible(still->sprite, still->frames_left);
	return still->frames_left;
}
