/* A pose in fixed point: for each pixel of the panel, where to sample an image. This is the one
 * definition of a posed sprite's pixels, which the kernels and the pickers all follow.
 *
 * The filter weighs two neighbouring pixels in each of two rows. On the separable paths it weighs
 * each row, rounds, weighs the two results, and rounds again. On the others it rounds the four
 * weights, and then their sum. Everything here is in the panel's orientation. */
#pragma once

#include "raster/pose.h"
#include "raster/prepared.h"

enum {
	COORDINATE_BITS = 20, /* after the point */
	COORDINATE_ONE = 1 << COORDINATE_BITS,
	WEIGHT_BITS = 7,
	WEIGHT_ONE = 1 << WEIGHT_BITS,
	WEIGHT_SHIFT = COORDINATE_BITS - WEIGHT_BITS,
	/* Included in each coordinate, so that cutting off its low bits rounds the weight. */
	COORDINATE_BIAS = 1 << (WEIGHT_SHIFT - 1),
	/* Up to this step, the coordinates within one cell fit 16 bits, weight included. */
	MAX_VECTOR_STEP = 12 * COORDINATE_ONE,
	/* Up to this step, the pixels for one vector can be shuffled out of a single load. */
	MAX_SHUFFLED_STEP = 2 * COORDINATE_ONE,
};

/* One coordinate in the image, whose pixels have their centres at whole numbers. */
struct image_axis {
	int64_t start;          /* at the mapping's origin */
	int64_t step_x, step_y; /* for each pixel of the panel */
	int first, end;         /* the part of the image that is shown */
	int size;               /* of the image */
	bool hard, wrap;        /* as in sprite_set_hard_edges and sprite_set_wrap */
};

/* Which sampler draws it. The first two are the separable ones. */
enum sampling_path { PATH_SCALED, PATH_FILM, PATH_TURNED, PATH_SCALAR, PATH_COUNT };

/* Points of the panel are measured from an origin that moves with the sprite, so a move by whole
 * pixels changes nothing here. */
struct mapping {
	const struct image *image;
	struct image_axis u, v;
	enum sampling_path path;
	int weight_step;     /* its weights are multiples of this, which is 1 but for a draft */
	struct point anchor; /* the origin, upright and from the sprite's top left corner */
	struct rect bounds;  /* of all that is shown: exact unless turned, and perhaps empty */
};

/* `source` is upright. The posed sprite then makes a `turn` about the origin. */
struct mapping mapping_create(const struct image *image, struct rect source, struct pose pose,
			      enum rotation turn, bool hard, bool wrap);

/* The filtered pixel; transparent where the sprite has none. Film that is not turned is drawn with
 * smoother colour than this gives. */
uint32_t mapping_pixel(const struct mapping *mapping, struct point at);

/* `wanted` has a bit for each of the 32 pixels from `at` rightwards. Gives those of them whose
 * alpha is above `threshold`. */
uint32_t mapping_hits(const struct mapping *mapping, struct point at, uint32_t wanted,
		      int threshold);

static inline int64_t axis_at(const struct image_axis *axis, struct point at)
{
	return axis->start + axis->step_x * at.x + axis->step_y * at.y;
}

/* Coordinates from `low` up to `high`. */
struct interval {
	int64_t low, high;
};

/* Where the axis gives some weight to the image. */
static inline struct interval axis_shown(const struct image_axis *axis)
{
	int64_t first = (int64_t)axis->first * COORDINATE_ONE;
	int64_t end = (int64_t)axis->end * COORDINATE_ONE;

	if (axis->hard)
		return (struct interval){first - COORDINATE_ONE / 2, end - COORDINATE_ONE / 2};
	return (struct interval){first - COORDINATE_ONE + (1 << WEIGHT_SHIFT), end};
}

/* Where it gives the image all the weight. */
static inline struct interval axis_covered(const struct image_axis *axis)
{
	if (axis->hard)
		return axis_shown(axis);
	return (struct interval){(int64_t)axis->first * COORDINATE_ONE,
				 (int64_t)(axis->end - 1) * COORDINATE_ONE + (1 << WEIGHT_SHIFT)};
}

static inline bool interval_contains(struct interval interval, int64_t coordinate)
{
	return coordinate >= interval.low && coordinate < interval.high;
}

/* The least and the most by which a coordinate in a block of pixels exceeds that of the first. */
static inline struct interval axis_spread(const struct image_axis *axis, struct size block)
{
	int64_t across = axis->step_x * (block.width - 1);
	int64_t down = axis->step_y * (block.height - 1);

	return (struct interval){(across < 0 ? across : 0) + (down < 0 ? down : 0),
				 (across > 0 ? across : 0) + (down > 0 ? down : 0)};
}

/* The two rows or columns that the filter reads, both within the image. */
struct tap_pair {
	int index[2];
	bool shown[2];
	uint32_t fraction; /* the second one's weight, and WEIGHT_ONE less the first one's */
};

struct tap_pair axis_taps(const struct image_axis *axis, int64_t coordinate);

/* To the nearest multiple of a mapping's `weight_step`. */
static inline uint32_t round_weight(uint32_t fraction, int step)
{
	return (fraction + (uint32_t)step / 2) & -(uint32_t)step;
}

/* Weighs each channel of two pixels. */
static inline uint32_t pixel_weigh(uint32_t a, uint32_t a_weight, uint32_t b, uint32_t b_weight)
{
	uint32_t even = (a & 0x00ff00ff) * a_weight + (b & 0x00ff00ff) * b_weight;
	uint32_t odd = (a >> 8 & 0x00ff00ff) * a_weight + (b >> 8 & 0x00ff00ff) * b_weight;

	return ((even + 0x00400040) >> WEIGHT_BITS & 0x00ff00ff) |
	       ((odd + 0x00400040) << (8 - WEIGHT_BITS) & 0xff00ff00);
}

static inline uint32_t pixel_between(uint32_t a, uint32_t b, uint32_t fraction)
{
	return pixel_weigh(a, WEIGHT_ONE - fraction, b, fraction);
}

/* Weighs two pairs of pixels. Each pair's weights are the low and the high byte of a number. */
static inline uint32_t pixel_weigh_four(const uint32_t upper[2], uint32_t upper_weights,
					const uint32_t lower[2], uint32_t lower_weights)
{
	uint32_t pixels[] = {upper[0], upper[1], lower[0], lower[1]};
	uint32_t weights = upper_weights | lower_weights << 16;
	uint32_t even = 0x00400040;
	uint32_t odd = 0x00400040;

#pragma GCC unroll 4
	for (int i = 0; i < 4; i++, weights >>= 8) {
		even += (pixels[i] & 0x00ff00ff) * (weights & 0xff);
		odd += (pixels[i] >> 8 & 0x00ff00ff) * (weights & 0xff);
	}
	return (even >> WEIGHT_BITS & 0x00ff00ff) | (odd << (8 - WEIGHT_BITS) & 0xff00ff00);
}
