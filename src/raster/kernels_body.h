/* The kernels' logic, written once. The file that includes this first defines KERNELS (the name of
 * the table), and these primitives on a `struct block`, which is one row of a cell:
 *
 *	block_load(from)                    at any alignment
 *	block_store(to, block)              at any alignment
 *	block_stream(to, block)             to a whole cache line; and stream_flush()
 *	block_store_565(to, block, dither)  as pixel_to_565
 *	block_copy(to, from)
 *	block_keep(block, lanes)            clears the pixels outside lanes_between(from, to)
 *	block_over(top, beneath)            as pixel_over
 *	block_fade(top, beneath, opacity)   as pixel_fade
 *	block_mix(top, beneath, opacity)    the same, for an opaque `top`
 *	block_alpha_above(block, threshold) a bit a pixel
 */

enum { BLOCK_BYTES = CELL_WIDTH * sizeof(uint32_t) };

/* Named rows, not an array, so that a whole cell stays in registers. */
struct cell {
	struct block a, b, c, d;
};

#define EACH_ROW(STEP) STEP(a, 0) STEP(b, 1) STEP(c, 2) STEP(d, 3)

INLINE const uint8_t *source_at(const struct source *source, ptrdiff_t x, ptrdiff_t y)
{
	return (const uint8_t *)(source->pixels + (uintptr_t)(y * source->pitch + x * 4));
}

/* The same cell of the next band most likely shows the same source. No hardware prefetcher would
 * guess that, and a small core just waits for every line that it misses. */
INLINE void prefetch_below(const uint8_t *from, ptrdiff_t pitch)
{
#define STEP(row, y) __builtin_prefetch(from + (CELL_HEIGHT + (y)) * pitch + BLOCK_BYTES - 1);
	EACH_ROW(STEP)
#undef STEP
}

/* Where the source's box cuts through the cell. */
INLINE struct cell blend_edge(struct cell cell, const struct source *source, const uint8_t *from,
			      int x, int top)
{
	struct lanes lanes = lanes_between(int_max(source->box.x0 - x, 0),
					   int_min(source->box.x1 - x, CELL_WIDTH));
	int first = source->box.y0 - top;
	int end = source->box.y1 - top;
	ptrdiff_t pitch = source->pitch;

#define KEPT(y) block_keep(block_load(from + (y)*pitch), lanes)
#define OVER(row, y) \
	if ((y) >= first && (y) < end) \
		cell.row = block_over(KEPT(y), cell.row);
#define FADE(row, y) \
	if ((y) >= first && (y) < end) \
		cell.row = block_fade(KEPT(y), cell.row, source->opacity);
	if (source->opacity == 255) {
		EACH_ROW(OVER)
	} else {
		EACH_ROW(FADE)
	}
#undef KEPT
#undef OVER
#undef FADE
	return cell;
}

/* `place` has the cell's bit and the band's, laid out as in a source's `inner`. */
INLINE struct cell blend(struct cell cell, const struct source *source, int x, int top,
			 uint64_t place)
{
	const uint8_t *from = source_at(source, x, top);
	ptrdiff_t pitch = source->pitch;

	prefetch_below(from, pitch);
#define OVER(row, y) cell.row = block_over(block_load(from + (y)*pitch), cell.row);
#define MIX(row, y) cell.row = block_mix(block_load(from + (y)*pitch), cell.row, source->opacity);
	if (__builtin_expect(!(place & ~source->plain), 1)) {
		EACH_ROW(OVER)
	} else if (source->opaque && !(place & ~source->inner)) {
		EACH_ROW(MIX)
	} else {
		cell = blend_edge(cell, source, from, x, top);
	}
#undef OVER
#undef MIX
	return cell;
}

INLINE void put(uint8_t *to, struct block block, int y, enum output output)
{
	if (output == OUTPUT_RGB565)
		block_store_565(to, block, dither_pattern[y]);
	else if (output == OUTPUT_XRGB_STREAMED)
		block_stream(to, block);
	else
		block_store(to, block);
}

