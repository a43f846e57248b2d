/* The kernels' logic, written once. The file that includes this first defines KERNELS (the name of
 * the table), KERNELS_NAME, HEAVY_WORK, CAN_STREAM, and these primitives on a `struct block`, which
 *is one row of a cell:
 *
 *	block_load(from)                    at any alignment
 *	block_store(to, block)              at any alignment
 *	block_stream(to, block)             to a whole cache line; and stream_flush()
 *	block_store_565(to, block, dither)  as pixel_to_565
 *	block_copy(to, from)
 *	block_keep(block, lanes)            clears the pixels outside lanes_between(from, to)
 *	block_over(top, beneath)            as pixel_blend
 *	block_fade(top, beneath, share)     as pixel_fade
 *	block_mix(top, beneath, share)      the same, for an opaque `top`
 *	block_alpha_above(block, threshold) a bit a pixel
 */

#define EACH_ROW(y) _Pragma("GCC unroll 4") for (int(y) = 0; (y) < CELL_HEIGHT; (y)++)

/* Keeps the compiler from working out every address afresh, which costs more than the adding. */
#define OPAQUE(value) __asm__("" : "+r"(value))

/* Steps down the rows of a cell. */
struct row_cursor {
	const uint8_t *at;
	ptrdiff_t pitch, ahead;
};

INLINE struct row_cursor reader_of(struct tile_view view, struct point corner)
{
	struct row_cursor reader = {view_at(view, corner), view.pitch, CELL_HEIGHT * view.pitch};

	OPAQUE(reader.ahead);
	return reader;
}

/* The cell below most likely shows the same image. No hardware prefetcher would guess that, and a
 * small core just waits for every line that it misses. */
INLINE const uint8_t *next_row(struct row_cursor *reader)
{
	const uint8_t *row = reader->at;

	__builtin_prefetch(row + reader->ahead);
	reader->at = row + reader->pitch;
	OPAQUE(reader->at);
	return row;
}

struct target {
	uint8_t *pixels;
	ptrdiff_t pitch;
	enum output output;
	bool is_scratch;
};

INLINE uint8_t *target_at(struct target target, struct point at)
{
	return target.pixels + at.y * target.pitch +
	       at.x * (ptrdiff_t)(target.output == OUTPUT_RGB565 ? 2 : 4);
}

/* Steps down the rows of a cell. A PC's buffer may be ordinary memory, where a store must first
 * fetch its line; if it is write-combined, the prefetch is ignored. */
