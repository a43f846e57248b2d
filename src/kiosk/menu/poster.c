#include "kiosk/menu/poster.h"

#include "activities/activity.h"
#include "base/log.h"
#include "kiosk/activity_picture.h"

enum { WASH_SIDE = 5, WASH_OPACITY = 110, SHEETS_BEHIND = 2 };

/* The first activity after `after`, or after NULL, whose picture may stand for the item. */
static const struct activity *next_pictured(const struct exhibit *exhibit, struct menu_item item,
					    const struct activity *after)
{
	if (item.activity)
		return after ? NULL : item.activity;
	for (const struct activity *activity = after ? after + 1 : exhibit->activities;
	     activity < exhibit->activities + exhibit->activity_count; activity++)
		if (submenu_holds(item.submenu, activity) &&
		    (activity->piece_count || settings_picture(activity->settings, "poster")))
			return activity;
	return NULL;
}

double poster_shape(const struct exhibit *exhibit, struct menu_item item)
{
	const struct asset *own = settings_picture(menu_item_settings(item), "poster");
	const struct activity *activity = own ? NULL : next_pictured(exhibit, item, NULL);

	if (activity)
		own = settings_picture(activity->settings, "poster");
	if (own)
		return (double)own->info.size.width / own->info.size.height;
	return activity ? activity_picture_shape(activity) : 3. / 2;
}

static bool load_chosen(const struct settings *settings, struct size room, struct bitmap *bitmap)
{
	const struct asset *chosen = settings_picture(settings, "poster");
	struct error error;

	if (chosen && asset_load_fitted(chosen, room, bitmap, &error))
		return true;
	if (chosen && !job_is_abandoned())
		log_line("%s", error.message);
	return false;
}

/* Leaves the bitmap empty if the item has no picture. */
static bool load_picture(const struct exhibit *exhibit, struct menu_item item, struct size room,
			 struct bitmap *bitmap, struct error *error)
{
	*bitmap = (struct bitmap){0};
	if (item.submenu && load_chosen(item.submenu->settings, room, bitmap))
		return true;
	for (const struct activity *activity = NULL;
	     (activity = next_pictured(exhibit, item, activity));) {
		if (load_chosen(activity->settings, room, bitmap) ||
		    activity_picture_load(exhibit, activity, room, bitmap, error))
			return true;
		if (item.activity || error->lacks_memory || job_is_abandoned())
			return false;
	}
	return true;
}

/* For an item that is only words: its icon, which the playful look sets in rings of the accent. */
static struct bitmap draw_emblem(const struct theme *theme, enum icon icon, struct size room)
{
	enum { RINGS = 4 };
	struct bitmap bitmap =
		bitmap_create(theme->is_plain ? size_fit((struct size){4, 3}, room) : room);
	struct rect whole = rect_of(bitmap.size);
	int side = size_shorter(bitmap.size) * 2 / 5;

	bitmap_fill(&bitmap, whole, theme->raised);
	for (int ring = RINGS; ring > 0 && !theme->is_plain; ring--) {
		int across = side * (ring + 1) * 3 / 4;

		shape_rounded(&bitmap, rect_centred(size_square(across), whole), across,
			      pixel_scale(theme->accent, ring > 1 ? 36 : 255));
	}
	shape_icon(&bitmap, rect_centred(size_square(side), whole), icon,
		   theme->is_plain ? theme->on_background_muted : theme->on_accent);
	return bitmap;
}

/* Puts the picture on top of a pile, whose edges show above it. */
static struct bitmap pile_up(const struct bitmap *picture, int step, const struct theme *theme)
{
	struct size size = picture->size;
	struct bitmap pile =
		bitmap_create((struct size){size.width, size.height + SHEETS_BEHIND * step});

	for (int i = 0; i < SHEETS_BEHIND && step; i++) {
		int inset = (SHEETS_BEHIND - i) * step * 3 / 2;
		struct rect sheet = {inset, i * step, size.width - inset, (i + 1) * step + 1};

		bitmap_fill(&pile, sheet, theme->rule);
		bitmap_fill(&pile, rect_inset(sheet, 1), theme->raised);
	}
	bitmap_draw(&pile, picture, (struct point){0, SHEETS_BEHIND * step}, 255);
	return pile;
}

static struct bitmap blurred(const struct bitmap *bitmap, struct size size)
{
	struct bitmap few = picture_scale(bitmap, (struct size){WASH_SIDE, WASH_SIDE});
	struct bitmap wash = picture_scale(&few, size);

	bitmap_finish(&few);
	return wash;
}

static struct bitmap mount(const struct bitmap *picture, struct size size, int radius,
			   const struct theme *theme)
{
	/* The bottom corners are rounded too, below the part that is kept. */
	struct bitmap tall = bitmap_create((struct size){size.width, size.height + radius});

	bitmap_fill(&tall, rect_of(tall.size), theme->raised);
	/* On a pale ground, a wash looks like a stain. */
	if (!size_equal(picture->size, size) && !theme->is_pale) {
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

bool poster_draw(const struct exhibit *exhibit, struct menu_item item, struct size size, int radius,
		 struct bitmap *poster, struct error *error)
{
	struct theme theme = theme_of(exhibit);
	int step = theme.is_plain && item.submenu ? int_min(size_shorter(size) / 24, 14) : 0;
	struct size room = {size.width, size.height - SHEETS_BEHIND * step};
	struct bitmap picture;

	if (!load_picture(exhibit, item, room, &picture, error))
		return false;
	if (!picture.size.width)
		picture = draw_emblem(&theme, poster_icon(item), room);
	if (theme.is_plain) {
		*poster = pile_up(&picture, step, &theme);
	} else {
		close_slivers(&picture, size);
		*poster = mount(&picture, size, radius, &theme);
	}
	bitmap_finish(&picture);
	return true;
}

enum icon poster_icon(struct menu_item item)
{
	return item.activity ? activity_type_of(item.activity)->icon : ICON_GRID;
}
