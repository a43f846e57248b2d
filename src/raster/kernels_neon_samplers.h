/* The samplers' primitives for NEON. */
enum { LANES = 4, SHORT_LANES = 8 };

typedef int32x4_t ints;
typedef int16x8_t shorts;

#define ints_min vminq_s32
#define ints_max vmaxq_s32
#define shorts_min vminq_s16
#define shorts_max vmaxq_s16
#define shorts_product_of vqrdmulhq_s16

#include "raster/samplers_taps.h"

/* A draft takes the mean of two pixels, which may be the same one, and so multiplies nothing. */
#define CAN_DRAFT

#define EACH_CHANNEL(i) \
	_Pragma("GCC unroll 4") for (int i = 0; (i) < __builtin_abs(channels); (i)++)

#ifndef __aarch64__
#define vrshrn_high_n_u16(low, a, bits) vcombine_u8(low, vrshrn_n_u16(a, bits))
#define vaddhn_high_s32(low, a, b) vcombine_s16(low, vaddhn_s32(a, b))
#define vshll_high_n_s16(a, bits) vshll_n_s16(vget_high_s16(a), bits)
#define vmlal_high_n_s16(sum, a, b) vmlal_n_s16(sum, vget_high_s16(a), b)
#define vqshrun_high_n_s16(low, a, bits) vcombine_u8(low, vqshrun_n_s16(a, bits))

INLINE uint8x16_t vqtbx1q_u8(uint8x16_t others, uint8x16_t table, uint8x16_t index)
{
	uint8x8x2_t halves = {{vget_low_u8(table), vget_high_u8(table)}};

	return vcombine_u8(vtbx2_u8(vget_low_u8(others), halves, vget_low_u8(index)),
			   vtbx2_u8(vget_high_u8(others), halves, vget_high_u8(index)));
}

INLINE uint8x16_t vqtbl1q_u8(uint8x16_t table, uint8x16_t index)
{
	uint8x8x2_t halves = {{vget_low_u8(table), vget_high_u8(table)}};

	return vcombine_u8(vtbl2_u8(halves, vget_low_u8(index)),
			   vtbl2_u8(halves, vget_high_u8(index)));
}
#endif

/* Three channels give opaque pixels. */
INLINE struct block weigh_channels(struct block a, uint8x16_t near, struct block b, uint8x16_t far,
				   int channels)
{
	struct block result = {{[ALPHA] = vdupq_n_u8(255)}};

	if (channels != 1)
		WEIGH_COLOURS(result, a, near, b, far, WEIGHT_BITS);
	if (channels != 3)
		WEIGH(result.planes[channels - 1], a.planes[channels - 1], near,
		      b.planes[channels - 1], far, WEIGHT_BITS);
	return result;
}

INLINE struct block mean_of(struct block a, struct block b, int channels)
{
	struct block mean = {{[ALPHA] = vdupq_n_u8(255)}};

	EACH_CHANNEL(i)
	{
		mean.planes[i] = vrhaddq_u8(a.planes[i], b.planes[i]);
	}
	return mean;
}

INLINE uint8x16_t narrow_sums(uint16x8_t low, uint16x8_t high)
{
	return vrshrn_high_n_u16(vrshrn_n_u16(low, WEIGHT_BITS), high, WEIGHT_BITS);
}

INLINE shorts shorts_high_sum(const int32_t *values, int32_t base)
{
	return vaddhn_high_s32(vaddhn_s32(vld1q_s32(values), vdupq_n_s32(base)),
			       vld1q_s32(values + LANES), vdupq_n_s32(base));
}

INLINE void offsets_store(int32_t *to, shorts columns, shorts rows, int16_t stride)
{
	rows *= 4;
	vst1q_s32(to,
		  vmlal_n_s16(vshll_n_s16(vget_low_s16(columns), 2), vget_low_s16(rows), stride));
	vst1q_s32(to + LANES, vmlal_high_n_s16(vshll_high_n_s16(columns, 2), rows, stride));
}

