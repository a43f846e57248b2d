#include "media/formats/jpeg_means.h"

#include "base/memory.h"

#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

enum {
	COMPONENTS = 3,
	MAX_CODE_BITS = 16,
	QUICK_BITS = 12,
	MAX_LEAD = 8, /* coefficients that a stride covers before its last code */
	INPUT = 65536,
	MARGIN = 16384, /* more than any one unit of blocks takes */
};

/* A step is how many bits to drop and, in the byte above, how many coefficients they stand for. */
enum { COEFFICIENTS_SHIFT = 8, BITS_MASK = 63 };

struct code {
	const JHUFF_TBL *table;
	uint16_t symbols[1 << QUICK_BITS]; /* a symbol above its length; 0 if the code is longer */
	uint16_t strides[1 << QUICK_BITS]; /* one step over as many codes as fit; 0 likewise */
};

/* The bits arrive highest first. */
struct bits {
	uint64_t held;
	unsigned count;
	const uint8_t *next;
};

struct component {
	struct code mean, detail;
	struct size blocks; /* in a unit */
	int quantum, previous;
	uint8_t *means; /* of one row of units */
	int *columns;   /* for each pixel, its place in a row of `means` */
};

struct scan {
	const struct reader *reader;
	int64_t offset;
	bool ended;
	struct bits bits;
	uint8_t *input_end;
	struct size unit; /* in pixels of the result */
	int units_across;
	unsigned interval, since_restart;
	struct component components[COMPONENTS];
	uint8_t packed[INPUT];
	uint8_t input[INPUT + 3 * MARGIN];
};

static unsigned search(const JHUFF_TBL *table, uint64_t held)
{
	unsigned rank = 0;
	unsigned passed = 0;

	for (unsigned length = 1; length <= MAX_CODE_BITS; length++, held <<= 1) {
		rank = 2 * rank + (unsigned)(held >> 63);
		if (rank < table->bits[length])
			return (unsigned)table->huffval[(passed + rank) & 255] << 8 | length;
		rank -= table->bits[length];
		passed += table->bits[length];
	}
	/* No such code. Any step will do: the scan then fails to end where its bytes do. */
	return MAX_CODE_BITS;
}

static inline unsigned find(const struct code *code, uint64_t held)
{
	unsigned found = code->symbols[held >> (64 - QUICK_BITS)];

	return __builtin_expect(found != 0, 1) ? found : search(code->table, held);
}

/* A symbol is a run of zeros and the size of the value that follows. No size ends the block,
 * unless the run is the longest. */
static inline unsigned step_of(unsigned found)
{
	unsigned size = found >> 8 & 15;
	unsigned run = found >> 12;

	return (size || run == 15 ? run + 1 : DCTSIZE2) << COEFFICIENTS_SHIFT |
	       ((found & 255) + size);
}

static unsigned stride_of(const struct code *code, unsigned window)
{
	unsigned stride = 0;

	while (stride >> COEFFICIENTS_SHIFT <= MAX_LEAD && (stride & BITS_MASK) < QUICK_BITS) {
		unsigned used = stride & BITS_MASK;
		unsigned found = code->symbols[window << used & ((1 << QUICK_BITS) - 1)];

		if (!found || used + (found & 255) > QUICK_BITS)
			break;
		stride += step_of(found);
	}
	return stride;
}

static void code_init(struct code *code, const JHUFF_TBL *table)
{
	code->table = table;
	for (unsigned i = 0; i < 1 << QUICK_BITS; i++) {
		unsigned found = search(table, (uint64_t)i << (64 - QUICK_BITS));

		code->symbols[i] = (found & 255) <= QUICK_BITS ? (uint16_t)found : 0;
	}
	for (unsigned i = 0; i < 1 << QUICK_BITS; i++)
		code->strides[i] = (uint16_t)stride_of(code, i);
}

/* Copies packed bytes without their stuffing and restart markers, and returns how many it used. */
static size_t unstuff(struct scan *scan, size_t count)
{
	const uint8_t *from = scan->packed;
	const uint8_t *end = from + count;

	while (from < end && !scan->ended) {
		const uint8_t *marker = memchr(from, 0xff, (size_t)(end - from));
		size_t plain = (size_t)((marker ? marker : end) - from);

		memcpy(scan->input_end, from, plain);
		scan->input_end += plain;
		from += plain;
		if (end - from < 2)
			break;
		if (from[1] == 0)
			*scan->input_end++ = 0xff;
		else if (from[1] != 0xff && (from[1] & ~7) != JPEG_RST0)
			scan->ended = true;
		from += from[1] == 0xff ? 1 : 2;
	}
	return (size_t)(from - scan->packed);
}

