#include "media/photoshop/mask.h"

#include "base/memory.h"
#include "media/photoshop/channel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct photoshop_masking {
	const struct photoshop_mask *mask;
	ptrdiff_t step; /* between the high bytes of two levels */
	struct rect area;
	struct photoshop_channel *channel; /* or else, once it is feathered, */
	uint8_t *levels;                   /* those of the whole area */
	bool is_damaged;
};

static struct rect feathered_area(const struct photoshop_file *file,
				  const struct photoshop_mask *mask)
{
	return rect_intersect(photoshop_mask_reach(mask), rect_of(file->size));
}

int64_t photoshop_masking_bytes(const struct photoshop_file *file,
				const struct photoshop_mask *mask)
{
	return mask->feather > 0 ? rect_area(feathered_area(file, mask)) : 0;
}

/* `copy` has room for the line. Beyond its ends, the last level is taken to go on. */
static void average_line(uint8_t *line, ptrdiff_t step, int count, int radius, uint8_t *copy)
{
	int width = 2 * radius + 1;
	int sum = width / 2;

	for (int i = 0; i < count; i++)
		copy[i] = line[i * step];
	for (int i = -radius - 1; i < radius; i++)
		sum += copy[int_clamp(i, 0, count - 1)];
	for (int i = 0; i < count; i++) {
		sum += copy[int_min(i + radius, count - 1)] - copy[int_max(i - radius - 1, 0)];
		line[i * step] = (uint8_t)(sum / width);
	}
}

/* Three moving averages come close to a Gaussian blur. One of radius r has a variance of
 * r(r + 1) / 3. */
static void blur(uint8_t *levels, struct size size, double deviation)
{
	uint8_t *copy = memory_create((size_t)int_max(size.width, size.height), 1);
	double variance = deviation * deviation;

	for (int passes = 3; passes > 0; passes--) {
		int radius = (int)lround(sqrt(0.25 + 3 * fmax(variance, 0) / passes) - 0.5);

		variance -= radius * (radius + 1) / 3.0;
		for (ptrdiff_t y = 0; y < size.height; y++)
			average_line(levels + y * size.width, 1, size.width, radius, copy);
		for (ptrdiff_t x = 0; x < size.width; x++)
			average_line(levels + x, size.width, size.height, radius, copy);
	}
	free(copy);
}

static void feather(struct photoshop_masking *masking, struct rect area)
{
	struct rect stored = masking->area;
	struct rect both = rect_intersect(stored, area);
	ptrdiff_t width = rect_width(area);

	masking->levels = memory_create((size_t)rect_area(area), 1);
	memset(masking->levels, masking->mask->outside, (size_t)rect_area(area));
	for (int y = both.y0; y < both.y1 && !masking->is_damaged; y++) {
		const uint8_t *row = photoshop_channel_row(masking->channel, y - stored.y0);

		masking->is_damaged = !row;
		for (int x = both.x0; row && x < both.x1; x++)
			masking->levels[(y - area.y0) * width + (x - area.x0)] =
				row[(x - stored.x0) * masking->step];
	}
	blur(masking->levels, rect_size(area), masking->mask->feather);
	masking->area = area;
	masking->step = 1;
}

struct photoshop_masking *photoshop_masking_create(const struct photoshop_file *file,
						   const struct photoshop_mask *mask)
{
	struct photoshop_masking *masking = memory_create(1, sizeof *masking);

	masking->mask = mask;
	if (!mask->pixels.length)
		return masking;
	masking->step = photoshop_sample_bytes(file);
	masking->area = mask->area;
	masking->channel =
		photoshop_channel_create(file, mask->pixels, rect_size(mask->area), 0, 1);
	if (photoshop_masking_bytes(file, mask))
		feather(masking, feathered_area(file, mask));
	return masking;
}

void photoshop_masking_destroy(struct photoshop_masking *masking)
{
	if (!masking)
		return;
	photoshop_channel_destroy(masking->channel);
	free(masking->levels);
	free(masking);
}

bool photoshop_masking_apply(struct photoshop_masking *masking, int y, struct span span,
			     uint8_t *alpha)
{
	enum { WHOLE = 255 * 255 };
	const struct photoshop_mask mask = *masking->mask;
	struct rect area = masking->area;
	const uint8_t *row = NULL;

	if (y >= area.y0 && y < area.y1) {
		row = masking->levels
			      ? masking->levels + (ptrdiff_t)(y - area.y0) * rect_width(area)
			      : photoshop_channel_row(masking->channel, y - area.y0);
		masking->is_damaged |= !row;
	}
	for (int x = span.x0; x < span.x1; x++, alpha++) {
		int level = row && x >= area.x0 && x < area.x1 ? row[(x - area.x0) * masking->step]
							       : mask.outside;

		if (level < 255)
			*alpha = (uint8_t)((*alpha * (WHOLE - (255 - level) * mask.density) +
					    WHOLE / 2) /
					   WHOLE);
	}
	return !masking->is_damaged;
}
