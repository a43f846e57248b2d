/* A Photoshop file's flattened picture, or one of its layers with its masks applied. */
#include "media/photoshop.h"

#include "base/memory.h"
#include "media/decoder.h"
#include "media/lab.h"
#include "media/photoshop/channel.h"
#include "media/photoshop/mask.h"
#include "media/vector.h"

#include <stdlib.h>

struct photoshop_state {
	struct photoshop_file file;
	struct photoshop_layer layer; /* the flattened picture is described as one too */
	bool is_flattened;
	bool is_matted; /* so far as its rows have shown */
	struct lab lab;
	int sample_bytes;
	struct photoshop_channel *colours[PHOTOSHOP_MAX_COLOURS], *alpha;
	struct photoshop_masking *masks[2];
	/* One row of the layer's area. */
	uint8_t *coverage; /* its alpha in 8 bits, with its masks */
	uint8_t *samples;  /* interleaved, as the decoder takes them */
};

static bool recognise(const uint8_t *signature)
{
	return memcmp(signature, "8BPS", 4) == 0;
}

static bool keep_layer(void *data, int number G_GNUC_UNUSED, const struct photoshop_layer *layer)
{
	*(struct photoshop_layer *)data = *layer;
	return false;
}

static bool describe_flattened(struct photoshop_state *state, struct error *error)
{
	const struct photoshop_file *file = &state->file;
	struct file_part pixels = {.offset = file->flattened_offset,
				   .length = file->reader->length - file->flattened_offset};

	state->is_flattened = true;
	state->layer.area = state->layer.stored = rect_of(file->size);
	for (int i = 0; i < file->colour_count; i++)
		state->layer.colours[i] = pixels;
	if (file->flattened_has_alpha && !file->palette.length && !file->is_bitmap)
		state->layer.alpha = pixels;
	return file->has_flattened ||
	       error_set(
		       error,
		       "it holds no flattened picture: save it again with Maximize Compatibility on, or export it as a PNG or a JPEG");
}

static void read_palette(const struct photoshop_file *file, struct sample_layout *layout)
{
	uint8_t planes[3][256] = {0};

	reader_read(file->reader, file->palette.offset, planes, sizeof planes);
	layout->indexed = true;
	layout->alpha = file->transparent_index < 0 ? ALPHA_NONE : ALPHA_KEYED;
	for (int i = 0; i < 256; i++)
		if (i != file->transparent_index)
			layout->palette[i] =
				0xff000000 |
				(uint32_t)(planes[0][i] << 16 | planes[1][i] << 8 | planes[2][i]);
}

/* Samples of 32 bits are linear light. */
static bool choose_profile(struct decoder *decoder, const struct photoshop_file *file)
{
	const struct colour_space linear = {.gamut = srgb_space.gamut,
					    .transfer = {.kind = TRANSFER_POWER, .exponent = 1}};

	if (file->is_lab)
		return true;
	decoder->profile =
		decoder_read_profile(decoder, file->profile.offset, file->profile.length);
	return decoder->profile || file->depth < 32 ||
	       colour_make_profile(&linear, file->model, &decoder->profile, decoder->error);
}

static bool open_photoshop(struct decoder *decoder)
{
	struct photoshop_state *state = decoder->state;
	const struct photoshop_file *file = &state->file;
	int number = decoder->reader->frame;

	if (!photoshop_open(&state->file, decoder->reader, decoder->error) ||
	    !(number ? photoshop_each_layer(file, number, keep_layer, &state->layer, decoder->error)
		     : describe_flattened(state, decoder->error)))
		return false;
	if (number && (file->palette.length || file->is_bitmap))
		return decoder_unsupported(decoder, "layers of indexed colours");

	bool has_alpha = photoshop_layer_has_alpha(&state->layer);

	state->is_matted = state->is_flattened && has_alpha;
	state->sample_bytes = photoshop_sample_bytes(file);
	decoder->size = rect_size(state->layer.area);
	decoder->is_slow = file->depth > 8 || file->is_lab;
	decoder->layout =
		(struct sample_layout){.model = file->model,
				       .alpha = has_alpha ? ALPHA_STRAIGHT : ALPHA_NONE,
				       .depth = int_min(file->depth, 16),
				       .channels = file->colour_count + has_alpha,
				       .inverted = file->model == COLOUR_CMYK || file->is_bitmap};
	for (int i = 0; i < state->layer.mask_count; i++)
		decoder->whole_bytes += photoshop_masking_bytes(file, &state->layer.masks[i]);
	if (file->palette.length)
		read_palette(file, &decoder->layout);
	if (file->is_lab)
		lab_init(&state->lab, lab_usual_white);
	return choose_profile(decoder, file);
}

