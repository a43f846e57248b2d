/* A frame of film as decoders give it: 8-bit YUV 4:2:0, in three planes. */
#pragma once

#include "base/geometry.h"

/* Kernels load whole vectors, so this many bytes after each plane must be readable. */
enum { YUV_SLACK = 64 };

enum yuv_matrix { YUV_BT601, YUV_BT709 };

struct yuv_plane {
	const uint8_t *bytes;
	int pitch; /* bytes from one row to the next */
};

struct yuv_frame {
	struct size size;         /* of `y` */
	struct yuv_plane y, u, v; /* `u` and `v` are half as wide and high, rounded up */
	enum yuv_matrix matrix;
	bool full_range; /* 0 to 255, where limited range has black at 16 and white at 235 */
};

/* The conversion to RGB in 16-bit arithmetic. Each sum is in 32nds of a level. */
struct yuv_factors {
	int16_t luma;                            /* in 8192ths, for Y times 128 */
	int16_t offset;                          /* takes away black, and rounds */
	int16_t blue_u, green_u, green_v, red_v; /* in 4096ths, for U or V less 128, times 256 */
};

enum { YUV_FRACTION_BITS = 5 };

struct yuv_factors yuv_factors(const struct yuv_frame *frame);

/* `value` times `factor` / 32768, to nearest, as one vector instruction does it. */
static inline int yuv_product(int value, int factor)
{
	return (value * factor + (1 << 14)) >> 15;
}

static inline uint32_t yuv_level(int sum)
{
	return (uint32_t)int_clamp(sum >> YUV_FRACTION_BITS, 0, 255);
}

static inline uint32_t yuv_pixel_from_sums(int blue, int green, int red)
{
	return 0xff000000 | yuv_level(red) << 16 | yuv_level(green) << 8 | yuv_level(blue);
}

/* An opaque pixel. `at` lies in the frame. */
uint32_t yuv_pixel(const struct yuv_frame *frame, struct point at);