/* For the pixels `i` and `i + 1`: both left ones, and then both right ones. */
INLINE uint8x16_t gather_two(struct gather row, int i)
{
	uint32x2_t first = (uint32x2_t)vld1_u8(row.pixels + row.offsets[i]);
	uint32x2_t second = (uint32x2_t)vld1_u8(row.pixels + row.offsets[i + 1]);
#ifdef __aarch64__
	uint8x16_t both;

	/* The intrinsic takes only whole vectors, whose upper halves gcc would clear first. */
	__asm__("zip1 %0.4s, %1.4s, %2.4s" : "=w"(both) : "w"(first), "w"(second));
	return both;
#else
	uint32x2x2_t sides = vzip_u32(first, second);

	return (uint8x16_t)vcombine_u32(sides.val[0], sides.val[1]);
#endif
}

INLINE uint16x8_t weigh_two(struct gather upper, struct gather lower, int i)
{
	const uint8x16_t order = {0, 0, 0, 0, 2, 2, 2, 2, 1, 1, 1, 1, 3, 3, 3, 3};
	uint8x16_t above = gather_two(upper, i);
	uint8x16_t below = gather_two(lower, i);
	uint8x16_t near = vqtbl1q_u8((uint8x16_t)upper.weights, order + (uint8_t)(2 * i));
	uint8x16_t far = vqtbl1q_u8((uint8x16_t)lower.weights, order + (uint8_t)(2 * i));
	uint16x8_t sum = vmull_u8(vget_low_u8(above), vget_low_u8(near));

	sum = vmlal_u8(vmlal_high_u8(sum, above, near), vget_low_u8(below), vget_low_u8(far));
	return vmlal_high_u8(sum, below, far);
}

INLINE void filter_gathered(uint8_t *to, ptrdiff_t pitch, struct gather upper, struct gather lower)
{
	uint8x16_t first = narrow_sums(weigh_two(upper, lower, 0), weigh_two(upper, lower, 2));
	uint8x16_t second = narrow_sums(weigh_two(upper, lower, 4), weigh_two(upper, lower, 6));

	vst1q_u8(to, first);
	vst1q_u8(to + pitch, second);
}

struct taps {
	uint8x16_t left, right, near, far; /* the first two are indexes, from `first` */
	int first, last;
};

struct row_weights {
	uint8x16_t near, far;
};

struct filtered {
	struct block block;
};

INLINE uint8x16_t low_bytes(const int32_t *values)
{
	return vld4q_u8((const uint8_t *)values).val[0];
}

INLINE struct taps taps_create(const struct column_taps *columns, int channels)
{
	int first = int_min(columns->index[0], columns->index[CELL_WIDTH - 1]);
	int last = int_max(columns->index[0], columns->index[CELL_WIDTH - 1]);
	uint8x16_t index = low_bytes(columns->index) - (uint8_t)first;
	struct taps taps = {.left = index,
			    .right = index + 1,
			    .near = low_bytes(columns->near),
			    .far = low_bytes(columns->far),
			    .first = first,
			    .last = last + 1};

	/* A comparison that holds gives -1, which as an index reads nothing. */
	if (channels < 0) {
		uint8x16_t no_near = vceqq_u8(taps.near, vdupq_n_u8(0));
		uint8x16_t no_far = vceqq_u8(taps.far, vdupq_n_u8(0));

		taps.left = (taps.left - no_near) | (no_near & no_far);
		taps.right = (taps.right + no_far) | (no_near & no_far);
	}
	return taps;
}

#define taps_first(taps) ((taps)->first)

INLINE bool taps_are_wide(const struct taps *taps)
{
	return taps->last - taps->first >= CELL_WIDTH;
}

INLINE struct row_weights row_weights_create(int32_t near, int32_t far)
{
	return (struct row_weights){vdupq_n_u8((uint8_t)near), vdupq_n_u8((uint8_t)far)};
}

