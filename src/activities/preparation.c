#include "activities/preparation.h"

#include "activities/activity.h"
#include "exhibit/zoomable.h"

static void add_pyramids(GArray *steps, const GPtrArray *assets, enum pyramid_need need)
{
	for (guint i = 0; i < assets->len; i++) {
		struct preparation_step step = {.asset = assets->pdata[i]};

		if (step.asset->pyramid_need == need)
			g_array_append_val(steps, step);
	}
}

static void add_thumbnails(GArray *steps, const struct activity *activity)
{
	struct preparation_step step = {.thumbnail_size =
						activity_type_of(activity)->thumbnail_size};

	for (int i = 0; step.thumbnail_size && i < activity->piece_count; i++) {
		step.asset = activity->pieces[i].frames;
		g_array_append_val(steps, step);
	}
}

GArray *preparation_steps(const struct exhibit *exhibit)
{
	g_autoptr(GPtrArray) zoomables = zoomable_list(exhibit);
	GArray *steps = g_array_new(false, false, sizeof(struct preparation_step));

	add_pyramids(steps, zoomables, PYRAMID_TO_SHOW);
	for (int i = 0; i < exhibit->activity_count; i++)
		add_thumbnails(steps, &exhibit->activities[i]);
	add_pyramids(steps, zoomables, PYRAMID_TO_ZOOM);
	return steps;
}

/* Decoders shrink a picture as they read it, so a thumbnail is quicker than a pyramid. */
int64_t preparation_cost(const struct preparation_step *step)
{
	int64_t pixels = rect_area(rect_of(step->asset->info.size));

	if (!step->thumbnail_size)
		return pixels;
	return step->asset->pyramid_need == PYRAMID_TO_SHOW ? 0 : pixels / 3;
}

static bool make_pyramid(const struct asset *asset, const struct preparation_options *options,
			 struct error *error)
{
	if (asset->pyramid_need != PYRAMID_TO_SHOW && !pyramids_can_afford(asset->info.size))
		return true;

	struct pyramid *pyramid = asset_open_pyramid(asset, options->watcher, error);

	if (!pyramid)
		return false;
	if (options->reserves)
		pyramid_reserve(pyramid);
	pyramid_release(pyramid);
	return true;
}

static bool make_thumbnail(const struct asset *asset, struct size size, struct error *error)
{
	struct picture picture;

	if (!picture_cache_has_room())
		return true;
	if (!asset_load(asset, &(struct picture_request){.size = size, .is_thumbnail = true},
			&picture, error))
		return false;
	bitmap_finish(&picture.bitmap);
	return true;
}

bool preparation_take_step(const struct preparation_step *step,
			   const struct preparation_options *options, struct error *error)
{
	const struct asset *asset = step->asset;

	if (!step->thumbnail_size)
		return make_pyramid(asset, options, error);
	return !options->screen.size.width ||
	       make_thumbnail(asset, step->thumbnail_size(&options->screen, asset->info.size),
			      error);
}