INLINE uint8_t *next_target_row(uint8_t **at, struct target target)
{
	uint8_t *row = *at;

	if (CAN_STREAM && !target.is_scratch && target.output != OUTPUT_XRGB_STREAMED)
		__builtin_prefetch(row + CELL_HEIGHT * target.pitch, 1);
	*at += target.pitch;
	OPAQUE(*at);
	return row;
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

INLINE void copy_cells(struct tile_view view, cell_set cells, struct target target)
{
	for (; cells; cells &= cells - 1) {
		struct point corner = cell_corner(cells_first(cells));
		struct row_cursor from = reader_of(view, corner);
		uint8_t *to = target_at(target, corner);

		EACH_ROW(y)
		{

			if (target.output == OUTPUT_XRGB)
				block_copy(next_target_row(&to, target), next_row(&from));
			else
				put(next_target_row(&to, target), block_load(next_row(&from)), y,
				    target.output);
		}
	}
}

enum blend { BLEND_OVER, BLEND_MIX, BLEND_CUT_OVER, BLEND_CUT_FADE };

INLINE void blend_cell(const struct coat *coat, struct row_cursor under, struct point corner,
		       struct target target, enum blend blend)
{
	struct row_cursor from = reader_of(coat->view, corner);
	uint8_t *to = target_at(target, corner);
	uint8_t share = opacity_share(coat->opacity);
	struct lanes lanes = lanes_between(int_max(coat->box.x0 - corner.x, 0),
					   int_min(coat->box.x1 - corner.x, CELL_WIDTH));
	int first = coat->box.y0 - corner.y;
	int end = coat->box.y1 - corner.y;

	EACH_ROW(y)
	{
		struct block block = block_load(next_row(&under));
		const uint8_t *top = next_row(&from);

		if (blend == BLEND_OVER)
			block = block_over(block_load(top), block);
		else if (blend == BLEND_MIX)
			block = block_mix(block_load(top), block, share);
		else if (y >= first && y < end && blend == BLEND_CUT_OVER)
			block = block_over(block_keep(block_load(top), lanes), block);
		else if (y >= first && y < end)
			block = block_fade(block_keep(block_load(top), lanes), block, share);

		put(next_target_row(&to, target), block, y, target.output);
	}
}

INLINE void blend_cells(struct recipe *recipe, const struct coat *coat, cell_set cells,
			struct target target, enum blend blend)
{
	for (; cells; cells &= cells - 1) {
		unsigned index = cells_first(cells);
		struct point corner = cell_corner(index);
		const struct tile_view *under = &recipe->views[recipe->latest[index]];

		OPAQUE(under);
		if (target.is_scratch)
			recipe->latest[index] = 0;
		blend_cell(coat, reader_of(*under, corner), corner, target, blend);
	}
}

/* A loop for each kind of cell, so that there is no branch for each cell to guess. */
INLINE void apply_coat(struct recipe *recipe, const struct coat *coat, cell_set cells,
		       struct target target)
{
	if (coat->opacity == 255) {
		blend_cells(recipe, coat, cells & coat->inside, target, BLEND_OVER);
		blend_cells(recipe, coat, cells & ~coat->inside, target, BLEND_CUT_OVER);
	} else {
		cell_set mixed = coat->opaque ? coat->inside : 0;

		blend_cells(recipe, coat, cells & mixed, target, BLEND_MIX);
		blend_cells(recipe, coat, cells & ~mixed, target, BLEND_CUT_FADE);
	}
}

static void note_grounds(struct recipe *recipe)
{
	int lowest = recipe->ground_count - 1;

	/* The lowest tends to have the most cells, so it gets all that the others leave. */
	memset(recipe->latest, lowest, sizeof recipe->latest);
	for (int i = 1; i < lowest; i++)
		for (cell_set cells = recipe->grounds[i] & recipe->held; cells; cells &= cells - 1)
			recipe->latest[cells_first(cells)] = (uint8_t)i;
}

INLINE void paint(struct recipe *recipe, struct target target)
{
	struct target scratch = {(uint8_t *)recipe->scratch, sizeof recipe->scratch[0], OUTPUT_XRGB,
				 true};

	for (int i = recipe->ground_count - 1; i > 0; i--)
		copy_cells(recipe->views[i], recipe->grounds[i] & ~recipe->held, target);
	if (!recipe->held)
		return;
	note_grounds(recipe);
	for (int i = recipe->coat_count - 1; i >= 0; i--) {
		const struct coat coat = recipe->coats[i];

		apply_coat(recipe, &coat, coat.cells & ~coat.last, scratch);
		apply_coat(recipe, &coat, coat.last, target);
	}
}

static void paint_xrgb(struct recipe *recipe, uint8_t *pixels, ptrdiff_t pitch)
{
	paint(recipe, (struct target){pixels, pitch, OUTPUT_XRGB});
}

static void paint_streamed(struct recipe *recipe, uint8_t *pixels, ptrdiff_t pitch)
{
	paint(recipe, (struct target){pixels, pitch, OUTPUT_XRGB_STREAMED});
}

static void paint_565(struct recipe *recipe, uint8_t *pixels, ptrdiff_t pitch)
{
	paint(recipe, (struct target){pixels, pitch, OUTPUT_RGB565});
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
	uint32_t lanes[CELL_WIDTH];
	uint32_t common = UINT32_MAX;

	/* A fixed count is what the compiler needs to use vectors. */
	memset(lanes, 0xff, sizeof lanes);
	for (; count >= CELL_WIDTH; count -= CELL_WIDTH, pixels += CELL_WIDTH)
		for (int i = 0; i < CELL_WIDTH; i++)
			lanes[i] &= pixels[i];
	for (int i = 0; i < CELL_WIDTH; i++)
		common &= lanes[i] & (i < count ? pixels[i] : UINT32_MAX);
	return common;
}

const struct kernels KERNELS = {
	.name = KERNELS_NAME,
	.heavy_work = HEAVY_WORK,
	.paint = {[OUTPUT_XRGB] = paint_xrgb,
		  [OUTPUT_XRGB_STREAMED] = CAN_STREAM ? paint_streamed : paint_xrgb,
		  [OUTPUT_RGB565] = paint_565},
	.flush = stream_flush,
	.alpha_above = alpha_above,
	.common_bits = common_bits,
};