INLINE struct filtered filter_across(const uint8_t *row, const struct taps *taps, int channels,
				     bool wide)
{
	struct block left = {0}, right = {0};

#pragma GCC unroll 2
	for (int half = 0; half <= wide; half++) {
		struct block table = channels == 1
					     ? (struct block){{vld1q_u8(row + half * CELL_WIDTH)}}
					     : block_load(row + half * BLOCK_BYTES);

		EACH_CHANNEL(i)
		{
			uint8x16_t plane = table.planes[i];

			left.planes[i] =
				half ? vqtbx1q_u8(left.planes[i], plane, taps->left - CELL_WIDTH)
				     : vqtbl1q_u8(plane, taps->left);
			right.planes[i] =
				half ? vqtbx1q_u8(right.planes[i], plane, taps->right - CELL_WIDTH)
				     : vqtbl1q_u8(plane, taps->right);
		}
	}
	if (channels < 0)
		return (struct filtered){mean_of(left, right, channels)};
	return (struct filtered){weigh_channels(left, taps->near, right, taps->far, channels)};
}

INLINE struct filtered filter_down(struct filtered upper, struct filtered lower,
				   const struct row_weights *weights, int channels)
{
	uint8_t near = *(const uint8_t *)&weights->near;
	uint8_t far = *(const uint8_t *)&weights->far;

	if (channels == -4 && !near && !far)
		return (struct filtered){0};
	if (channels < 0 && far == WEIGHT_ONE / 2)
		return (struct filtered){mean_of(upper.block, lower.block, channels)};
	if (channels < 0)
		return far ? lower : upper;
	return (struct filtered){
		weigh_channels(upper.block, weights->near, lower.block, weights->far, channels)};
}

/* The one pixel of a row that each of a cell's takes. */
struct picks {
	uint8x16_t index; /* from `first` */
	int first;
	bool is_wide;
};

INLINE ints pick_rows(const int32_t *upper, const int32_t *lower, const int32_t *far)
{
	return vbslq_s32(vtstq_s32(vld1q_s32(far), vld1q_s32(far)), vld1q_s32(lower),
			 vld1q_s32(upper));
}

INLINE struct picks picks_create(const struct column_taps *columns)
{
	int left = columns->index[0] + (columns->far[0] != 0);
	int right = columns->index[CELL_WIDTH - 1] + (columns->far[CELL_WIDTH - 1] != 0);
	int first = int_min(left, right);

	return (struct picks){.index = low_bytes(columns->index) +
				       (low_bytes(columns->far) >> WEIGHT_BITS) - (uint8_t)first,
			      .first = first,
			      .is_wide = int_max(left, right) - first >= CELL_WIDTH};
}

INLINE struct block pick_across(const uint8_t *row, const struct picks *picks, bool wide)
{
	struct block picked = {{[ALPHA] = vdupq_n_u8(255)}};
	struct block table = block_load(row);
	const int channels = 3;

	EACH_CHANNEL(i)
	{
		picked.planes[i] = vqtbl1q_u8(table.planes[i], picks->index);
	}
	if (!wide)
		return picked;
	table = block_load(row + BLOCK_BYTES);
	EACH_CHANNEL(i)
	{
		picked.planes[i] =
			vqtbx1q_u8(picked.planes[i], table.planes[i], picks->index - CELL_WIDTH);
	}
	return picked;
}

INLINE struct block filtered_block(struct filtered filtered)
{
	return filtered.block;
}

INLINE void filtered_store(uint8_t *to, struct filtered filtered)
{
	vst1q_u8(to, filtered.block.planes[0]);
}

INLINE shorts shorts_load(const uint8_t *from)
{
	return (shorts)vmovl_u8(vld1_u8(from));
}

INLINE shorts shorts_load_doubled(const uint8_t *from)
{
	uint8x8_t bytes = vld1_u8(from);

	return (shorts)vshll_n_u8(vzip_u8(bytes, bytes).val[0], 8);
}

INLINE uint8x16_t levels_of(const shorts *sums)
{
	return vqshrun_high_n_s16(vqshrun_n_s16(sums[0], YUV_FRACTION_BITS), sums[1],
				  YUV_FRACTION_BITS);
}

INLINE struct block block_from_sums(const shorts *blue, const shorts *green, const shorts *red)
{
	return (struct block){{levels_of(blue), levels_of(green), levels_of(red), vdupq_n_u8(255)}};
}

#include "raster/samplers_body.h"
