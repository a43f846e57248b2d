#include "kiosk/logo.h"

#include "ui/shape.h"
#include "ui/ui.h"

/* It is loaded this much too large, so that it is still sharp once its empty edges are gone. */
enum { OVERSIZE = 3 };
enum { FAINT_ALPHA = 8, SOLID_ALPHA = 200 };

/* Yellow on white has less, and most brands' oranges and greens have more. */
static const double least_contrast = 1.8;
static const double most_lost = 0.2;
static const uint32_t pale_plate = 0xffffffff, dark_plate = 0xff1a1a1a;

struct size logo_size(const struct exhibit *exhibit, struct size room)
{
	const struct asset *asset = settings_picture(exhibit->settings, "logo");

	return asset ? size_fit(asset->info.size, room) : (struct size){0};
}

/* The share of its outline that cannot be told from `ground`. What lies within other paint shows
 * against that, so a logo on a ground of its own has no such outline. */
static double share_lost(const struct bitmap *logo, uint32_t ground)
{
	int lost = 0;
	int count = 0;

	for (int y = 0; y < logo->size.height; y += 1 + logo->size.height / 64) {
		const uint32_t *row = bitmap_row(logo, y);
		bool is_outside = false;

		for (int x = 0; x < logo->size.width; x++) {
			bool is_solid = pixel_alpha(row[x]) > SOLID_ALPHA;

			if (is_solid && is_outside) {
				lost += colour_contrast(pixel_over(row[x], ground), ground) <
					least_contrast;
				count++;
			}
			is_outside = !is_solid;
		}
	}
	return count ? (double)lost / count : 0;
}

/* 0 if it needs none. */
static uint32_t choose_plate(const struct bitmap *logo, uint32_t ground)
{
	double lost = share_lost(logo, ground);
	double on_pale = share_lost(logo, pale_plate);
	double on_dark = share_lost(logo, dark_plate);

	if (lost <= most_lost || fmin(on_pale, on_dark) > lost / 2)
		return 0;
	return on_pale <= on_dark ? pale_plate : dark_plate;
}

static struct bitmap trim(const struct bitmap *whole)
{
	struct rect painted = bitmap_painted_area(whole, FAINT_ALPHA);

	return bitmap_crop(whole, rect_is_empty(painted) ? rect_of(whole->size) : painted);
}

static struct bitmap mount(const struct bitmap *paint, struct size size, uint32_t plate,
			   bool is_rounded)
{
	int pad = plate ? size_shorter(size) / 8 : 0;
	struct bitmap scaled = picture_scale(
		paint, size_fit(paint->size, rect_size(rect_inset(rect_of(size), pad))));
	struct bitmap logo = bitmap_create(rect_size(rect_inset(rect_of(scaled.size), -pad)));

	shape_rounded(&logo, rect_of(logo.size), is_rounded ? pad : 0, plate);
	bitmap_draw(&logo, &scaled, (struct point){pad, pad}, 255);
	bitmap_finish(&scaled);
	return logo;
}

bool logo_draw(const struct exhibit *exhibit, struct size size, uint32_t ground,
	       struct bitmap *logo, struct error *error)
{
	const struct asset *asset = settings_picture(exhibit->settings, "logo");
	struct size room = {OVERSIZE * size.width, OVERSIZE * size.height};
	struct bitmap whole;

	if (!asset_load_fitted(asset, room, &whole, error))
		return false;

	struct bitmap paint = trim(&whole);

	*logo = mount(&paint, size, choose_plate(&whole, ground), !theme_of(exhibit).is_plain);
	bitmap_finish(&paint);
	bitmap_finish(&whole);
	return true;
}
