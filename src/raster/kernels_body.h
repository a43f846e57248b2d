/* The kernels' logic, written once. The file that includes this first defines KERNELS (the name of
 * the table), KERNELS_NAME, SAMPLERS, HEAVY_WORK, CAN_STREAM, and these primitives on a
 * `struct block`, which is one row of a cell:
 *
 *	block_load(from)                    at any alignment
 *	block_stream(to, block)             to a whole cache line; and stream_flush()
 *	block_store_565(to, block, dither)  as pixel_to_565
 *	block_keep(block, lanes)            clears the pixels outside lanes_between(from, to)
 *	block_over(top, beneath)            as pixel_blend
 *	block_fade(top, beneath, share)     as pixel_fade
 *	block_mix(top, beneath, share)      the same, for an opaque `top`
 *	block_alpha_above(block, threshold) a bit a pixel
 *
 * It also defines block_store(to, block), at any alignment; or, if the CPU can step a pointer as it
 * loads or stores, CAN_STEP and the four functions that stand under that name below. Of those,
 * block_read_top is block_read into other registers.
 */

#include "raster/samplers.h"

extern const struct samplers SAMPLERS;

#define EACH_ROW(y) _Pragma("GCC unroll 4") for (int(y) = 0; (y) < CELL_HEIGHT; (y)++)

/* Keeps the compiler from working out every address afresh, which costs more than the adding. */
#define OPAQUE(value) __asm__("" : "+r"(value))

#ifndef CAN_STEP
INLINE struct block block_read(const uint8_t **from, ptrdiff_t step)
{
	struct block block = block_load(*from);

	*from += step;
	OPAQUE(*from);
	return block;
}

INLINE void block_write(uint8_t **to, ptrdiff_t step, struct block block)
{
	block_store(*to, block);
	*to += step;
	OPAQUE(*to);
}

#define block_read_top block_read

INLINE void block_copy(uint8_t **to, ptrdiff_t to_step, const uint8_t **from, ptrdiff_t from_step)
{
	block_write(to, to_step, block_read(from, from_step));
}
#endif

enum { BLOCK_BYTES = sizeof(uint32_t[CELL_WIDTH]) };

/* Steps down the rows of a cell, or along a row of a whole band. */
struct block_reader {
	const uint8_t *at;
	ptrdiff_t step;
	ptrdiff_t ahead; /* to the cell below */
};

INLINE struct block_reader reader_of(struct tile_view view, struct point corner)
{
	ptrdiff_t ahead = CELL_HEIGHT * view.pitch;

	OPAQUE(ahead);
	return (struct block_reader){view_at(view, corner), view.pitch, ahead};
}

INLINE struct block_reader reader_along(struct tile_view view, int y)
{
	struct block_reader reader = reader_of(view, (struct point){0, y});

	reader.step = BLOCK_BYTES;
	return reader;
}

/* The cell below most likely shows the same image. No hardware prefetcher would guess that, and a
 * small core just waits for every line that it misses. */
INLINE void look_ahead(const struct block_reader *reader)
{
	__builtin_prefetch(reader->at + reader->ahead);
}