static struct photoshop_channel *open_channel(const struct photoshop_state *state,
					      struct file_part pixels, int index)
{
	if (!pixels.length)
		return NULL;
	return photoshop_channel_create(&state->file, pixels, rect_size(state->layer.stored),
					state->is_flattened ? index : 0,
					state->is_flattened ? state->file.channel_count : 1);
}

static void open_channels(struct photoshop_state *state)
{
	const struct photoshop_layer *layer = &state->layer;
	int count = state->file.colour_count;

	for (int i = 0; i < layer->mask_count; i++)
		state->masks[i] = photoshop_masking_create(&state->file, &layer->masks[i]);
	if (layer->kind != PHOTOSHOP_PIXELS)
		return;
	for (int i = 0; i < count; i++)
		state->colours[i] = open_channel(state, layer->colours[i], i);
	state->alpha = open_channel(state, layer->alpha, count);
}

/* The samples of one of the layer's own channels, from `at` on the canvas. */
static const uint8_t *samples_at(const struct photoshop_state *state,
				 struct photoshop_channel *channel, struct point at)
{
	struct rect stored = state->layer.stored;
	const uint8_t *row = photoshop_channel_row(channel, at.y - stored.y0);

	return row ? row + (ptrdiff_t)(at.x - stored.x0) * state->sample_bytes : NULL;
}

static struct span trim_span(const uint8_t *coverage, struct span span)
{
	while (span_width(span) >= 16 && vector_is_zero(vector_load(coverage + span.x0)))
		span.x0 += 16;
	while (span_width(span) >= 16 && vector_is_zero(vector_load(coverage + span.x1 - 16)))
		span.x1 -= 16;
	while (!span_is_empty(span) && !coverage[span.x0])
		span.x0++;
	return span_is_empty(span) ? (struct span){0} : span;
}

static bool read_alpha(struct photoshop_state *state, int y)
{
	const struct photoshop_layer *layer = &state->layer;
	size_t width = (size_t)rect_width(layer->area);

	if (!state->alpha) {
		memset(state->coverage, 255, width);
		return true;
	}

	const uint8_t *alpha = samples_at(state, state->alpha, (struct point){layer->area.x0, y});

	if (alpha && state->sample_bytes == 1)
		memcpy(state->coverage, alpha, width);
	for (size_t x = 0; alpha && state->sample_bytes == 2 && x < width; x++)
		state->coverage[x] = alpha[2 * x];
	return alpha;
}

/* `from` moves on by `step` bytes a pixel. A sample of one byte fills two by being repeated. */
static void interleave(const struct decoder *decoder, int channel, const uint8_t *from,
		       ptrdiff_t step, struct span span)
{
	const struct photoshop_state *state = decoder->state;
	ptrdiff_t size = state->sample_bytes;
	ptrdiff_t stride = size * decoder->layout.channels;
	uint8_t *to = state->samples + span.x0 * stride + channel * size;

	for (ptrdiff_t byte = 0; byte < size; byte++)
#pragma GCC unroll 4
		for (ptrdiff_t x = 0; x < span_width(span); x++)
			to[x * stride + byte] = from[x * step + (step == 2 ? byte : 0)];
}

/* The samples of a pixel in the interleaved row. */
static uint8_t *pixel_at(const struct decoder *decoder, int x)
{
	const struct photoshop_state *state = decoder->state;

	return state->samples + sample_row_bytes(&decoder->layout, x);
}

/* Levels have 16 bits, whatever the samples have. */
static int level_of(const struct photoshop_state *state, const uint8_t *pixel, ptrdiff_t channel)
{
	const uint8_t *sample = pixel + channel * state->sample_bytes;

	return sample[0] << 8 | sample[state->sample_bytes - 1];
}

static void set_level(const struct photoshop_state *state, uint8_t *pixel, ptrdiff_t channel,
		      int level)
{
	uint8_t *sample = pixel + channel * state->sample_bytes;

	sample[state->sample_bytes - 1] = (uint8_t)level;
	sample[0] = (uint8_t)(level >> 8);
}

static void convert_lab(const struct decoder *decoder, struct span span)
{
	const struct photoshop_state *state = decoder->state;
	float step = state->sample_bytes == 1 ? 1.0F / 257 : 1.0F / 256;

	for (int x = span.x0; x < span.x1; x++) {
		uint8_t *pixel = pixel_at(decoder, x), rgb[3];
		const float values[] = {(float)level_of(state, pixel, 0) * (100.0F / UINT16_MAX),
					(float)level_of(state, pixel, 1) * step - 128,
					(float)level_of(state, pixel, 2) * step - 128};

		lab_to_srgb(&state->lab, values, rgb);
		for (int i = 0; i < 3; i++)
			set_level(state, pixel, i, 257 * rgb[i]);
	}
}

