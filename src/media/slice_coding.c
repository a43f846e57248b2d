#include "media/slice_coding.h"

#include "base/library.h"
#include "base/memory.h"
#include "media/vector.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
#include <zstd.h>

/* clang-format off */
#define ZSTD_CALLS(X) \
	X(ZSTD_createCCtx) X(ZSTD_freeCCtx) X(ZSTD_compressCCtx) X(ZSTD_isError) \
	X(ZSTD_createDCtx) X(ZSTD_freeDCtx) X(ZSTD_decompressDCtx)
/* clang-format on */
LIBRARY(zstd, "libzstd.so.1", "libzstd1", ZSTD_CALLS);

/* A JPEG stream starts with this byte, and a zstd frame does not. */
enum { JPEG_FIRST_BYTE = 0xff };

struct jpeg_failure {
	struct jpeg_error_mgr errors; /* first, so that `fail` can get back here */
	jmp_buf jump;
};

struct slice_encoder {
	struct coding_hints hints;
	int level;
	struct jpeg_compress_struct jpeg;
	struct jpeg_destination_mgr destination;
	struct jpeg_failure failure;
	ZSTD_CCtx *zstd;
	uint8_t bytes[CODED_SLICE_MAX_BYTES];
};

struct slice_decoder {
	struct jpeg_decompress_struct jpeg;
	struct jpeg_failure failure;
	ZSTD_DCtx *zstd;
};

static void fail(j_common_ptr jpeg)
{
	longjmp(((struct jpeg_failure *)jpeg->err)->jump, 1);
}

static struct jpeg_error_mgr *catch_errors(struct jpeg_failure *failure)
{
	jpeg_std_error(&failure->errors)->error_exit = fail;
	return &failure->errors;
}

static void list_rows(const struct bitmap *slice, JSAMPROW *rows)
{
	for (int y = 0; y < slice->size.height; y++)
		rows[y] = (JSAMPROW)bitmap_row(slice, y);
}

/* Adds the bytes of `other` to those of `row`, or takes them away. Both wrap round. */
static inline void combine_rows(uint32_t *row, const uint32_t *other, int width, bool add)
{
	uint8_t *to = (uint8_t *)row;
	const uint8_t *from = (const uint8_t *)other;
	int length = 4 * width, i = 0;

	for (; i + 16 <= length; i += 16)
		vector_store(to + i, add ? vector_load(to + i) + vector_load(from + i)
					 : vector_load(to + i) - vector_load(from + i));
	for (; i < length; i++)
		to[i] = (uint8_t)(add ? to[i] + from[i] : to[i] - from[i]);
}

static void do_nothing(j_compress_ptr jpeg)
{
	(void)jpeg;
}

static boolean overflow(j_compress_ptr jpeg)
{
	fail((j_common_ptr)jpeg);
	return FALSE;
}

/* JPEG's usual tables throw away fine detail, and colour most of all, because nobody is expected to
 * look closely. Here visitors do, so all three channels share one table that is nearly flat. */
static void set_steps(struct slice_encoder *encoder)
{
	struct jpeg_compress_struct *jpeg = &encoder->jpeg;
	bool is_coarse = encoder->hints.is_small || (encoder->hints.is_lossy && encoder->level);
	unsigned steps[DCTSIZE2];

	for (unsigned i = 0; i < DCTSIZE2; i++) {
		unsigned frequency = i / DCTSIZE + i % DCTSIZE;

		steps[i] = 4 + (is_coarse ? 2 * frequency : frequency / 3);
	}
	jpeg_add_quant_table(jpeg, 0, steps, 100, TRUE);
	for (int i = 0; i < jpeg->num_components; i++) {
		jpeg->comp_info[i].h_samp_factor = jpeg->comp_info[i].v_samp_factor = 1;
		jpeg->comp_info[i].quant_tbl_no = 0;
	}
}

static void start_jpeg(struct slice_encoder *encoder)
{
	struct jpeg_compress_struct *jpeg = &encoder->jpeg;

	jpeg_create_compress(jpeg);
	jpeg->dest = &encoder->destination;
	jpeg->in_color_space = JCS_EXT_BGRA;
	jpeg->input_components = 4;
	jpeg_set_defaults(jpeg);
	jpeg_set_colorspace(jpeg, encoder->hints.is_grey ? JCS_GRAYSCALE : JCS_YCbCr);
	jpeg->write_JFIF_header = FALSE;
	/* libjpeg-turbo assumes the standard's Huffman tables where a stream has none. */
	jpeg_suppress_tables(jpeg, TRUE);
}

