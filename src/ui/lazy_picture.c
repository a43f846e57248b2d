#include "ui/lazy_picture.h"

#include "base/log.h"
#include "ui/cutout.h"

enum { FADE_MS = 150 };

struct picture_job {
	struct lazy_picture *picture;
	struct lazy_picture_spec spec; /* holds a reference to the mount */
	enum rotation rotation;
	struct image *image;
};

/* A cut-out that proves to be small on its canvas is read again, larger, so that it stays sharp. */
static bool load_fitted(const struct asset *asset, struct size room, struct bitmap *bitmap,
			struct error *error)
{
	struct picture_request request = {.size = size_fit(asset->info.size, room),
					  .trim = asset->info.has_alpha};
	struct picture picture;

	if (!asset_load(asset, &request, &picture, error))
		return false;
	*bitmap = picture.bitmap;
	if (size_equal(bitmap->size, request.size) || rect_is_empty(rect_of(bitmap->size)))
		return true;

	double growth = fmin((double)size_fit(bitmap->size, room).width / bitmap->size.width,
			     (double)asset->info.size.width / request.size.width);

	if (growth > 1) {
		request.size = (struct size){(int)lround(request.size.width * growth),
					     (int)lround(request.size.height * growth)};
		bitmap_finish(&picture.bitmap);
		if (!asset_load(asset, &request, &picture, error))
			return false;
	}
	*bitmap = bitmap_fit(&picture.bitmap, room);
	bitmap_finish(&picture.bitmap);
	return true;
}

static void put_on_mount(struct bitmap *bitmap, const struct image *mount)
{
	struct rect whole = rect_of(image_size(mount));
	struct bitmap mounted = image_copy(mount, whole);

	bitmap_draw(&mounted, bitmap, rect_origin(rect_centred(bitmap->size, whole)), 255);
	bitmap_finish(bitmap);
	*bitmap = mounted;
}

static void picture_work(void *data)
{
	struct picture_job *job = data;
	const struct lazy_picture_spec *spec = &job->spec;
	struct bitmap bitmap;
	struct error error;

	if (!load_fitted(spec->asset, spec->room, &bitmap, &error)) {
		if (!job_is_abandoned())
			log_line("%s", error.message);
		return;
	}
	if (spec->radius && !spec->asset->info.has_alpha)
		shape_round_corners(&bitmap, spec->radius);
	if (spec->mount)
		put_on_mount(&bitmap, spec->mount);
	job->image = image_create(&bitmap, job->rotation);
	image_prepare_for_poses(job->image);
}

static void fade_in(const struct lazy_picture *picture, const struct lazy_picture_spec *spec,
		    moment now)
{
	struct sprite *sprite = layer_add_sprite(spec->layer, picture->image, spec->centre);

	sprite_centre(sprite, spec->centre);
	sprite_set_opacity(sprite, 0);
	sprite_fade(picture->ui, sprite, 255, ui_timing(picture->ui, now, FADE_MS, EASE_OUT));
}

static void picture_finish(void *data, bool cancelled, moment now)
{
	struct picture_job *job = data;
	struct lazy_picture *picture = job->picture;

	if (!cancelled) {
		picture->job = NULL;
		picture->image = g_steal_pointer(&job->image);
		if (picture->image && job->spec.layer)
			fade_in(picture, &job->spec, now);
	}
	image_release(job->image);
	image_release(job->spec.mount);
	g_free(job);
}

static void lazy_picture_finish(void *data)
{
	struct lazy_picture *picture = data;

	job_cancel(picture->job);
	image_release(picture->image);
}

struct lazy_picture *lazy_picture_load(struct stage *stage, const struct lazy_picture_spec *spec)
{
	static const struct job_type type = {.work = picture_work, .finish = picture_finish};
	struct lazy_picture *picture = stage_allocate(stage, 1, sizeof *picture);
	struct picture_job job = {
		.picture = picture, .spec = *spec, .rotation = stage->ui->screen.rotation};

	if (stage->ui->is_offscreen || rect_is_empty(rect_of(spec->room)))
		return picture;
	if (spec->mount)
		image_retain(spec->mount);
	picture->ui = stage->ui;
	picture->job = jobs_submit_urgent(stage->jobs, &type, g_memdup2(&job, sizeof job));
	return stage_own(stage, picture, lazy_picture_finish);
}
