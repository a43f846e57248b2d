#include "raster/bitmap.h"

#include "raster/store.h"

#include <string.h>

struct bitmap bitmap_create(struct size size)
{
	return (struct bitmap){store_create((size_t)size.width * (size_t)size.height), size};
}

void bitmap_finish(struct bitmap *bitmap)
{
	store_destroy(bitmap->pixels);
	*bitmap = (struct bitmap){0};
}

void bitmap_fill(struct bitmap *bitmap, struct rect area, uint32_t colour)
{
	enum { BLOCK = 16 };

	area = rect_intersect(area, rect_of(bitmap->size));
	for (int y = area.y0; y < area.y1; y++) {
		uint32_t *row = bitmap_row(bitmap, y);
		ptrdiff_t x = area.x0;

		/* The compiler makes vectors only of a loop whose length it knows. */
		for (; x + BLOCK <= area.x1; x += BLOCK)
#pragma GCC unroll 16
			for (int i = 0; i < BLOCK; i++)
				row[x + i] = colour;
		for (; x < area.x1; x++)
			row[x] = colour;
	}
}

void bitmap_draw(struct bitmap *bitmap, const struct bitmap *top, struct point at, int opacity)
{
	struct rect area = rect_intersect(rect_at(at, top->size), rect_of(bitmap->size));

	for (int y = area.y0; y < area.y1; y++) {
		const uint32_t *from = bitmap_row(top, y - at.y);
		uint32_t *to = bitmap_row(bitmap, y);

		for (int x = area.x0; x < area.x1; x++) {
			uint32_t pixel = from[x - at.x];

			if (opacity < 255)
				pixel = pixel_scale(pixel, (uint32_t)opacity);
			if (pixel)
				to[x] = pixel_alpha(pixel) == 255 ? pixel
								  : pixel_over(pixel, to[x]);
		}
	}
}

struct bitmap bitmap_crop(const struct bitmap *bitmap, struct rect area)
{
	area = rect_intersect(area, rect_of(bitmap->size));
	if (rect_is_empty(area))
		return (struct bitmap){0};

	struct bitmap part = bitmap_create(rect_size(area));

	for (int y = area.y0; y < area.y1; y++)
		memcpy(bitmap_row(&part, y - area.y0), bitmap_row(bitmap, y) + area.x0,
		       (size_t)part.size.width * sizeof *part.pixels);
	return part;
}

struct rect bitmap_painted_area(const struct bitmap *bitmap, int threshold)
{
	struct rect area = {0};

	for (int y = 0; y < bitmap->size.height; y++) {
		const uint32_t *row = bitmap_row(bitmap, y);
		int x0 = 0;
		int x1 = bitmap->size.width;

		while (x0 < x1 && (int)pixel_alpha(row[x0]) <= threshold)
			x0++;
		while (x1 > x0 && (int)pixel_alpha(row[x1 - 1]) <= threshold)
			x1--;
		if (x0 < x1)
			area = rect_union(area, (struct rect){x0, y, x1, y + 1});
	}
	return area;
}

struct bitmap bitmap_rotate(const struct bitmap *bitmap, enum rotation rotation)
{
	/* A quarter turn reads down columns; in narrow strips, those rows stay in the cache. */
	enum { STRIP = 32 };
	struct bitmap turned = bitmap_create(size_rotate(bitmap->size, rotation));
	enum rotation back = rotation_inverse(rotation);
	struct point first = point_rotate((struct point){0, 0}, turned.size, back);
	struct point second = point_rotate((struct point){1, 0}, turned.size, back);
	ptrdiff_t step = (ptrdiff_t)(second.y - first.y) * bitmap->size.width + second.x - first.x;
	int strip = rotation % 2 ? STRIP : turned.size.width;

	for (int x0 = 0; x0 < turned.size.width; x0 += strip) {
		int count = int_min(strip, turned.size.width - x0);

		for (int y = 0; y < turned.size.height; y++) {
			struct point start = point_rotate((struct point){x0, y}, turned.size, back);
			const uint32_t *from = bitmap_row(bitmap, start.y) + start.x;
			uint32_t *to = bitmap_row(&turned, y) + x0;

			for (int i = 0; i < count; i++)
				to[i] = from[i * step];
		}
	}
	return turned;
}