INLINE ptrdiff_t output_bytes(enum output output)
{
	return output == OUTPUT_RGB565 ? 2 : 4;
}

INLINE void copy_run(uint8_t *to, ptrdiff_t pitch, const uint8_t *from, ptrdiff_t from_pitch,
		     int cells, enum output output)
{
	do {
		prefetch_below(from, from_pitch);
#define STEP(row, y) \
	if (output == OUTPUT_XRGB) \
		block_copy(to + (y)*pitch, from + (y)*from_pitch); \
	else \
		put(to + (y)*pitch, block_load(from + (y)*from_pitch), y, output);
		EACH_ROW(STEP)
#undef STEP
		from += BLOCK_BYTES;
		to += CELL_WIDTH * output_bytes(output);
	} while (--cells);
}

INLINE void blend_cell(uint8_t *to, ptrdiff_t pitch, const struct stack *stack, int index, int band,
		       enum output output)
{
	int x = index * CELL_WIDTH;
	int top = band * CELL_HEIGHT;
	uint64_t place = (uint64_t)(1U << band) << BAND_CELLS | 1U << index;
	const uint8_t *from = source_at(stack->source, x, top);
	ptrdiff_t from_pitch = stack->source->pitch;
	struct cell cell;

	prefetch_below(from, from_pitch);
#define STEP(row, y) cell.row = block_load(from + (y)*from_pitch);
	EACH_ROW(STEP)
#undef STEP
	stack = stack->above;
	do
		cell = blend(cell, stack->source, x, top, place);
	while ((stack = stack->above));
#define STEP(row, y) put(to + x * output_bytes(output) + (y)*pitch, cell.row, y, output);
	EACH_ROW(STEP)
#undef STEP
}

INLINE void paint(const struct band *band, uint8_t *pixels, ptrdiff_t pitch, enum output output)
{
	int index = band->index;

	for (uint32_t starts = band->starts; starts; starts &= starts - 1) {
		int first = lowest_bit(starts);
		int cells = band_run_length(band, first);
		const struct stack *stack = band->stacks[first];
		int x = first * CELL_WIDTH;

		if (!stack->above)
			copy_run(pixels + x * output_bytes(output), pitch,
				 source_at(stack->source, x, index * CELL_HEIGHT),
				 stack->source->pitch, cells, output);
		else
			do
				blend_cell(pixels, pitch, stack, first++, index, output);
			while (--cells);
	}
}

static void paint_xrgb(const struct band *band, uint8_t *pixels, ptrdiff_t pitch)
{
	paint(band, pixels, pitch, OUTPUT_XRGB);
}

static void paint_streamed(const struct band *band, uint8_t *pixels, ptrdiff_t pitch)
{
	paint(band, pixels, pitch, CAN_STREAM ? OUTPUT_XRGB_STREAMED : OUTPUT_XRGB);
}

static void paint_565(const struct band *band, uint8_t *pixels, ptrdiff_t pitch)
{
	paint(band, pixels, pitch, OUTPUT_RGB565);
}

static void alpha_above(uint16_t *bits, const uint32_t *pixels, int count, int threshold)
{
	for (; count > 0; count -= CELL_WIDTH, pixels += CELL_WIDTH)
		*bits++ = block_alpha_above(block_load(pixels), (uint8_t)threshold);
	if (count)
		bits[-1] &= (uint16_t)bits_between(0, CELL_WIDTH + count);
}

static uint32_t common_bits(const uint32_t *pixels, int count)
{
	uint32_t common = UINT32_MAX;

	for (int i = 0; i < count; i++)
		common &= pixels[i];
	return common;
}

const struct kernels KERNELS = {
	.name = KERNELS_NAME,
	.paint = {[OUTPUT_XRGB] = paint_xrgb,
		  [OUTPUT_XRGB_STREAMED] = paint_streamed,
		  [OUTPUT_RGB565] = paint_565},
	.flush = stream_flush,
	.alpha_above = alpha_above,
	.common_bits = common_bits,
};
