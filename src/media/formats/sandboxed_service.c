/* The child's side: runs the real format, and sends its rows. */
#include "base/memory.h"
#include "media/formats/frames.h"
#include "media/formats/sandboxed.h"

#include <stdlib.h>
#include <unistd.h>

enum {
	MAX_LINK_BYTES = 64 << 20,
	/* A limit also counts libraries' data and threads' stacks, which are mostly untouched. */
	UNTOUCHED_BYTES = 128 << 20,
};

static const struct format *const formats[] = {&heic_format,     &avif_format, &jpeg2000_format,
					       &svg_format,      &gif_format,  &bmp_format,
					       &animation_format};

static struct {
	int socket;
	struct reader reader;
	struct decoder decoder;
	struct error error;
	struct sandboxed_header header;
	struct sandboxed_answer answer;
	size_t length; /* of the answer's body so far */
} service;

const struct format *sandboxed_detect(const uint8_t *signature)
{
	for (int i = 0; i < COUNT_OF(formats); i++)
		if (formats[i]->recognise(signature))
			return formats[i];
	return NULL;
}

static void send_answer(enum sandboxed_answer_kind kind)
{
	const struct packet packet = {.bytes = &service.answer,
				      .size = sizeof service.answer.kind + service.length};

	service.answer.kind = kind;
	service.length = 0;
	if (!packet_send(service.socket, &packet))
		_exit(EXIT_SUCCESS);
}

static bool answer(enum sandboxed_answer_kind kind, const void *body, size_t length)
{
	service.length = MIN(length, sizeof service.answer.body);
	if (length)
		memcpy(service.answer.body, body, service.length);
	send_answer(kind);
	return true;
}

/* `file` becomes the descriptor that came with it, or -1. */
static bool receive(struct sandboxed_request *request, int *file)
{
	struct packet packet = {.bytes = request, .size = sizeof *request};
	bool received = packet_receive(service.socket, &packet);

	*file = received && packet.descriptor_count ? packet.descriptors[0] : -1;
	return received;
}

GBytes *sandboxed_read_link(const char *path)
{
	struct sandboxed_request request;
	struct reader reader;
	int file;

	answer(ANSWER_LINK, path, strlen(path));
	if (!receive(&request, &file) || file < 0 || !reader_adopt(&reader, file, &service.error))
		return NULL;

	GBytes *bytes = reader.length <= MAX_LINK_BYTES ? reader_read_all(&reader) : NULL;

	reader_close(&reader);
	return bytes;
}

static void stream_bytes(const void *bytes, size_t count)
{
	for (size_t done = 0, part; done < count; done += part) {
		if (service.length == sizeof service.answer.body)
			send_answer(ANSWER_ROWS);
		part = MIN(count - done, sizeof service.answer.body - service.length);
		memcpy(service.answer.body + service.length, (const uint8_t *)bytes + done, part);
		service.length += part;
	}
}

/* `pixels` starts at the span's first. */
static void send_row(const uint32_t *pixels, struct span span)
{
	for (; service.header.has_alpha && span.x0 < span.x1 && !*pixels; pixels++)
		span.x0++;
	while (service.header.has_alpha && span.x0 < span.x1 && !pixels[span_width(span) - 1])
		span.x1--;
	if (span_is_empty(span))
		span = (struct span){0};
	stream_bytes(&span, sizeof span);
	stream_bytes(pixels, (size_t)span_width(span) * sizeof *pixels);
}

static bool send_scaled(struct size size)
{
	struct picture picture;

	if (!decoder_load(&service.decoder, &(struct picture_request){.size = size}, &picture))
		return false;
	for (int y = 0; y < size.height; y++)
		send_row(bitmap_row(&picture.bitmap, y), (struct span){0, size.width});
	bitmap_finish(&picture.bitmap);
	send_answer(ANSWER_ROWS);
	return true;
}

/* A sink is asked for a row's place before it is written, so each is sent at the next. */
struct pending_row {
	uint32_t *pixels;
	struct span span;
	bool is_written;
};

static void send_pending(const struct pending_row *row)
{
	if (!row->is_written)
		return;
	colour_convert_bitmap(service.decoder.colour,
			      &(struct bitmap){row->pixels, {span_width(row->span), 1}});
	send_row(row->pixels, row->span);
}

static uint32_t *add_row(void *data, struct span span)
{
	struct pending_row *row = data;

	send_pending(row);
	row->span = span;
	row->is_written = true;
	return row->pixels;
}

static bool send_streamed(void)
{
	struct pending_row row = {
		.pixels = memory_create((size_t)service.header.size.width, sizeof *row.pixels)};
	bool decoded = decoder_stream(&service.decoder,
				      &(struct row_sink){.add_row = add_row, .data = &row});

	if (decoded) {
		send_pending(&row);
		send_answer(ANSWER_ROWS);
	}
	free(row.pixels);
	return decoded;
}

static bool open_picture(const struct sandboxed_request *request, int file)
{
	struct decoder *decoder = &service.decoder;
	uint8_t signature[FORMAT_SIGNATURE_BYTES] = {0};

	child_limit_memory(CLAMP(request->memory, 0, INT64_C(1) << 40) + UNTOUCHED_BYTES);
	if (!reader_adopt(&service.reader, file, &service.error))
		return false;
	service.reader.frame = request->frame;
	service.reader.drawn_size = request->size;
	reader_read(&service.reader, 0, signature, sizeof signature);

	const struct format *format = sandboxed_detect(signature);

	if (!format)
		return error_set(&service.error, "was changed while it was being read; try again");
	if (!decoder_open_as(decoder, format, &service.reader, &service.error))
		return false;
	service.header = (struct sandboxed_header){.size = decoder->size,
						   .orientation = decoder->orientation,
						   .has_alpha = decoder->layout.alpha != ALPHA_NONE,
						   .is_drawing = decoder->is_drawing,
						   .has_levels = decoder->has_levels,
						   .is_lossy = decoder->is_lossy,
						   .omissions = decoder->omissions,
						   .bytes = decoder->whole_bytes};
	decoder->orientation = 0; /* the parent turns it */
	return answer(ANSWER_HEADER, &service.header, sizeof service.header);
}

static bool send_memory(struct size size)
{
	struct sandboxed_header header = service.header;

	header.bytes =
		decoder_working_bytes(&service.decoder, &(struct picture_request){.size = size}) +
		(size_equal(size, header.size) ? 0 : bitmap_bytes(size));
	return answer(ANSWER_HEADER, &header, sizeof header);
}

static bool send_durations(void)
{
	g_autoptr(GArray) durations = frames_durations(&service.decoder);

	return durations &&
	       answer(ANSWER_DURATIONS, durations->data, durations->len * sizeof(moment));
}

static bool obey(const struct sandboxed_request *request, int file)
{
	switch (request->kind) {
	case ASK_OPEN:
		return open_picture(request, file);
	case ASK_MEMORY:
		return send_memory(request->size);
	case ASK_SCALED:
		return send_scaled(request->size);
	case ASK_STREAMED:
		return send_streamed();
	case ASK_DURATIONS:
		return send_durations();
	default:
		decoder_close(&service.decoder);
		reader_close(&service.reader);
		return true;
	}
}

static void serve(int socket)
{
	struct sandboxed_request request;
	int file;

	service.socket = socket;
	while (receive(&request, &file))
		if (!obey(&request, file))
			answer(service.error.lacks_memory ? ANSWER_NO_MEMORY : ANSWER_FAILURE,
			       service.error.message, strlen(service.error.message));
}

CHILD_SERVICE(picture_service, "picture", serve)