static void top_up(struct scan *scan)
{
	while (!scan->ended && scan->input_end - scan->bits.next < MARGIN) {
		size_t left = (size_t)(scan->input_end - scan->bits.next);
		size_t got = reader_read(scan->reader, scan->offset, scan->packed, INPUT);

		memmove(scan->input, scan->bits.next, left);
		scan->bits.next = scan->input;
		scan->input_end = scan->input + left;
		scan->offset += (int64_t)unstuff(scan, got);
		scan->ended |= got < INPUT;
	}
}

static ptrdiff_t bytes_unread(const struct scan *scan)
{
	return scan->input_end - scan->bits.next + scan->bits.count / 8;
}

/* Leaves at least 56 bits held: enough for two strides. */
static inline void refill(struct bits *bits)
{
	uint64_t word;

	memcpy(&word, bits->next, sizeof word);
	bits->held |= be64toh(word) >> bits->count;
	bits->next += (63 - bits->count) / 8;
	bits->count |= 56;
}

/* Returns the coefficients passed. */
static inline unsigned take_step(struct bits *bits, unsigned step)
{
	bits->held <<= step & BITS_MASK;
	bits->count -= step & BITS_MASK;
	return step >> COEFFICIENTS_SHIFT;
}

static inline unsigned take_stride(struct bits *bits, const struct code *code)
{
	unsigned stride = code->strides[bits->held >> (64 - QUICK_BITS)];

	if (__builtin_expect(stride != 0, 1))
		return take_step(bits, stride);
	refill(bits);

	unsigned passed = take_step(bits, step_of(search(code->table, bits->held)));

	refill(bits);
	return passed;
}

static inline int take_difference(struct bits *bits, const struct code *code)
{
	refill(bits);

	unsigned found = find(code, bits->held);
	unsigned size = found >> 8 & 15;

	take_step(bits, found & 255);

	int value = (int)(bits->held >> 1 >> (63 - size));
	int negative = (int)(bits->held >> 63) - 1;

	take_step(bits, size);
	return value - (negative & ((1 << size) - 1));
}

/* A full block has no closing code, so its last coefficients are taken singly. */
static inline uint8_t read_block(struct bits *bits, struct component *component)
{
	unsigned done = 1;

	component->previous =
		(int16_t)(component->previous + take_difference(bits, &component->mean));
	do {
		refill(bits);
		done += take_stride(bits, &component->detail);
		if (done >= DCTSIZE2 - MAX_LEAD)
			break;
		done += take_stride(bits, &component->detail);
	} while (done < DCTSIZE2 - MAX_LEAD);
	while (done < DCTSIZE2) {
		refill(bits);
		done += take_step(bits, step_of(find(&component->detail, bits->held)));
	}
	return (uint8_t)int_clamp(((component->previous * component->quantum + 4) >> 3) + 128, 0,
				  255);
}

static void restart_if_due(struct scan *scan)
{
	if (scan->interval && scan->since_restart++ == scan->interval) {
		take_step(&scan->bits, scan->bits.count % 8);
		for (int i = 0; i < COMPONENTS; i++)
			scan->components[i].previous = 0;
		scan->since_restart = 1;
	}
}

static bool read_unit(struct scan *scan, int column)
{
	top_up(scan);
	restart_if_due(scan);

	struct bits bits = scan->bits;

	for (int i = 0; i < COMPONENTS; i++) {
		struct component *component = &scan->components[i];
		struct size blocks = component->blocks;

		for (int y = 0; y < blocks.height; y++)
			for (int x = 0; x < blocks.width; x++)
				component->means[(y * scan->units_across + column) * blocks.width +
						 x] = read_block(&bits, component);
	}
	scan->bits = bits;
	return bytes_unread(scan) >= 0;
}

/* JFIF's weights, with 16 fractional bits. */
static uint32_t from_ycbcr(int luma, int blue, int red)
{
	int base = (luma << 16) + (1 << 15);
	int r = (base + 91881 * red) >> 16;
	int g = (base - 22554 * blue - 46802 * red) >> 16;
	int b = (base + 116130 * blue) >> 16;

	return 0xff000000 | (uint32_t)(int_clamp(r, 0, 255) << 16 | int_clamp(g, 0, 255) << 8 |
				       int_clamp(b, 0, 255));
}

