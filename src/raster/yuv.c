#include "raster/yuv.h"

#include <stddef.h>

/* `red` and `blue` are those colours' shares of luma. The gains stretch the range to 255 levels. */
#define ROUNDED(value) ((int16_t)(((int)(2 * (value)) + 1) / 2))
#define FACTORS(red, blue, black, luma_gain, chroma_gain) \
	{ \
		.luma = ROUNDED(8192 * (luma_gain)), \
		.offset = 16 - ROUNDED(32 * (black) * (luma_gain)), \
		.blue_u = ROUNDED(8192 * (chroma_gain) * (1 - (blue))), \
		.green_u = ROUNDED(8192 * (chroma_gain) * (1 - (blue)) * (blue) / \
				   (1 - (red) - (blue))), \
		.green_v = ROUNDED(8192 * (chroma_gain) * (1 - (red)) * (red) / \
				   (1 - (red) - (blue))), \
		.red_v = ROUNDED(8192 * (chroma_gain) * (1 - (red))), \
	}
#define BOTH_RANGES(red, blue) \
	{ \
		FACTORS(red, blue, 16, 255.0 / 219, 255.0 / 224), FACTORS(red, blue, 0, 1.0, 1.0) \
	}

struct yuv_factors yuv_factors(const struct yuv_frame *frame)
{
	static const struct yuv_factors factors[][2] = {
		[YUV_BT601] = BOTH_RANGES(0.299, 0.114),
		[YUV_BT709] = BOTH_RANGES(0.2126, 0.0722),
	};

	return factors[frame->matrix][frame->full_range];
}

static int byte_at(struct yuv_plane plane, int x, int y)
{
	return plane.bytes[(ptrdiff_t)y * plane.pitch + x];
}

uint32_t yuv_pixel(const struct yuv_frame *frame, struct point at)
{
	struct yuv_factors factors = yuv_factors(frame);
	int y = yuv_product(byte_at(frame->y, at.x, at.y) * 128, factors.luma) + factors.offset;
	int u = (byte_at(frame->u, at.x / 2, at.y / 2) - 128) * 256;
	int v = (byte_at(frame->v, at.x / 2, at.y / 2) - 128) * 256;
	int green = y - yuv_product(u, factors.green_u) - yuv_product(v, factors.green_v);

	return yuv_pixel_from_sums(y + yuv_product(u, factors.blue_u), green,
				   y + yuv_product(v, factors.red_v));
}
