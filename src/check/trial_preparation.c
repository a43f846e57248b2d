#include "check/trial_preparation.h"

#include "activities/activity.h"
#include "base/jobs.h"
#include "exhibit/zoomable.h"

struct preparation {
	const struct screen *screen;
	const struct preparation_observer *observer;
	int64_t total;
	_Atomic int64_t done;
	const struct asset *asset;       /* whose pyramid is being made */
	const struct activity *activity; /* whose thumbnails are */
};

static int64_t pixels_of(const struct asset *asset)
{
	return rect_area(rect_of(asset->info.size));
}

/* Decoders shrink a picture as they read it, so a thumbnail is quicker than a pyramid. */
static int64_t thumbnail_pixels(const struct asset *asset)
{
	return asset->pyramid_need == PYRAMID_TO_SHOW ? 0 : pixels_of(asset) / 3;
}

static int count_thumbnails(const struct activity *activity)
{
	return activity_type_of(activity)->thumbnail_size ? activity->piece_count : 0;
}

int64_t preparation_pixels(const struct exhibit *exhibit)
{
	g_autoptr(GPtrArray) zoomables = zoomable_list(exhibit);
	int64_t total = 0;

	for (guint i = 0; i < zoomables->len; i++)
		total += pixels_of(zoomables->pdata[i]);
	for (int i = 0; i < exhibit->activity_count; i++)
		for (int j = 0; j < count_thumbnails(&exhibit->activities[i]); j++)
			total += thumbnail_pixels(exhibit->activities[i].pieces[j].frames);
	return total;
}

static void report(const struct preparation *preparation, double pixels)
{
	preparation->observer->progress(preparation->observer->data,
					pixels / (double)MAX(preparation->total, 1));
}

static void follow_pyramid(void *data, double done)
{
	const struct preparation *preparation = data;

	report(preparation,
	       (double)preparation->done + done * (double)pixels_of(preparation->asset));
}

static void make_pyramid(struct preparation *preparation, const struct asset *asset, bool reserves)
{
	const struct pyramid_watcher watcher = {.progress = follow_pyramid, .data = preparation};
	struct error ignored;

	preparation->asset = asset;
	preparation->observer->begin(preparation->observer->data, asset->shown, asset->source);
	asset_prepare_pyramid(asset, reserves, &watcher, &ignored);
	report(preparation, (double)(preparation->done += pixels_of(asset)));
}

static void make_thumbnail(void *data, int index)
{
	struct preparation *preparation = data;
	const struct asset *asset = preparation->activity->pieces[index].frames;
	const struct picture_request request = {
		.size = activity_type_of(preparation->activity)
				->thumbnail_size(preparation->screen, asset->info.size),
		.is_thumbnail = true};
	struct picture picture;
	struct error ignored;

	if (asset_load(asset, &request, &picture, &ignored))
		bitmap_finish(&picture.bitmap);
	report(preparation, (double)(preparation->done += thumbnail_pixels(asset)));
}

void preparation_run(const struct exhibit *exhibit, const struct screen *screen, bool reserves,
		     const struct preparation_observer *observer)
{
	g_autoptr(GPtrArray) zoomables = zoomable_list(exhibit);
	struct preparation preparation = {
		.screen = screen, .observer = observer, .total = preparation_pixels(exhibit)};

	for (guint i = 0; i < zoomables->len; i++)
		make_pyramid(&preparation, zoomables->pdata[i], reserves);
	for (int i = 0; i < exhibit->activity_count; i++) {
		const struct activity *activity = &exhibit->activities[i];

		preparation.activity = activity;
		observer->begin(observer->data, activity->shown, activity->source);
		jobs_spread(count_thumbnails(activity), make_thumbnail, &preparation);
	}
}
