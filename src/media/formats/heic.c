/* HEIC and AVIF, through libheif, which applies the container's rotation and mirroring in place of
 * EXIF's. */
#include "base/library.h"
#include "base/memory.h"
#include "media/decoder.h"

#include <libheif/heif.h>

/* clang-format off */
#define HEIF_CALLS(X) \
	X(heif_context_alloc) X(heif_context_free) X(heif_context_read_from_reader) \
	X(heif_context_get_primary_image_handle) X(heif_image_handle_release) \
	X(heif_image_handle_get_width) X(heif_image_handle_get_height) \
	X(heif_image_handle_has_alpha_channel) X(heif_image_handle_is_premultiplied_alpha) \
	X(heif_image_handle_get_raw_color_profile_size) \
	X(heif_image_handle_get_raw_color_profile) X(heif_image_handle_get_nclx_color_profile) \
	X(heif_nclx_color_profile_free) X(heif_decoding_options_alloc) \
	X(heif_decoding_options_free) X(heif_decode_image) X(heif_image_get_width) \
	X(heif_image_get_height) X(heif_image_get_plane_readonly) X(heif_image_release) \
	X(heif_image_get_bits_per_pixel) X(heif_get_version) X(heif_get_version_number) \
	X(heif_have_decoder_for_format)
/* clang-format on */
LIBRARY(heif, "libheif.so.1", "libheif1", HEIF_CALLS);

struct heic_state {
	int64_t offset;
	struct heif_context *context;
	struct heif_image_handle *handle;
	struct heif_image *image;
};

/* A film is in the same container, under another brand. */
static bool has_brand(const uint8_t *signature, const char *start)
{
	return !memcmp(signature + 4, "ftyp", 4) && !memcmp(signature + 8, start, strlen(start));
}

static bool is_heic(const uint8_t *signature)
{
	return has_brand(signature, "he") || has_brand(signature, "mif") ||
	       has_brand(signature, "msf") || has_brand(signature, "miaf");
}

static bool is_avif(const uint8_t *signature)
{
	return has_brand(signature, "avi");
}

static struct heic_state *state_of(void *data)
{
	return ((struct decoder *)data)->state;
}

static int64_t tell(void *data)
{
	return state_of(data)->offset;
}

static int seek(int64_t offset, void *data)
{
	state_of(data)->offset = offset;
	return 0;
}

static int read_bytes(void *to, size_t count, void *data)
{
	size_t got = reader_read(((struct decoder *)data)->reader, tell(data), to, count);

	state_of(data)->offset += (int64_t)got;
	return got != count;
}

static enum heif_reader_grow_status check_length(int64_t length, void *data)
{
	return length > ((struct decoder *)data)->reader->length
		       ? heif_reader_grow_status_size_beyond_eof
		       : heif_reader_grow_status_size_reached;
}

/* Since iOS 18, a photograph's gain map, depth and EXIF also refer to a tone-mapped copy of it.
 * libheif before 1.18 reports those references as damage, identifiable only by the message text. */
static bool is_too_new(struct heif_error result)
{
	static const char *const messages[] = {
		"Too many auxiliary image references",
		"Too many thumbnail references",
		"Metadata not correctly assigned",
		"Metadata assigned to non-existing",
		"Non-existing aux image",
		"Non-existing depth image",
		"Non-existing alpha image",
	};

	for (int i = 0; i < COUNT_OF(messages); i++)
		if (strstr(result.message, messages[i]))
			return heif.heif_get_version_number() < (1U << 24 | 18U << 16);
	return false;
}

static bool refuse_coding(const struct decoder *decoder)
{
	bool is_av1 = decoder->format == &avif_format;

	if (heif.heif_have_decoder_for_format(is_av1 ? heif_compression_AV1
						     : heif_compression_HEVC))
		return decoder_unsupported(decoder, "this kind of coding");
	return error_set(decoder->error,
			 "this machine's libheif has no %s decoder; install the package "
			 "libheif-plugin-%s, or export the picture as JPEG",
			 is_av1 ? "AV1" : "HEVC", is_av1 ? "dav1d" : "libde265");
}

static bool succeeded(const struct decoder *decoder, struct heif_error result)
{
	if (result.code == heif_error_Ok)
		return true;
	if (is_too_new(result))
		return error_set(
			decoder->error,
			"photographs from recent iPhones need libheif 1.18, and this "
			"machine has %s; export it as JPEG, or update the package libheif1",
			heif.heif_get_version());
	if (result.code == heif_error_Plugin_loading_error ||
	    result.subcode == heif_suberror_Unsupported_codec)
		return refuse_coding(decoder);
	/* libheif gives the 'pitm' message when it does not know the primary image's codec. */
	if (result.code == heif_error_Unsupported_feature ||
	    result.code == heif_error_Unsupported_filetype ||
	    strstr(result.message, "'pitm' box references"))
		return decoder_unsupported(decoder, "this kind of coding");
	if (result.code == heif_error_Memory_allocation_error)
		return decoder_too_large(decoder);
	return decoder_damaged(decoder, result.message);
}

