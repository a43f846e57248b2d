#include "media/orientation.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Makes a stored picture upright: first mirror it, then rotate it. */
struct correction {
	bool mirror;
	enum rotation rotation;
};

static struct correction correction_for(int orientation)
{
	static const struct correction corrections[] = {
		[2] = {.mirror = true, .rotation = ROTATE_0},
		[3] = {.mirror = false, .rotation = ROTATE_180},
		[4] = {.mirror = true, .rotation = ROTATE_180},
		[5] = {.mirror = true, .rotation = ROTATE_270},
		[6] = {.mirror = false, .rotation = ROTATE_90},
		[7] = {.mirror = true, .rotation = ROTATE_90},
		[8] = {.mirror = false, .rotation = ROTATE_270},
	};

	return corrections[orientation > 0 && orientation < COUNT_OF(corrections) ? orientation
										  : 0];
}

struct size orientation_size(struct size size, int orientation)
{
	return size_rotate(size, correction_for(orientation).rotation);
}

struct rect orientation_to_stored(struct rect area, struct size upright, int orientation)
{
	struct correction correction = correction_for(orientation);
	int width = orientation_size(upright, orientation).width;

	area = rect_rotate(area, upright, rotation_inverse(correction.rotation));
	return correction.mirror ? (struct rect){width - area.x1, area.y0, width - area.x0, area.y1}
				 : area;
}

static void mirror(struct bitmap *bitmap)
{
	for (int y = 0; y < bitmap->size.height; y++) {
		uint32_t *left = bitmap_row(bitmap, y);

		for (uint32_t *right = left + bitmap->size.width - 1; left < right;
		     left++, right--) {
			uint32_t kept = *left;

			*left = *right;
			*right = kept;
		}
	}
}

void orientation_apply(struct picture *picture, struct size stored, int orientation)
{
	struct correction correction = correction_for(orientation);

	if (!picture->bitmap.pixels)
		return;
	if (correction.mirror) {
		mirror(&picture->bitmap);
		picture->offset.x = stored.width - picture->offset.x - picture->bitmap.size.width;
	}
	if (correction.rotation != ROTATE_0) {
		struct bitmap before = picture->bitmap;
		struct rect area = rect_at(picture->offset, before.size);

		picture->bitmap = bitmap_rotate(&before, correction.rotation);
		picture->offset = rect_origin(rect_rotate(area, stored, correction.rotation));
		bitmap_finish(&before);
	}
}