INLINE struct block read_next(struct block_reader *reader)
{
	look_ahead(reader);
	return block_read(&reader->at, reader->step);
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

struct block_writer {
	struct target target;
	uint8_t *at;
	ptrdiff_t step;
	ptrdiff_t ahead; /* to what will be written soon */
};

INLINE struct block_writer writer_of(struct target target, struct point corner)
{
	return (struct block_writer){target, target_at(target, corner), target.pitch,
				     CELL_HEIGHT * target.pitch};
}

INLINE struct block_writer writer_along(struct target target, int y)
{
	struct block_writer writer = writer_of(target, (struct point){0, y});

	writer.step = target.output == OUTPUT_RGB565 ? BLOCK_BYTES / 2 : BLOCK_BYTES;
	return writer;
}

/* A PC's buffer may be ordinary memory, where a store must first fetch its line; if it is
 * write-combined, the prefetch is ignored. */
INLINE void prepare_to_write(const struct block_writer *writer)
{
	if (CAN_STREAM && !writer->target.is_scratch &&
	    writer->target.output != OUTPUT_XRGB_STREAMED)
		__builtin_prefetch(writer->at + writer->ahead, 1);
}

/* `y` is the row in the cell. */
INLINE void write_next(struct block_writer *writer, struct block block, int y)
{
	prepare_to_write(writer);
	if (writer->target.output == OUTPUT_XRGB) {
		block_write(&writer->at, writer->step, block);
		return;
	}
	if (writer->target.output == OUTPUT_RGB565)
		block_store_565(writer->at, block, dither_pattern[y]);
	else
		block_stream(writer->at, block);
	writer->at += writer->step;
	OPAQUE(writer->at);
}

INLINE void copy_next(struct block_writer *to, struct block_reader *from, int y)
{
	if (to->target.output == OUTPUT_XRGB) {
		prepare_to_write(to);
		look_ahead(from);
		block_copy(&to->at, to->step, &from->at, from->step);
	} else {
		write_next(to, read_next(from), y);
	}
}

#define EACH_COLUMN(x) _Pragma("GCC unroll 8") for (int(x) = 0; (x) < TILE_SIDE; (x)++)

/* The first cell of each band that `cells` fills. Such a band is painted in rows, which needs no
 * address for each cell. */
INLINE cell_set whole_bands(cell_set cells)
{
	cells &= cells >> 4;
	cells &= cells >> 2;
	return cells & cells >> 1 & EVERY_BAND;
}

INLINE void copy_cells(struct tile_view view, cell_set cells, struct target target)
{
	if (!cells)
		return;

	cell_set bands = whole_bands(cells);

	cells ^= bands * 0xff;
	for (; bands; bands &= bands - 1) {
		for (int y = 0, top = cell_corner(cells_first(bands)).y; y < CELL_HEIGHT; y++) {
			struct block_reader from = reader_along(view, top + y);
			struct block_writer to = writer_along(target, top + y);

			EACH_COLUMN(x)
			copy_next(&to, &from, y);
		}
	}
	EACH_CELL(index, cells)
	{
		struct block_reader from = reader_of(view, cell_corner(index));
		struct block_writer to = writer_of(target, cell_corner(index));

		EACH_ROW(y)
		copy_next(&to, &from, y);
	}
}

enum blend { BLEND_OVER, BLEND_MIX, BLEND_CUT_OVER, BLEND_CUT_FADE };

INLINE struct block blend_blocks(struct block top, struct block beneath, uint8_t share,
				 enum blend blend)
{
	return blend == BLEND_MIX        ? block_mix(top, beneath, share)
	       : blend == BLEND_CUT_FADE ? block_fade(top, beneath, share)
					 : block_over(top, beneath);
}

INLINE void blend_next(struct block_writer *to, struct block_reader *top,
		       struct block_reader *under, int y, uint8_t share, enum blend blend)
{
	look_ahead(top);

	struct block block = block_read_top(&top->at, top->step);

	write_next(to, blend_blocks(block, read_next(under), share, blend), y);
}

/* Rows outside the box are read from a clear one, which is cheaper than a branch. */
INLINE void blend_cut_cell(const struct coat *coat, struct block_reader under, struct point corner,
			   struct block_writer to, enum blend blend)
{
	static const uint32_t clear_row[CELL_WIDTH];
	struct block_reader from = reader_of(coat->view, corner);
	struct lanes lanes = lanes_between(int_max(coat->box.x0 - corner.x, 0),
					   int_min(coat->box.x1 - corner.x, CELL_WIDTH));
	uint32_t rows = bits_between(coat->box.y0, coat->box.y1) >> corner.y;

	EACH_ROW(y)
	{
		const uint8_t *row = rows >> y & 1 ? from.at : (const uint8_t *)clear_row;

		OPAQUE(row);

		struct block top = block_keep(block_read_top(&row, BLOCK_BYTES), lanes);

		look_ahead(&from);
		from.at += from.step;
		write_next(
			&to,
			blend_blocks(top, read_next(&under), opacity_share(coat->opacity), blend),
			y);
	}
}

INLINE void blend_cells(struct recipe *recipe, const struct coat *coat, cell_set cells,
			struct target target, enum blend blend)
{
	uint8_t *latest = recipe->latest;

	OPAQUE(latest);
	EACH_CELL(index, cells)
	{
		struct point corner = cell_corner(index);
		const struct tile_view *view = &recipe->views[latest[index]];

		OPAQUE(view);

		struct block_reader under =
			reader_of((struct tile_view){view->corner, view->pitch}, corner);
		struct block_writer to = writer_of(target, corner);

		if (target.is_scratch)
			latest[index] = 0;
		if (blend == BLEND_CUT_OVER || blend == BLEND_CUT_FADE) {
			blend_cut_cell(coat, under, corner, to, blend);
			continue;
		}

		struct block_reader top = reader_of(coat->view, corner);

		EACH_ROW(y)
		blend_next(&to, &top, &under, y, opacity_share(coat->opacity), blend);
	}
}

/* Cross-fades the whole bands that have one view beneath them, and returns the other cells. */
INLINE cell_set mix_bands(struct recipe *recipe, const struct coat *coat, cell_set cells,
			  struct target target)
{
	for (cell_set bands = whole_bands(cells); bands; bands &= bands - 1) {
		unsigned index = cells_first(bands);
		uint8_t *latest = recipe->latest + index;
		struct tile_view view = recipe->views[*latest];

		if (word_load(latest) != *latest * EVERY_BAND)
			continue;
		cells ^= (bands & -bands) * 0xff;
		if (target.is_scratch)
			memset(latest, 0, TILE_SIDE);
		for (int y = 0; y < CELL_HEIGHT; y++) {
			struct block_reader top =
				reader_along(coat->view, cell_corner(index).y + y);
			struct block_reader under = reader_along(view, cell_corner(index).y + y);
			struct block_writer to = writer_along(target, cell_corner(index).y + y);

			EACH_COLUMN(x)
			blend_next(&to, &top, &under, y, opacity_share(coat->opacity), BLEND_MIX);
		}
	}
	return cells;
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

		blend_cells(recipe, coat, mix_bands(recipe, coat, cells & mixed, target), target,
			    BLEND_MIX);
		blend_cells(recipe, coat, cells & ~mixed, target, BLEND_CUT_FADE);
	}
}

INLINE void note_grounds(struct recipe *recipe)
{
	int lowest = recipe->ground_count - 1;

	/* The lowest tends to have the most cells, so it gets all that the others leave. */
	memset(recipe->latest, lowest, sizeof recipe->latest);
	for (int i = 1; i < lowest; i++)
		EACH_CELL(index, recipe->grounds[i] & recipe->held)
	recipe->latest[index] = (uint8_t)i;
}

static void sample_coat(struct recipe *recipe, const struct coat *coat)
{
	const struct sampling *sampling = &recipe->samplings[coat->sampling - 1];

	if (coat->cells)
		SAMPLERS.any[sampling->mapping->path](sampling, coat->cells,
						      (uint8_t *)recipe->sampled);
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
		if (recipe->coats[i].sampling)
			sample_coat(recipe, &recipe->coats[i]);

		const struct coat coat = recipe->coats[i];

		if (coat.cells != coat.last)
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
	.samplers = &SAMPLERS,
	.flush = stream_flush,
	.alpha_above = alpha_above,
	.common_bits = common_bits,
};