/* Phones give either an ICC profile or only the numbers of standard primaries and curves. */
static bool read_profile(struct decoder *decoder, const struct heif_image_handle *handle)
{
	size_t length = heif.heif_image_handle_get_raw_color_profile_size(handle);
	struct heif_color_profile_nclx *named = NULL;
	bool read = true;

	if (length) {
		void *bytes = g_malloc0(length);

		heif.heif_image_handle_get_raw_color_profile(handle, bytes);
		decoder->profile = g_bytes_new_take(bytes, length);
	} else if (heif.heif_image_handle_get_nclx_color_profile(handle, &named).code ==
		   heif_error_Ok) {
		struct colour_space space;

		colour_space_from_codes(named->color_primaries, named->transfer_characteristics,
					&space);
		read = colour_make_profile(&space, COLOUR_RGB, &decoder->profile, decoder->error);
		heif.heif_nclx_color_profile_free(named);
	}
	return read;
}

static bool open_heic(struct decoder *decoder)
{
	static const struct heif_reader calls = {.reader_api_version = 1,
						 .get_position = tell,
						 .read = read_bytes,
						 .seek = seek,
						 .wait_for_file_size = check_length};
	struct heic_state *state = decoder->state;

	if (!library_load(&heif_library, decoder->error))
		return false;
	state->context = heif.heif_context_alloc();
	if (!succeeded(decoder,
		       heif.heif_context_read_from_reader(state->context, &calls, decoder, NULL)) ||
	    !succeeded(decoder,
		       heif.heif_context_get_primary_image_handle(state->context, &state->handle)))
		return false;
	decoder->size = (struct size){heif.heif_image_handle_get_width(state->handle),
				      heif.heif_image_handle_get_height(state->handle)};
	decoder->layout = (struct sample_layout){.depth = 8, .channels = 3};
	if (heif.heif_image_handle_has_alpha_channel(state->handle)) {
		decoder->layout.channels = 4;
		decoder->layout.alpha = heif.heif_image_handle_is_premultiplied_alpha(state->handle)
						? ALPHA_PREMULTIPLIED
						: ALPHA_STRAIGHT;
	}
	decoder->is_lossy = true;
	/* The decoded planes, and their conversion. AV1's decoder holds a copy of its own. */
	decoder->whole_bytes = rect_area(rect_of(decoder->size)) * decoder->layout.channels *
			       (decoder->format == &avif_format ? 3 : 2);
	return read_profile(decoder, state->handle);
}

static bool decode_heic(struct decoder *decoder)
{
	struct heic_state *state = decoder->state;
	struct heif_decoding_options *options = heif.heif_decoding_options_alloc();
	enum heif_channel all = heif_channel_interleaved;
	int stride;

	options->convert_hdr_to_8bit = true;

	struct heif_error result =
		heif.heif_decode_image(state->handle, &state->image, heif_colorspace_RGB,
				       decoder->layout.channels == 4 ? heif_chroma_interleaved_RGBA
								     : heif_chroma_interleaved_RGB,
				       options);

	heif.heif_decoding_options_free(options);
	if (!succeeded(decoder, result))
		return false;

	const uint8_t *rows = heif.heif_image_get_plane_readonly(state->image, all, &stride);
	struct size size = {heif.heif_image_get_width(state->image, all),
			    heif.heif_image_get_height(state->image, all)};

	if (!rows || rect_is_empty(rect_of(size)) ||
	    heif.heif_image_get_bits_per_pixel(state->image, all) != 8 * decoder->layout.channels)
		return decoder_unsupported(decoder, "this kind of colour");
	if (decoder->sink && !size_equal(size, decoder->size))
		return decoder_damaged(decoder, "its pixels are not of the size that it states");
	decoder_start(decoder, size, 1);
	for (ptrdiff_t y = 0; y < size.height; y++)
		decoder_add_row(decoder, rows + y * stride);
	return true;
}

static void close_heic(struct decoder *decoder)
{
	struct heic_state *state = decoder->state;

	if (state->image)
		heif.heif_image_release(state->image);
	if (state->handle)
		heif.heif_image_handle_release(state->handle);
	if (state->context)
		heif.heif_context_free(state->context);
}

const struct format heic_format = {
	.name = "HEIC",
	.recognise = is_heic,
	.state_size = sizeof(struct heic_state),
	.open = open_heic,
	.decode = decode_heic,
	.close = close_heic,
};

const struct format avif_format = {
	.name = "AVIF",
	.recognise = is_avif,
	.state_size = sizeof(struct heic_state),
	.open = open_heic,
	.decode = decode_heic,
	.close = close_heic,
};
