#include "kiosk/activity_picture.h"

#include "activities/layered/art.h"
#include "base/jobs.h"

static const struct asset *photo_of(const struct activity *activity)
{
	const struct asset *photo = keys_find(activity->kind->keys, "photo")
					    ? settings_illustration(activity->settings, NULL)
					    : NULL;

	for (int i = 0; i < activity->object_count && !photo; i++)
		photo = settings_picture(activity->objects[i].settings, "photo");
	return photo;
}

static bool is_film(const struct activity *activity)
{
	return activity->kind->films == FILMS_WHOLE && asset_is_film(activity->film);
}

bool activity_has_picture(const struct activity *activity)
{
	return activity->piece_count || is_film(activity);
}

double activity_picture_shape(const struct activity *activity)
{
	const struct asset *asset = activity->piece_count ? NULL : photo_of(activity);
	struct size size = activity->canvas;

	if (activity->piece_count && activity->kind->is_collection)
		asset = activity->pieces[0].frames;
	if (is_film(activity))
		size = (struct size){16, 9}; /* a guess, since it has not been opened */
	if (asset)
		size = asset->info.size;
	return size.width && size.height ? (double)size.width / size.height : 3. / 2;
}

const struct piece *collection_picture_load(const struct activity *activity, int from,
					    struct size room, struct bitmap *bitmap,
					    struct error *error)
{
	for (int i = 0; i < activity->piece_count; i++) {
		const struct piece *piece = &activity->pieces[(from + i) % activity->piece_count];

		if (asset_load_fitted(piece->frames, room, bitmap, error))
			return piece;
		if (error->lacks_memory || job_is_abandoned())
			break;
	}
	return NULL;
}

bool activity_picture_load(const struct exhibit *exhibit, const struct activity *activity,
			   struct size room, struct bitmap *bitmap, struct error *error)
{
	const struct activity_type *type = activity_type_of(activity);

	*bitmap = (struct bitmap){0};
	if (type->poster)
		return type->poster(exhibit, activity, room, bitmap, error);
	if (activity->piece_count && type->kind.is_collection)
		return collection_picture_load(activity, 0, room, bitmap, error);
	if (activity->piece_count)
		return layered_art_picture(activity, size_fit(activity->canvas, room), bitmap,
					   error);

	/* Words are worth reading without their photo. */
	const struct asset *photo = photo_of(activity);

	return !photo || asset_load_fitted(photo, room, bitmap, error) || !error->lacks_memory;
}
