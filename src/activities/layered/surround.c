#include "activities/layered/surround.h"

#include "ui/shape.h"

/* The ground is reduced to CELLS a side, and its light at the scene's edge is at most GLOW of 255.
 */
enum { CELLS = 8, GLOW = 140, NEARLY_OPAQUE = 250, THINNEST_SHARE = 10 };

static const double title_contrast = 5;

static bool is_opaque(const struct bitmap *bitmap)
{
	for (int i = 0; i < CELLS * CELLS; i++)
		if (pixel_alpha(bitmap->pixels[i]) < NEARLY_OPAQUE)
			return false;
	return true;
}

/* No brighter than leaves a title on it easy to read. */
static uint32_t glow_of(uint32_t colour, const struct theme *theme)
{
	int amount = GLOW;

	while (amount > 0 && colour_contrast(colour_mix(theme->background, colour, amount),
					     theme->on_background) < title_contrast)
		amount -= GLOW / 10;
	return colour_mix(theme->background, colour, amount);
}

static struct bitmap light_side(const struct bitmap *cells, struct rect side, struct rect area,
				const struct theme *theme)
{
	bool is_beside = rect_height(side) == rect_height(area) && side.y0 == area.y0;
	bool is_after = side.x0 == area.x1 || side.y0 == area.y1;
	struct bitmap light = bitmap_create(cells->size);

	for (int y = 0; y < CELLS; y++) {
		for (int x = 0; x < CELLS; x++) {
			int along = is_beside ? x : y;
			int away = is_after ? along : CELLS - 1 - along;
			/* From well inside, since a pale sky at the edge would give only grey. */
			int from = is_after ? CELLS * 5 / 8 : CELLS / 4;
			uint32_t colour =
				is_beside ? bitmap_row(cells, y)[from] : bitmap_row(cells, from)[x];

			bitmap_row(&light, y)[x] =
				colour_mix(theme->background, glow_of(colour, theme),
					   255 * (CELLS - away) * (CELLS - away) / (CELLS * CELLS));
		}
	}

	struct bitmap wash = picture_scale(&light, rect_size(side));

	bitmap_finish(&light);
	return wash;
}

void surround_paint(struct cutout sides[SURROUND_SIDES], const struct bitmap *ground,
		    struct rect area, const struct screen *screen, const struct exhibit *exhibit)
{
	struct theme theme = theme_of(exhibit);
	struct rect whole = rect_of(screen->size);
	struct rect places[SURROUND_SIDES] = {whole, whole};

	if (theme.is_plain || settings_has(exhibit->settings, "background"))
		return;
	if (area.x0 > whole.x1 / THINNEST_SHARE) {
		places[0].x1 = area.x0;
		places[1].x0 = area.x1;
	} else if (area.y0 > whole.y1 / THINNEST_SHARE) {
		places[0].y1 = area.y0;
		places[1].y0 = area.y1;
	} else {
		return;
	}

	struct bitmap cells = picture_scale(ground, (struct size){CELLS, CELLS});

	for (int i = 0; i < SURROUND_SIDES && is_opaque(&cells); i++) {
		struct bitmap wash = light_side(&cells, places[i], area, &theme);

		sides[i] = cutout_create(&wash, rect_origin(places[i]), screen->rotation);
	}
	bitmap_finish(&cells);
}
