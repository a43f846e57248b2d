#include "kiosk/menu/poster.h"

#include "activities/activity.h"
#include "base/log.h"
#include "kiosk/activity_picture.h"

enum { WASH_SIDE = 5, WASH_OPACITY = 170, SHEETS_BEHIND = 2, SLIVER = 3 };

/* Of a picture over its well: both a square and 16:9 fill one of 4:3. */
static const double most_excess = 1.36;

/* The first activity after `after`, or after NULL, whose picture may stand for the item. */
static const struct activity *next_pictured(const struct exhibit *exhibit, struct menu_item item,
					    const struct activity *after)
{
	if (item.activity)
		return after ? NULL : item.activity;
	for (const struct activity *activity = after ? after + 1 : exhibit->activities;
	     activity < exhibit->activities + exhibit->activity_count; activity++)
		if (submenu_holds(item.submenu, activity) &&
		    (activity_has_picture(activity) ||
		     settings_picture(activity->settings, "poster")))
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

/* For an item that is only words: its icon in rings of the accent. */
static struct bitmap draw_emblem(const struct theme *theme, enum icon icon, struct size room)
{
	enum { RINGS = 4 };
	struct bitmap bitmap = bitmap_create(room);
	struct rect whole = rect_of(room);
	int side = size_shorter(room) * 2 / 5;

	bitmap_fill(&bitmap, whole, theme->raised);
	for (int ring = RINGS; ring > 0; ring--) {
		int across = side * (ring + 1) * 3 / 4;

		shape_rounded(&bitmap, rect_centred(size_square(across), whole), across,
			      pixel_scale(theme->accent, ring > 1 ? 36 : 255));
	}
	shape_icon(&bitmap, rect_centred(size_square(side), whole), icon, theme->on_accent);
	return bitmap;
}

/* The same in the plain look: a ruled sheet, smaller and quieter than the pictures beside it. */
static struct bitmap draw_sheet(const struct theme *theme, enum icon icon, struct size room)
{
	int height = int_max(size_shorter(room) * 3 / 4, 4);
	struct bitmap bitmap = bitmap_create((struct size){height * 3 / 4, height});
	struct rect whole = rect_of(bitmap.size);

	bitmap_fill(&bitmap, whole, theme->rule);
	bitmap_fill(&bitmap, rect_inset(whole, 1), theme->background);
	shape_icon(&bitmap, rect_centred(size_square(height * 3 / 10), whole), icon, theme->rule);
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
	if (!rect_encloses(rect_of(picture->size), rect_of(size)) && !theme->is_pale) {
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

/* The room in which to load a picture of this shape. It is larger than the well where the picture
 * can fill that with little lost. */
static struct size room_for(double shape, struct size well, const struct theme *theme)
{
	double excess = shape * well.height / well.width;

	if (!poster_may_trim(theme) || fmax(excess, 1 / excess) > most_excess)
		return well;
	return (struct size){(int)ceil(well.width * fmax(excess, 1)),
			     (int)ceil(well.height / fmin(excess, 1))};
}

static int distance(struct size a, struct size b)
{
	return abs(a.width - b.width) + abs(a.height - b.height);
}

/* Some pictures' shapes are known only once they are drawn, and a cut-out has no edges to spare. */
static bool load_for_well(const struct exhibit *exhibit, struct menu_item item, struct size well,
			  struct bitmap *picture, struct error *error)
{
	struct theme theme = theme_of(exhibit);

	if (!load_picture(exhibit, item, room_for(poster_shape(exhibit, item), well, &theme),
			  picture, error))
		return false;
	if (!picture->size.width || !poster_may_trim(&theme))
		return true;

	struct size size = picture->size;
	struct size room = pixel_alpha(picture->pixels[0])
				   ? room_for((double)size.width / size.height, well, &theme)
				   : well;

	if (distance(size_fit(size, room), size) <= SLIVER)
		return true;
	bitmap_finish(picture);
	return load_picture(exhibit, item, room, picture, error);
}

/* Rounding can leave a picture that should fill its well a pixel or two short. */
static void close_slivers(struct bitmap *picture, struct size well)
{
	struct size size = {int_max(picture->size.width, well.width),
			    int_max(picture->size.height, well.height)};
	int missing = distance(size, picture->size);

	if (missing == 0 || missing > SLIVER)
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

	if (!load_for_well(exhibit, item, room, &picture, error))
		return false;
	if (!picture.size.width)
		picture = (theme.is_plain ? draw_sheet : draw_emblem)(&theme, poster_icon(item),
								      room);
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
	const struct activity_type *type = item.activity ? activity_type_of(item.activity) : NULL;

	return !type ? ICON_GRID : type->icon_for ? type->icon_for(item.activity) : type->icon;
}