/* Gives the length, or 0 if it failed. */
static size_t encode_jpeg(struct slice_encoder *encoder, const struct bitmap *slice)
{
	struct jpeg_compress_struct *jpeg = &encoder->jpeg;
	JSAMPROW rows[SLICE_MAX_ROWS];

	if (setjmp(encoder->failure.jump)) {
		jpeg_destroy_compress(jpeg);
		return 0;
	}
	if (!jpeg->mem)
		start_jpeg(encoder);
	encoder->destination =
		(struct jpeg_destination_mgr){.next_output_byte = encoder->bytes,
					      .free_in_buffer = sizeof encoder->bytes,
					      .init_destination = do_nothing,
					      .empty_output_buffer = overflow,
					      .term_destination = do_nothing};
	jpeg->image_width = (JDIMENSION)slice->size.width;
	jpeg->image_height = (JDIMENSION)slice->size.height;
	set_steps(encoder);
	list_rows(slice, rows);
	jpeg_start_compress(jpeg, FALSE);
	jpeg_write_scanlines(jpeg, rows, jpeg->image_height);
	jpeg_finish_compress(jpeg);
	return sizeof encoder->bytes - encoder->destination.free_in_buffer;
}

/* Each row is stored as its difference from the one above. Gives the length, or 0 if it failed. */
static size_t encode_exactly(struct slice_encoder *encoder, struct bitmap *slice)
{
	enum { LEVEL = 1 };

	if (!encoder->zstd && !(encoder->zstd = zstd.ZSTD_createCCtx()))
		return 0;
	for (int y = slice->size.height - 1; y > 0; y--)
		combine_rows(bitmap_row(slice, y), bitmap_row(slice, y - 1), slice->size.width,
			     false);

	size_t length =
		zstd.ZSTD_compressCCtx(encoder->zstd, encoder->bytes, sizeof encoder->bytes,
				       slice->pixels, (size_t)bitmap_bytes(slice->size), LEVEL);

	return zstd.ZSTD_isError(length) ? 0 : length;
}

enum slice_alpha { SLICE_CLEAR, SLICE_MIXED, SLICE_OPAQUE };

static enum slice_alpha find_alpha(const struct bitmap *slice)
{
	int count = slice->size.width * slice->size.height, i = 0;
	u32x4 in_any = {0}, in_all = ~in_any;

	for (; i + 4 <= count; i += 4) {
		in_any |= (u32x4)vector_load(slice->pixels + i);
		in_all &= (u32x4)vector_load(slice->pixels + i);
	}
	for (; i < count; i++) {
		in_any |= slice->pixels[i];
		in_all &= slice->pixels[i];
	}
	if (vector_is_zero((u8x16)in_any))
		return SLICE_CLEAR;
	return pixel_alpha(in_all[0] & in_all[1] & in_all[2] & in_all[3]) == 255 ? SLICE_OPAQUE
										 : SLICE_MIXED;
}

/* In lettering, drawings and patterns, most pixels exactly repeat one of the two to their left or
 * the two above. In a photograph few do. A slice too thin to tell is too small to matter. */
static bool is_line_art(const struct bitmap *slice)
{
	enum { ROW_STEP = 7, NEW_PERCENT = 25 };
	ptrdiff_t width = slice->size.width;
	int allowed =
		(int)width * ((slice->size.height + ROW_STEP - 3) / ROW_STEP) * NEW_PERCENT / 100;

	for (int y = 2; y < slice->size.height && allowed >= 0; y += ROW_STEP) {
		const uint32_t *row = bitmap_row(slice, y);

		for (const uint32_t *at = row + 2; at < row + width; at++)
			allowed -= (*at != at[-1]) & (*at != at[-2]) & (*at != at[-width]) &
				   (*at != at[-2 * width]);
	}
	return allowed >= 0;
}

struct slice_encoder *slice_encoder_create(struct coding_hints hints)
{
	struct slice_encoder *encoder = memory_create(1, sizeof *encoder);

	encoder->hints = hints;
	encoder->jpeg.err = catch_errors(&encoder->failure);
	return encoder;
}

