#include "activities/whole_picture.h"

#include "activities/layered/art.h"

enum { PALE = 215 };

static bool is_layered(const struct activity *activity)
{
	return activity->piece_count != 1 || activity->pieces[0].frames->node;
}

static bool load_as_it_is(const struct activity *activity, struct size size, struct bitmap *bitmap,
			  struct error *error)
{
	return is_layered(activity)
		       ? layered_art_picture(activity, size, bitmap, error)
		       : asset_load_scaled(activity->pieces[0].frames, size, bitmap, error);
}

/* Its parts must be solid to be seen and touched. A cut-out goes on paper, unless it is as pale. */
static void fill_ground(struct bitmap *bitmap, const struct theme *theme)
{
	int64_t count = rect_area(rect_of(bitmap->size));
	int64_t green = 0;
	int64_t alpha = 0;
	int64_t opaque = 0;

	while (opaque < count && pixel_alpha(bitmap->pixels[opaque]) == 255)
		opaque++;
	if (opaque == count)
		return;
	for (int64_t i = 0; i < count; i++) {
		green += bitmap->pixels[i] >> 8 & 255;
		alpha += pixel_alpha(bitmap->pixels[i]);
	}

	uint32_t ground = green * 255 > alpha * PALE ? theme->on_panel_muted : theme->panel;

	for (int64_t i = 0; i < count; i++)
		bitmap->pixels[i] = pixel_over(bitmap->pixels[i], ground);
}

bool whole_picture_load(const struct exhibit *exhibit, const struct activity *activity,
			struct size size, struct bitmap *bitmap, struct error *error)
{
	struct theme theme = theme_of(exhibit);

	if (!load_as_it_is(activity, size, bitmap, error))
		return false;
	fill_ground(bitmap, &theme);
	return true;
}

void whole_picture_review(const struct activity *activity, struct review *review, struct size shown)
{
	if (!is_layered(activity))
		review->picture(review, activity->pieces[0].frames, shown);
}