/* Photoshop stores the flattened picture as it looks on white, and Krita and ImageMagick do not.
 * Only their files can have a pixel that is darker than the white which shows through it. */
static bool could_be_matted(const struct decoder *decoder, struct span span)
{
	enum { ROUNDING = 4 };
	const struct photoshop_state *state = decoder->state;

	for (int x = span.x0; x < span.x1; x++)
		for (int i = 0; state->coverage[x] < 255 && i < state->file.colour_count; i++)
			if (state->coverage[x] &&
			    level_of(state, pixel_at(decoder, x), i) <
				    257 * (255 - ROUNDING - state->coverage[x]))
				return false;
	return true;
}

static void remove_matte(const struct decoder *decoder, struct span span)
{
	const struct photoshop_state *state = decoder->state;

	for (int x = span.x0; x < span.x1; x++) {
		int alpha = state->coverage[x];
		uint8_t *pixel = pixel_at(decoder, x);

		for (int i = 0; alpha && alpha < 255 && i < state->file.colour_count; i++) {
			int darkness = (UINT16_MAX - level_of(state, pixel, i)) * 255 / alpha;

			set_level(state, pixel, i, int_max(UINT16_MAX - darkness, 0));
		}
	}
}

static bool read_colours(const struct decoder *decoder, int y, struct span span)
{
	struct photoshop_state *state = decoder->state;
	const struct photoshop_layer *layer = &state->layer;
	int count = state->file.colour_count;

	for (int i = 0; i < count; i++) {
		const uint8_t *from =
			state->colours[i] ? samples_at(state, state->colours[i],
						       (struct point){layer->area.x0 + span.x0, y})
					  : &layer->colour[i];

		if (!from)
			return false;
		interleave(decoder, i, from, state->colours[i] ? state->sample_bytes : 0, span);
	}
	if (decoder->layout.channels > count)
		interleave(decoder, count, state->coverage + span.x0, 1, span);
	if (state->file.is_lab && layer->kind == PHOTOSHOP_PIXELS)
		convert_lab(decoder, span);
	state->is_matted = state->is_matted && could_be_matted(decoder, span);
	if (state->is_matted)
		remove_matte(decoder, span);
	return true;
}

/* The colours of a row are unpacked only if its alpha lets some be seen. */
static bool add_row(struct decoder *decoder, int y)
{
	struct photoshop_state *state = decoder->state;

	if (!read_alpha(state, y))
		return false;

	int left = state->layer.area.x0;
	struct span span = trim_span(state->coverage, (struct span){0, decoder->size.width});

	for (int i = 0; i < state->layer.mask_count; i++)
		if (!photoshop_masking_apply(state->masks[i], y,
					     (struct span){left + span.x0, left + span.x1},
					     state->coverage + span.x0))
			return false;
	span = trim_span(state->coverage, span);
	if (!span_is_empty(span) && !read_colours(decoder, y, span))
		return false;
	samples_convert(decoder->samples, state->samples, span, decoder_next_row(decoder, span));
	return true;
}

/* For a lone channel, which needs no interleaving and may have less than a byte a pixel. */
static bool add_plain_row(struct decoder *decoder, int y)
{
	const struct photoshop_state *state = decoder->state;
	const uint8_t *row = state->colours[0] ? photoshop_channel_row(state->colours[0], y) : NULL;

	if (row)
		decoder_add_row(decoder, row);
	return row;
}

static bool decode_photoshop(struct decoder *decoder)
{
	struct photoshop_state *state = decoder->state;
	bool is_plain = state->is_flattened && decoder->layout.channels == 1;

	open_channels(state);
	state->coverage = memory_create((size_t)decoder->size.width, 1);
	state->samples = memory_create(sample_row_bytes(&decoder->layout, decoder->size.width), 1);
	decoder_start(decoder, decoder->size, 1);
	for (int y = state->layer.area.y0; y < state->layer.area.y1; y++)
		if (reader_is_stopped(decoder->reader) ||
		    !(is_plain ? add_plain_row : add_row)(decoder, y))
			return decoder_damaged(decoder, "some of its pixels are lost");
	return true;
}

static void close_photoshop(struct decoder *decoder)
{
	struct photoshop_state *state = decoder->state;

	for (int i = 0; i < COUNT_OF(state->colours); i++)
		photoshop_channel_destroy(state->colours[i]);
	for (int i = 0; i < COUNT_OF(state->masks); i++)
		photoshop_masking_destroy(state->masks[i]);
	photoshop_channel_destroy(state->alpha);
	free(state->coverage);
	free(state->samples);
}

const struct format photoshop_format = {
	.name = "Photoshop file",
	.recognise = recognise,
	.state_size = sizeof(struct photoshop_state),
	.open = open_photoshop,
	.decode = decode_photoshop,
	.close = close_photoshop,
};