static void paint_row(const struct scan *scan, int y, uint32_t *row, int width)
{
	const struct component *parts = scan->components;
	const uint8_t *means[COMPONENTS];

	for (int i = 0; i < COMPONENTS; i++)
		means[i] = parts[i].means +
			   (ptrdiff_t)(y * parts[i].blocks.height / scan->unit.height) *
				   scan->units_across * parts[i].blocks.width;
	for (int x = 0; x < width; x++)
		row[x] = from_ycbcr(means[0][parts[0].columns[x]],
				    means[1][parts[1].columns[x]] - 128,
				    means[2][parts[2].columns[x]] - 128);
}

static bool read_scan(struct scan *scan, struct bitmap *bitmap)
{
	for (int top = 0; top < bitmap->size.height; top += scan->unit.height) {
		for (int column = 0; column < scan->units_across; column++)
			if (!read_unit(scan, column))
				return false;
		for (int y = top; y < int_min(top + scan->unit.height, bitmap->size.height); y++)
			paint_row(scan, y - top, bitmap_row(bitmap, y), bitmap->size.width);
	}
	return bytes_unread(scan) == 0;
}

static bool is_plain(const struct jpeg_decompress_struct *jpeg)
{
	if (jpeg->progressive_mode || jpeg->arith_code || jpeg->jpeg_color_space != JCS_YCbCr ||
	    jpeg->comps_in_scan != COMPONENTS)
		return false;
	for (int i = 0; i < COMPONENTS; i++) {
		const jpeg_component_info *info = &jpeg->comp_info[i];

		if (info != jpeg->cur_comp_info[i] || info->quant_tbl_no >= NUM_QUANT_TBLS ||
		    int_max(info->dc_tbl_no, info->ac_tbl_no) >= NUM_HUFF_TBLS ||
		    !jpeg->quant_tbl_ptrs[info->quant_tbl_no] ||
		    !jpeg->dc_huff_tbl_ptrs[info->dc_tbl_no] ||
		    !jpeg->ac_huff_tbl_ptrs[info->ac_tbl_no])
			return false;
	}
	return true;
}

static void component_init(struct scan *scan, const struct jpeg_decompress_struct *jpeg, int index,
			   int width)
{
	const jpeg_component_info *info = &jpeg->comp_info[index];
	struct component *component = &scan->components[index];

	code_init(&component->mean, jpeg->dc_huff_tbl_ptrs[info->dc_tbl_no]);
	code_init(&component->detail, jpeg->ac_huff_tbl_ptrs[info->ac_tbl_no]);
	component->blocks = (struct size){info->h_samp_factor, info->v_samp_factor};
	component->quantum =
		int_min(jpeg->quant_tbl_ptrs[info->quant_tbl_no]->quantval[0], INT16_MAX);
	component->means = memory_create((size_t)scan->units_across,
					 (size_t)rect_area(rect_of(component->blocks)));
	component->columns = memory_create((size_t)width, sizeof *component->columns);
	for (int x = 0; x < width; x++)
		component->columns[x] = x * component->blocks.width / scan->unit.width;
}

struct bitmap jpeg_means_decode(const struct jpeg_decompress_struct *jpeg,
				const struct reader *reader, int64_t offset)
{
	if (!is_plain(jpeg))
		return (struct bitmap){0};

	struct size size = {((int)jpeg->image_width + DCTSIZE - 1) / DCTSIZE,
			    ((int)jpeg->image_height + DCTSIZE - 1) / DCTSIZE};
	struct bitmap bitmap = bitmap_create(size);
	struct scan *scan = memory_create(1, sizeof *scan);

	scan->reader = reader;
	scan->offset = offset;
	scan->bits.next = scan->input_end = scan->input;
	scan->interval = jpeg->restart_interval;
	scan->unit = (struct size){jpeg->max_h_samp_factor, jpeg->max_v_samp_factor};
	scan->units_across = (size.width + scan->unit.width - 1) / scan->unit.width;
	for (int i = 0; i < COMPONENTS; i++)
		component_init(scan, jpeg, i, size.width);
	if (!read_scan(scan, &bitmap))
		bitmap_finish(&bitmap);
	for (int i = 0; i < COMPONENTS; i++) {
		free(scan->components[i].means);
		free(scan->components[i].columns);
	}
	free(scan);
	return bitmap;
}
