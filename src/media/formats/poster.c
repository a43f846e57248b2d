/* A film as a picture: the one frame that stands for it. */
#include "media/decoder.h"
#include "media/film/client.h"

static bool poster_open(struct decoder *decoder)
{
	struct film_info info;

	if (!client_probe(decoder->reader, &info, decoder->error))
		return false;
	if (!info.has_picture)
		return error_set(decoder->error,
				 "has only sound, and no picture; put a film in its place");
	decoder->size = info.size;
	decoder->layout = (struct sample_layout){.depth = 8, .channels = 3};
	return true;
}

static void add_rows(struct decoder *decoder, const struct yuv_frame *frame)
{
	decoder_start(decoder, frame->size, 1);
	for (int y = 0; y < frame->size.height; y++) {
		uint32_t *row = decoder_next_row(decoder, (struct span){0, frame->size.width});

		for (int x = 0; x < frame->size.width; x++)
			row[x] = yuv_pixel(frame, (struct point){x, y});
	}
}

/* Colour has half the resolution, so a small poster is made at twice its size. */
static bool poster_decode(struct decoder *decoder)
{
	struct size size = {int_min(decoder->size.width, 2 * decoder->request.size.width),
			    int_min(decoder->size.height, 2 * decoder->request.size.height)};
	struct film_query query = {.request = {.kind = FILM_POSTER, .size = size},
				   .expected = FILM_ANSWER_FRAME};
	struct yuv_frame frame;
	bool decoded =
		client_ask(decoder->reader, &query, decoder->error) &&
		film_buffer_frame(query.buffer, &query.answer.layout, &frame, decoder->error) &&
		(size_equal(frame.size, size) || client_was_misled(decoder->error));

	if (decoded)
		add_rows(decoder, &frame);
	film_buffer_release(query.buffer);
	return decoded;
}

static void poster_close(struct decoder *decoder)
{
	(void)decoder;
}

const struct format poster_format = {
	.name = "film",
	.recognise_name = film_has_extension,
	.asks_child = true,
	.state_size = 1,
	.open = poster_open,
	.decode = poster_decode,
	.close = poster_close,
};
