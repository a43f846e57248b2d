#include "ui/cutout.h"

#include "base/budget.h"

struct cutout cutout_create(struct bitmap *bitmap, struct point at, enum rotation rotation)
{
	return (struct cutout){.image = image_create(bitmap, rotation), .at = at};
}

void cutout_finish(struct cutout *cutout)
{
	image_release(cutout->image);
	*cutout = (struct cutout){0};
}

struct rect cutout_bounds(const struct cutout *cutout)
{
	return cutout->image ? rect_at(cutout->at, image_size(cutout->image)) : (struct rect){0};
}

void cutout_draw(const struct cutout *cutout, struct bitmap *bitmap, struct point origin)
{
	struct rect area = rect_intersect(cutout_bounds(cutout), rect_at(origin, bitmap->size));

	if (rect_is_empty(area))
		return;

	struct point within = point_subtract(rect_origin(area), cutout->at);
	struct bitmap part = image_copy(cutout->image, rect_at(within, rect_size(area)));

	bitmap_draw(bitmap, &part, point_subtract(rect_origin(area), origin), 255);
	bitmap_finish(&part);
}

void picture_clip(struct picture *picture, struct rect clip)
{
	struct rect whole = rect_at(picture->offset, picture->bitmap.size);
	struct rect kept = rect_intersect(whole, clip);

	if (rect_equal(kept, whole))
		return;

	struct point within = point_subtract(rect_origin(kept), picture->offset);
	struct bitmap part = bitmap_crop(&picture->bitmap, rect_at(within, rect_size(kept)));

	bitmap_finish(&picture->bitmap);
	*picture = (struct picture){.bitmap = part, .offset = rect_origin(kept)};
}

struct bitmap bitmap_fit(const struct bitmap *bitmap, struct size room)
{
	if (rect_is_empty(rect_of(bitmap->size)))
		return (struct bitmap){0};
	return picture_scale(bitmap, size_fit(bitmap->size, room));
}

struct bitmap bitmap_silhouette(const struct bitmap *bitmap, uint32_t colour)
{
	struct bitmap silhouette = bitmap_create(bitmap->size);

	for (int64_t i = 0; i < rect_area(rect_of(bitmap->size)); i++)
		silhouette.pixels[i] = pixel_scale(colour, pixel_alpha(bitmap->pixels[i]));
	return silhouette;
}

bool bitmaps_fit(int count, struct size size, struct error *error)
{
	return budget_allows(count * bitmap_bytes(size), error);
}
