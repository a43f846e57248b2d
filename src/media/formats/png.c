/* libpng reads and checks everything up to the pixels. */
#include "media/formats/png_rows.h"
#include "media/orientation.h"

#include <png.h>

struct png_state {
	png_structp png;
	png_infop info;
	int64_t offset;
};

static bool recognise(const uint8_t *signature)
{
	return png_sig_cmp(signature, 0, 4) == 0;
}

static void fail(png_structp png, const char *message)
{
	decoder_damaged(png_get_error_ptr(png), message);
	png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message)
{
	(void)png, (void)message;
}

static void read_bytes(png_structp png, uint8_t *to, size_t count)
{
	struct decoder *decoder = png_get_io_ptr(png);
	struct png_state *state = decoder->state;

	if (reader_read(decoder->reader, state->offset, to, count) != count) {
		decoder_cut_short(decoder);
		png_longjmp(png, 1);
	}
	state->offset += (int64_t)count;
}

static bool read_chunks(struct decoder *decoder, struct png_state *state)
{
	/* Gamma alone is left unread, as ImageMagick, Pillow and most editors leave it unapplied.
	 */
	static const uint8_t wanted[] = "iCCP\0eXIf";

	if (setjmp(png_jmpbuf(state->png)))
		return false;
	png_set_read_fn(state->png, decoder, read_bytes);
	png_set_user_limits(state->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
	png_set_keep_unknown_chunks(state->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
	png_set_keep_unknown_chunks(state->png, PNG_HANDLE_CHUNK_AS_DEFAULT, wanted, 2);
	png_read_info(state->png, state->info);
	return true;
}

static void read_palette(const struct png_state *state, struct sample_layout *layout)
{
	png_colorp colours = NULL;
	uint8_t *alphas = NULL;
	int colour_count = 0;
	int alpha_count = 0;

	png_get_PLTE(state->png, state->info, &colours, &colour_count);
	png_get_tRNS(state->png, state->info, &alphas, &alpha_count, NULL);
	layout->indexed = true;
	layout->alpha = alpha_count ? ALPHA_KEYED : ALPHA_NONE;
	for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
		png_color colour = i < colour_count ? colours[i] : (png_color){0};

		layout->palette[i] = pixel_scale(
			0xff000000 | (uint32_t)(colour.red << 16 | colour.green << 8 | colour.blue),
			i < alpha_count ? alphas[i] : 255);
	}
}

static void read_key(const struct png_state *state, struct sample_layout *layout)
{
	png_color_16p key;

	if (!png_get_tRNS(state->png, state->info, NULL, NULL, &key))
		return;

	uint16_t levels[] = {layout->model == COLOUR_GREY ? key->gray : key->red, key->green,
			     key->blue};

	layout->alpha = ALPHA_KEYED;
	for (ptrdiff_t i = 0; i < 3; i++) {
		if (layout->depth == 16)
			png_save_uint_16(layout->key + 2 * i, levels[i]);
		else
			layout->key[i] = (uint8_t)levels[i];
	}
}

static void read_layout(const struct png_state *state, struct sample_layout *layout)
{
	int type = png_get_color_type(state->png, state->info);

	layout->model = type & PNG_COLOR_MASK_COLOR ? COLOUR_RGB : COLOUR_GREY;
	layout->alpha = type & PNG_COLOR_MASK_ALPHA ? ALPHA_STRAIGHT : ALPHA_NONE;
	layout->depth = png_get_bit_depth(state->png, state->info);
	layout->channels = png_get_channels(state->png, state->info);
	if (type == PNG_COLOR_TYPE_PALETTE)
		read_palette(state, layout);
	else
		read_key(state, layout);
}

static bool open_png(struct decoder *decoder)
{
	struct png_state *state = decoder->state;
	char *name;
	int compression;
	uint8_t *block;
	png_uint_32 length;

	state->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoder, fail, ignore_warning);
	state->info = png_create_info_struct(state->png);
	if (!state->info)
		return error_set(decoder->error, "libpng cannot start; reinstall it");
	if (!read_chunks(decoder, state))
		return false;
	decoder->size = (struct size){(int)png_get_image_width(state->png, state->info),
				      (int)png_get_image_height(state->png, state->info)};
	read_layout(state, &decoder->layout);
	if (png_get_iCCP(state->png, state->info, &name, &compression, &block, &length))
		decoder->profile = g_bytes_new(block, length);
	return !png_get_eXIf_1(state->png, state->info, &length, &block) ||
	       orientation_read(block, length, &decoder->orientation, decoder->error);
}

static bool decode_png(struct decoder *decoder)
{
	enum { CHUNK_HEAD = 8 }; /* of the first IDAT, which libpng has read */
	const struct png_state *state = decoder->state;

	decoder_start(decoder, decoder->size, 1);
	return png_rows_decode(decoder, state->offset - CHUNK_HEAD,
			       png_get_interlace_type(state->png, state->info));
}

static void close_png(struct decoder *decoder)
{
	struct png_state *state = decoder->state;

	png_destroy_read_struct(&state->png, &state->info, NULL);
}

const struct format png_format = {
	.name = "PNG",
	.recognise = recognise,
	.state_size = sizeof(struct png_state),
	.open = open_png,
	.decode = decode_png,
	.close = close_png,
};
