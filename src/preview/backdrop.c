#include "preview/backdrop.h"

#include "activities/layered/art.h"
#include "activities/whereabouts.h"
#include "media/encoders.h"

enum { SIDE = 2400, QUALITY = 85 };

/* On which both dark and pale cut-outs show. */
#define GROUND 0xffb8b8b8

static struct size size_for(struct size own)
{
	return int_max(own.width, own.height) > SIDE ? size_fit(own, size_square(SIDE)) : own;
}

static const struct asset *picture_of(const struct activity *activity, const struct object *object)
{
	if (!object)
		return activity->piece_count == 1 ? activity->pieces->frames : NULL;
	for (int i = 0; i < activity->piece_count; i++)
		if (activity->pieces[i].object == (object->picture ? object->picture : object))
			return activity->pieces[i].frames;
	return NULL;
}

static bool load(const struct exhibit *exhibit, const char *section, struct bitmap *bitmap,
		 struct error *error)
{
	g_autofree char *name = g_strndup(section, strcspn(section, "/"));
	const struct activity *activity = exhibit_find(exhibit, name);

	if (activity && activity->piece_count && !activity->kind->is_collection && !activity->loose)
		return layered_art_picture(activity, size_for(activity->canvas), bitmap, error);

	const struct asset *asset =
		activity ? picture_of(activity, activity_find_section(activity, section)) : NULL;

	if (!asset)
		return error_set(error, "[%s] has no picture that can be shown", section);
	return asset_load_scaled(asset, size_for(asset->info.size), bitmap, error);
}

GBytes *backdrop_draw(const struct exhibit *exhibit, const char *section, struct error *error)
{
	struct bitmap bitmap;

	if (!load(exhibit, section, &bitmap, error))
		return NULL;
	for (int64_t i = 0; i < rect_area(rect_of(bitmap.size)); i++)
		bitmap.pixels[i] = pixel_over(bitmap.pixels[i], GROUND);

	GBytes *file = bitmap_encode_jpeg(&bitmap, rect_of(bitmap.size),
					  (struct jpeg_settings){.quality = QUALITY});

	bitmap_finish(&bitmap);
	return file;
}
