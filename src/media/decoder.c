#include "media/decoder.h"

#include "base/memory.h"
#include "media/formats/foreign.h"
#include "media/orientation.h"

#include <stdlib.h>

extern const struct format poster_format;

/* The first that recognises a file has it. */
static const struct format *const formats[] = {&poster_format,   &png_format,       &jpeg_format,
					       &tiff_format,     &photoshop_format, &webp_format,
					       &sandboxed_format};

/* A TIFF that is read by strips or tiles needs far less than this, however large it is. */
enum { STREAMING_BYTES = 256 << 20 };

static bool check_limits(const struct decoder *decoder)
{
	struct size size = decoder->size;

	if (size.width < 1 || size.height < 1)
		return decoder_damaged(decoder, "it has no size");
	if (!picture_within_limits(size))
		return error_set(decoder->error,
				 "%d x %d pixels is over the limit of %d megapixels and %d pixels "
				 "a side; export a smaller copy",
				 size.width, size.height, PICTURE_MAX_PIXELS / 1000000,
				 PICTURE_MAX_SIDE);
	if (!picture_can_be_held(size) && decoder->whole_bytes > STREAMING_BYTES)
		return error_set(
			decoder->error,
			"%d x %d pixels is over the limit of %d megapixels for this kind of "
			"%s, which has to be unpacked whole; export it as a PNG, a "
			"JPEG or a tiled TIFF, or export a smaller copy",
			size.width, size.height, PICTURE_MAX_WHOLE_PIXELS / 1000000,
			decoder->format->name);
	return true;
}

const struct format *format_detect(const struct reader *reader)
{
	uint8_t signature[FORMAT_SIGNATURE_BYTES] = {0};

	reader_read(reader, 0, signature, sizeof signature);
	if (reader->frame && animation_format.recognise(signature))
		return &sandboxed_format;
	for (int i = 0; reader->length && i < COUNT_OF(formats); i++)
		if (formats[i]->recognise
			    ? formats[i]->recognise(signature)
			    : reader->path && formats[i]->recognise_name(reader->path))
			return formats[i];
	return NULL;
}

bool decoder_open_as(struct decoder *decoder, const struct format *format,
		     const struct reader *reader, struct error *error)
{
	*decoder = (struct decoder){.format = format,
				    .reader = reader,
				    .error = error,
				    .state = memory_create(1, MAX(format->state_size, 1))};
	return format->open(decoder) && check_limits(decoder);
}

bool decoder_open(struct decoder *decoder, const struct reader *reader, struct error *error)
{
	const struct format *format = format_detect(reader);
	uint8_t signature[FORMAT_SIGNATURE_BYTES] = {0};

	if (format)
		return decoder_open_as(decoder, format, reader, error);
	*decoder = (struct decoder){.reader = reader, .error = error};
	if (!reader_read(reader, 0, signature, sizeof signature))
		return error_set(error, "the file is empty; copy or export it again");
	if (foreign_format(signature))
		return error_set(error, "is %s, whatever its name says; export it as PNG or JPEG",
				 foreign_format(signature));
	return error_set(error, "is not a picture of any kind that can be shown, or is damaged; "
				"export it again as PNG or JPEG");
}

static void close_format(struct decoder *decoder)
{
	if (decoder->state && decoder->format->close)
		decoder->format->close(decoder);
	free(decoder->state);
	decoder->state = NULL;
}

void decoder_close(struct decoder *decoder)
{
	close_format(decoder);
	samples_destroy(decoder->samples);
	scaler_destroy(decoder->scaler);
	colour_release(decoder->colour);
	g_bytes_unref(decoder->profile);
}

/* Pictures that cannot be streamed are decoded one at a time, to bound peak memory. */
static bool decode_serialised(struct decoder *decoder)
{
	static pthread_mutex_t one_whole_picture = PTHREAD_MUTEX_INITIALIZER;

	if (!decoder->whole_bytes)
		return decoder->format->decode(decoder);
	pthread_mutex_lock(&one_whole_picture);

	bool decoded = decoder->format->decode(decoder);

	close_format(decoder);
	pthread_mutex_unlock(&one_whole_picture);
	return decoded;
}