void slice_encoder_set_level(struct slice_encoder *encoder, int level)
{
	encoder->level = level;
}

void slice_encoder_destroy(struct slice_encoder *encoder)
{
	jpeg_destroy_compress(&encoder->jpeg);
	if (encoder->zstd)
		zstd.ZSTD_freeCCtx(encoder->zstd);
	free(encoder);
}

bool slice_encode(struct slice_encoder *encoder, struct bitmap *slice, struct coded_slice *coded,
		  struct error *error)
{
	enum slice_alpha alpha = encoder->hints.has_alpha ? find_alpha(slice) : SLICE_OPAQUE;

	*coded = (struct coded_slice){.bytes = encoder->bytes};
	if (alpha == SLICE_CLEAR)
		return true;

	bool is_exact = alpha == SLICE_MIXED || (!encoder->hints.is_lossy && is_line_art(slice));

	if (is_exact && !library_load(&zstd_library, error))
		return false;
	coded->length = is_exact ? encode_exactly(encoder, slice) : encode_jpeg(encoder, slice);
	return coded->length ||
	       error_lack_memory(error, "needs more memory than there is; export a smaller copy");
}

static bool decode_jpeg(struct slice_decoder *decoder, struct coded_slice coded, int top,
			int bottom, struct bitmap *slice)
{
	struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
	JSAMPROW rows[SLICE_MAX_ROWS];

	if (setjmp(decoder->failure.jump)) {
		jpeg_destroy_decompress(jpeg);
		return false;
	}
	if (!jpeg->mem)
		jpeg_create_decompress(jpeg);
	jpeg_mem_src(jpeg, coded.bytes, coded.length + coded.slack);
	jpeg_read_header(jpeg, TRUE);
	if (!size_equal(slice->size,
			(struct size){(int)jpeg->image_width, (int)jpeg->image_height}))
		fail((j_common_ptr)jpeg);
	jpeg->out_color_space = JCS_EXT_BGRA;
	list_rows(slice, rows);
	jpeg_start_decompress(jpeg);
	if (top >= DCTSIZE)
		jpeg_skip_scanlines(jpeg, (JDIMENSION)(top / DCTSIZE * DCTSIZE));
	while ((int)jpeg->output_scanline < bottom)
		jpeg_read_scanlines(jpeg, rows + jpeg->output_scanline,
				    (JDIMENSION)bottom - jpeg->output_scanline);
	jpeg_abort_decompress(jpeg);
	return true;
}

static bool decode_exactly(struct slice_decoder *decoder, struct coded_slice coded, int bottom,
			   struct bitmap *slice)
{
	size_t length = (size_t)bitmap_bytes(slice->size);

	if (!decoder->zstd && !(decoder->zstd = zstd.ZSTD_createDCtx()))
		return false;
	if (zstd.ZSTD_decompressDCtx(decoder->zstd, slice->pixels, length, coded.bytes,
				     coded.length) != length)
		return false;
	for (int y = 1; y < bottom; y++)
		combine_rows(bitmap_row(slice, y), bitmap_row(slice, y - 1), slice->size.width,
			     true);
	return true;
}

struct slice_decoder *slice_decoder_create(void)
{
	struct slice_decoder *decoder = memory_create(1, sizeof *decoder);

	decoder->jpeg.err = catch_errors(&decoder->failure);
	return decoder;
}

void slice_decoder_destroy(struct slice_decoder *decoder)
{
	jpeg_destroy_decompress(&decoder->jpeg);
	if (decoder->zstd)
		zstd.ZSTD_freeDCtx(decoder->zstd);
	free(decoder);
}

bool slice_decode(struct slice_decoder *decoder, struct coded_slice coded, int top, int bottom,
		  struct bitmap *slice, struct error *error)
{
	if (!coded.length) {
		bitmap_fill(slice, rect_of(slice->size), 0);
		return true;
	}

	bool is_exact = coded.bytes[0] != JPEG_FIRST_BYTE;

	if (is_exact && !library_load(&zstd_library, error))
		return false;

	bool decoded = is_exact ? decode_exactly(decoder, coded, bottom, slice)
				: decode_jpeg(decoder, coded, top, bottom, slice);

	return decoded ||
	       error_lack_memory(error, "there is too little memory left to zoom into it");
}
