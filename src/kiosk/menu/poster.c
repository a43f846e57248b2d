#include "kiosk/menu/poster.h"

#include "activities/layered/art.h"
#include "base/jobs.h"
#include "base/log.h"

enum { WASH_SIDE = 5, WASH_OPACITY = 110 };

static const double least_logo_contrast = 3;

static bool load_fitted(const struct asset *asset, struct size room, struct bitmap *bitmap,
			struct error *error)
{
	struct picture_request request = {.size = size_fit(asset->info.size, room)};
	struct picture picture;

	if (!asset_load(asset, &request, &picture, error))
		return false;
	*bitmap = picture.bitmap;
	return true;
}

/* For an activity that is only words: its icon, on the plain ground. */
static struct bitmap draw_icon(const struct exhibit *exhibit, enum icon icon, struct size room)
{
	struct bitmap bitmap = bitmap_create(room);

	shape_icon(&bitmap, rect_centred(size_square(size_shorter(room) / 2), rect_of(room)), icon,
		   theme_of(exhibit).accent);
	return bitmap;
}

static const struct asset *photo_of(const struct activity *activity)
{
	const struct asset *photo = keys_find(activity->kind->keys, "photo")
					    ? settings_picture(activity->settings, "photo")
					    : NULL;

	for (int i = 0; i < activity->object_count && !photo; i++)
		photo = settings_picture(activity->objects[i].settings, "photo");
	return photo;
}

/* One picture that cannot be read does not take the rest of its collection out of the menu. */
static bool load_first_readable(const struct activity *activity, struct size room,
				struct bitmap *bitmap, struct error *error)
{
	for (int i = 0; i < activity->piece_count; i++) {
		if (load_fitted(activity->pieces[i].frames, room, bitmap, error))
			return true;
		if (error->lacks_memory || job_is_abandoned())
			break;
	}
	return false;
}

static bool load_picture(const struct exhibit *exhibit, const struct activity *activity,
			 struct size room, struct bitmap *bitmap, struct error *error)
{
	const struct asset *own = settings_picture(activity->settings, "poster");

	if (own && load_fitted(own, room, bitmap, error))
		return true;
	if (own && !job_is_abandoned())
		log_line("%s", error->message);
	if (activity_type_of(activity)->poster)
		return activity_type_of(activity)->poster(activity, room, bitmap, error);
	if (!activity->piece_count) {
		const struct asset *photo = photo_of(activity);

		if (!photo || !load_fitted(photo, room, bitmap, error))
			*bitmap = draw_icon(exhibit, activity_type_of(activity)->icon, room);
		return true;
	}
	if (activity->kind->is_collection)
		return load_first_readable(activity, room, bitmap, error);
	return layered_art_picture(activity, size_fit(activity->canvas, room), bitmap, error);
}

static struct bitmap blurred(const struct bitmap *bitmap, struct size size)
{
	struct bitmap few = picture_scale(bitmap, (struct size){WASH_SIDE, WASH_SIDE});
	struct bitmap wash = picture_scale(&few, size);

	bitmap_finish(&few);
	return wash;
}

static struct bitmap mount(const struct bitmap *picture, struct size size, int radius,
			   uint32_t ground)
{
	/* The bottom corners are rounded too, below the part that is kept. */
	struct bitmap tall = bitmap_create((struct size){size.width, size.height + radius});

	bitmap_fill(&tall, rect_of(tall.size), ground);
	if (!size_equal(picture->size, size)) {
		struct bitmap wash = blurred(picture, size);

		bitmap_draw(&tall, &wash, (struct point){0, 0}, WASH_OPACITY);
		bitmap_finish(&wash);
	}
	bitmap_draw(&tall, picture, rect_origin(rect_centred(picture->size, rect_of(size))), 255);
	shape_round_corners(&tall, radius);

	struct bitmap poster = bitmap_crop(&tall, rect_of(size));

	bitmap_finish(&tall);
	return poster;
}

/* Rounding can leave a picture of the right shape a pixel or two short. */
static void close_slivers(struct bitmap *picture, struct size size)
{
	int missing = size.width - picture->size.width + size.height - picture->size.height;

	if (missing == 0 || missing > 2)
		return;

	struct bitmap whole = picture_scale(picture, size);

	bitmap_finish(picture);
	*picture = whole;
}

bool poster_draw(const struct exhibit *exhibit, const struct activity *activity, struct size size,
		 int radius, struct bitmap *poster, struct error *error)
{
	struct bitmap picture;

	if (!load_picture(exhibit, activity, size, &picture, error))
		return false;
	close_slivers(&picture, size);
	*poster = mount(&picture, size, radius, theme_of(exhibit).raised);
	bitmap_finish(&picture);
	return true;
}

/* Whether most of its paint stands out from `ground`. */
static bool shows_on(const struct bitmap *bitmap, uint32_t ground)
{
	enum { STRIDE = 7 };
	int64_t balance = 0;

	for (int64_t i = 0; i < rect_area(rect_of(bitmap->size)); i += STRIDE)
		if (pixel_alpha(bitmap->pixels[i]) == 255)
			balance += colour_contrast(bitmap->pixels[i], ground) >= least_logo_contrast
					   ? 1
					   : -1;
	return balance >= 0;
}

bool poster_draw_logo(const struct exhibit *exhibit, struct size room, int radius,
		      struct bitmap *logo, struct error *error)
{
	struct theme theme = theme_of(exhibit);
	int pad = room.height / 8;

	if (!load_fitted(settings_picture(exhibit->settings, "logo"),
			 rect_size(rect_inset(rect_of(room), pad)), logo, error))
		return false;
	if (shows_on(logo, theme.background) || !shows_on(logo, theme.panel))
		return true;

	struct bitmap plate = bitmap_create(rect_size(rect_inset(rect_of(logo->size), -pad)));

	shape_rounded(&plate, rect_of(plate.size), radius / 2, theme.panel);
	bitmap_draw(&plate, logo, (struct point){pad, pad}, 255);
	bitmap_finish(logo);
	*logo = plate;
	return true;
}