int64_t decoder_working_bytes(struct decoder *decoder, const struct picture_request *request)
{
	decoder->request.size = orientation_size(request->size, decoder->orientation);
	return decoder->format->working_bytes ? decoder->format->working_bytes(decoder)
					      : decoder->whole_bytes;
}

static bool decode(struct decoder *decoder)
{
	return (!decoder->profile ||
		colour_acquire(decoder->profile, decoder->layout.model, decoder->layout.depth > 8,
			       &decoder->colour, decoder->error)) &&
	       decode_serialised(decoder);
}

bool decoder_stream(struct decoder *decoder, const struct row_sink *sink)
{
	const struct reader *own = decoder->reader;
	struct reader stoppable = *own;

	stoppable.stop = sink->stop;
	decoder->reader = &stoppable;
	decoder->request = (struct picture_request){.size = decoder->size, .ignore_preview = true};
	decoder->sink = sink;

	bool decoded = decode(decoder);

	decoder->reader = own;
	return decoded;
}

bool decoder_load(struct decoder *decoder, const struct picture_request *request,
		  struct picture *picture)
{
	decoder->request.size = orientation_size(request->size, decoder->orientation);
	decoder->request.trim = request->trim && decoder->layout.alpha != ALPHA_NONE;
	decoder->request.ignore_preview = request->ignore_preview;
	if (!decode(decoder))
		return false;

	/* Colour and orientation come after scaling, when there are far fewer pixels. */
	*picture = scaler_take(decoder->scaler);
	colour_convert_bitmap(decoder->colour, &picture->bitmap);
	orientation_apply(picture, decoder->request.size, decoder->orientation);
	return true;
}

int decoder_reduction(const struct decoder *decoder, int most)
{
	double ratio = MIN((double)decoder->size.width / decoder->request.size.width,
			   (double)decoder->size.height / decoder->request.size.height);
	int reduction = most;

	while (reduction > 1 && ratio < 1.25 * reduction)
		reduction /= 2;
	return reduction;
}

GBytes *decoder_read_profile(const struct decoder *decoder, int64_t offset, int64_t length)
{
	enum { MOST_BYTES = 8 << 20 };

	if (length < 1 || length > MOST_BYTES)
		return NULL;

	void *bytes = g_malloc((size_t)length);

	return g_bytes_new_take(bytes, reader_read(decoder->reader, offset, bytes, (size_t)length));
}

void decoder_start(struct decoder *decoder, struct size size, int reduction)
{
	struct scaler_source source = {.size = size,
				       .reduction = reduction,
				       .has_alpha = decoder->layout.alpha != ALPHA_NONE};

	if (!decoder->sink)
		decoder->scaler = scaler_create(&source, &decoder->request);
	decoder->samples = samples_create(
		&decoder->layout, (size.width + reduction - 1) / reduction, decoder->colour);
}

uint32_t *decoder_next_row(struct decoder *decoder, struct span span)
{
	return decoder->sink ? decoder->sink->add_row(decoder->sink->data, span)
			     : scaler_add_row(decoder->scaler, span);
}

void decoder_add_row(struct decoder *decoder, const uint8_t *row)
{
	struct span span = samples_painted_span(decoder->samples, row);

	samples_convert(decoder->samples, row, span, decoder_next_row(decoder, span));
}

bool decoder_damaged(const struct decoder *decoder, const char *detail)
{
	return error_set(decoder->error, "the %s is damaged (%.*s); copy or export it again",
			 decoder->format->name, (int)strcspn(detail, "\n"), detail);
}

bool decoder_truncated(const struct decoder *decoder)
{
	return decoder_damaged(decoder, "the file is cut short");
}

bool decoder_too_large(const struct decoder *decoder)
{
	return error_lack_memory(decoder->error,
				 "needs more memory than there is; export a smaller copy, "
				 "or a PNG or a JPEG");
}

bool decoder_unsupported(const struct decoder *decoder, const char *feature)
{
	return error_set(decoder->error,
			 "a %s with %s cannot be shown; export it as an ordinary PNG or JPEG",
			 decoder->format->name, feature);
}
