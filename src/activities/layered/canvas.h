/* Puts layers on a scene's canvas, at any size and position of the whole. */
#pragma once

#include "exhibit/exhibit.h"

#include <math.h>

static inline int scale_length(int length, int from, int to)
{
	return (int)fmax(fmin(floor((double)length * to / from + 0.5), 1e9), -1e9);
}

/* Where a part of the canvas lies once the whole has gone `from` one rectangle `to` another. Edges
 * are rounded, not sizes, so that parts which meet go on meeting. Only an empty one ends empty. */
static inline struct rect canvas_move(struct rect part, struct rect from, struct rect to)
{
	struct rect moved = {scale_length(part.x0 - from.x0, rect_width(from), rect_width(to)),
			     scale_length(part.y0 - from.y0, rect_height(from), rect_height(to)),
			     scale_length(part.x1 - from.x0, rect_width(from), rect_width(to)),
			     scale_length(part.y1 - from.y0, rect_height(from), rect_height(to))};

	if (rect_is_empty(part))
		return (struct rect){0};
	moved.x1 = int_max(moved.x1, moved.x0 + 1);
	moved.y1 = int_max(moved.y1, moved.y0 + 1);
	return rect_shift(moved, rect_origin(to));
}

/* Where the whole of one frame of a layer lies, with the canvas at `picture`. */
static inline struct rect canvas_place_layer(const struct activity *activity,
					     const struct piece *layer, int frame,
					     struct rect picture)
{
	return canvas_move(rect_at(layer->offset, layer->frames[frame].info.size),
			   rect_of(activity->canvas), picture);
}

static inline void bitmap_fade(struct bitmap *bitmap, int opacity)
{
	int64_t count = opacity < 255 ? rect_area(rect_of(bitmap->size)) : 0;

	for (int64_t i = 0; i < count; i++)
		bitmap->pixels[i] = pixel_scale(bitmap->pixels[i], (uint32_t)opacity);
}

/* Whether a file has enough pixels, beyond those of `shown`, to be worth a closer look. */
static inline bool has_finer_pixels(struct size file, struct size shown)
{
	return file.width > shown.width * 1.1;
}
