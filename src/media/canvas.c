#include "media/canvas.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

struct canvas {
	struct size size;
	bool trim;
	int row_count;
	struct span *spans;
	/* The rows go either straight into `whole`, or end to end into `packed`. */
	struct bitmap whole;
	uint32_t *packed;
	int packed_count, packed_capacity;
};

struct canvas *canvas_create(struct size size, bool trim)
{
	struct canvas *canvas = memory_create(1, sizeof *canvas);

	canvas->size = size;
	canvas->trim = trim;
	canvas->spans = memory_create((size_t)size.height, sizeof *canvas->spans);
	return canvas;
}

void canvas_destroy(struct canvas *canvas)
{
	if (!canvas)
		return;
	bitmap_finish(&canvas->whole);
	free(canvas->packed);
	free(canvas->spans);
	free(canvas);
}

uint32_t *canvas_add_row(struct canvas *canvas, struct span span)
{
	int y = canvas->row_count++;
	int start = canvas->packed_count;

	/* A layer whose first row is full is probably a background, so it is stored unpacked and
	 * needs no copying. */
	if (y == 0 && (!canvas->trim || span_width(span) == canvas->size.width))
		canvas->whole = bitmap_create(canvas->size);
	canvas->spans[y] = span;
	if (canvas->whole.pixels)
		return bitmap_row(&canvas->whole, y) + span.x0;

	canvas->packed_count += span_width(span);
	canvas->packed = memory_reserve(canvas->packed, &canvas->packed_capacity,
					canvas->packed_count + 1, sizeof *canvas->packed);
	return canvas->packed + start;
}

static struct rect painted_part(const uint32_t *pixels, struct span span, int y)
{
	int first = 0;
	int end = span_width(span);

	while (first < end && !pixels[first])
		first++;
	while (end > first && !pixels[end - 1])
		end--;
	return (struct rect){span.x0 + first, y, span.x0 + end, y + 1};
}

static struct rect painted_area(const struct canvas *canvas)
{
	struct rect area = {0};
	int start = 0;

	for (int y = 0; y < canvas->row_count; y++) {
		struct span span = canvas->spans[y];
		const uint32_t *pixels = canvas->whole.pixels
						 ? bitmap_row(&canvas->whole, y) + span.x0
						 : canvas->packed + start;

		area = rect_union(area, painted_part(pixels, span, y));
		start += span_width(span);
	}
	return area;
}

/* Copies from the bottom up, freeing packed rows as it goes, so the layer is never held twice. */
static struct bitmap unpack(struct canvas *canvas, struct rect area)
{
	enum { RELEASED_AT_ONCE = 32768 }; /* pixels */
	struct bitmap bitmap = bitmap_create(rect_size(area));

	for (int y = canvas->row_count - 1; y >= area.y0; y--) {
		struct span span = canvas->spans[y];
		struct rect part = rect_intersect(area, (struct rect){span.x0, y, span.x1, y + 1});

		canvas->packed_count -= span_width(span);
		if (!rect_is_empty(part))
			memcpy(bitmap_row(&bitmap, y - area.y0) + (part.x0 - area.x0),
			       canvas->packed + canvas->packed_count + (part.x0 - span.x0),
			       (size_t)rect_width(part) * sizeof *bitmap.pixels);
		if (canvas->packed_capacity - canvas->packed_count < RELEASED_AT_ONCE)
			continue;
		canvas->packed_capacity = canvas->packed_count;
		canvas->packed = memory_resize(canvas->packed, (size_t)canvas->packed_capacity,
					       sizeof *canvas->packed);
	}
	return bitmap;
}

struct picture canvas_take(struct canvas *canvas)
{
	struct rect area = canvas->trim ? painted_area(canvas) : rect_of(canvas->size);
	struct picture picture = {.bitmap = canvas->whole, .offset = rect_origin(area)};

	if (rect_is_empty(area))
		return (struct picture){0};
	if (!canvas->whole.pixels)
		picture.bitmap = unpack(canvas, area);
	else if (!size_equal(rect_size(area), canvas->size))
		picture.bitmap = bitmap_crop(&canvas->whole, area);
	else
		canvas->whole = (struct bitmap){0};
	return picture;
}
