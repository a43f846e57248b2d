/* The parent's side. It believes nothing that the child says. */
#include "media/formats/sandboxed.h"

#include "base/headroom.h"
#include "base/jobs.h"
#include "media/cache.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_LINKS = 256, PATIENCE_SECONDS = 60 };

struct sandboxed_state {
	struct child *child; /* NULL once it is out of step, or has failed */
	struct sandboxed_answer answer;
	size_t length, used; /* of the answer's body */
	GString *links;
};

static bool recognise(const uint8_t *signature)
{
	return sandboxed_detect(signature);
}

/* After a failure, a library's state is not to be trusted with another picture. */
static bool dismiss(struct sandboxed_state *state)
{
	g_clear_pointer(&state->child, child_destroy);
	return false;
}

static bool lose_child(const struct decoder *decoder)
{
	if (job_is_wanted(decoder->error))
		error_describe(
			decoder->error,
			"its decoder stopped, so it is damaged or too much for this machine; "
			"export it as PNG or JPEG");
	return dismiss(decoder->state);
}

/* `file` is borrowed, or is -1. */
static bool ask(const struct decoder *decoder, struct sandboxed_request request, int file)
{
	struct sandboxed_state *state = decoder->state;
	const struct packet packet = {.bytes = &request,
				      .size = sizeof request,
				      .descriptors = {file},
				      .descriptor_count = file >= 0};

	state->length = state->used = 0;
	return (state->child && child_send(state->child, &packet, decoder->error)) ||
	       lose_child(decoder);
}

static char *answer_text(const struct sandboxed_state *state)
{
	g_autofree char *text = g_strndup((const char *)state->answer.body, state->length);

	return g_strdelimit(g_utf8_make_valid(text, -1), "\n\r\t\033", ' ');
}

/* A Pi 3 may need some microseconds for each pixel and byte, and says nothing meanwhile. */
static moment patience_for(const struct decoder *decoder)
{
	int64_t pixels =
		picture_within_limits(decoder->size) ? rect_area(rect_of(decoder->size)) : 0;

	return seconds(PATIENCE_SECONDS) + 2 * (pixels + decoder->reader->length);
}

static bool receive(const struct decoder *decoder)
{
	struct sandboxed_state *state = decoder->state;
	struct packet packet = {.bytes = &state->answer, .size = sizeof state->answer};

	if (!child_receive(state->child, &packet, patience_for(decoder), decoder->error))
		return lose_child(decoder);
	for (int i = 0; i < packet.descriptor_count; i++)
		close(packet.descriptors[i]);
	if (packet.size < sizeof state->answer.kind)
		return lose_child(decoder);
	state->length = packet.size - sizeof state->answer.kind;
	state->used = 0;
	if (state->answer.kind != ANSWER_FAILURE && state->answer.kind != ANSWER_NO_MEMORY)
		return true;

	g_autofree char *message = answer_text(state);

	error_describe(decoder->error, "%s", message);
	decoder->error->lacks_memory = state->answer.kind == ANSWER_NO_MEMORY;
	return dismiss(state);
}

static bool take_header(const struct decoder *decoder, struct sandboxed_header *header)
{
	const struct sandboxed_state *state = decoder->state;

	if (state->answer.kind != ANSWER_HEADER || state->length != sizeof *header)
		return lose_child(decoder);
	memcpy(header, state->answer.body, sizeof *header);
	header->bytes = CLAMP(header->bytes, 0, INT64_C(1) << 40);
	return true;
}

/* Symbolic links and ".." are resolved first, so neither leads out of the picture's folder. */
static bool open_link(const char *picture, const char *link, struct reader *reader)
{
	g_autofree char *folder = g_path_get_dirname(picture);
	g_autofree char *path = g_build_filename(folder, link, NULL);
	g_autofree char *top = realpath(folder, NULL);
	g_autofree char *target = realpath(path, NULL);

	return top && target && !g_path_is_absolute(link) && g_str_has_prefix(target, top) &&
	       target[strlen(top)] == '/' &&
	       reader_open(reader, &(struct picture_source){.path = target}, &(struct error){0});
}

static bool supply_link(const struct decoder *decoder)
{
	const struct sandboxed_state *state = decoder->state;
	g_autofree char *link = answer_text(decoder->state);
	struct reader linked = {.descriptor = -1};

	if (decoder->reader->path && open_link(decoder->reader->path, link, &linked))
		g_string_append_printf(state->links, "%s\n", link);

	bool sent = ask(decoder, (struct sandboxed_request){.kind = ASK_LINKED}, linked.descriptor);

	reader_close(&linked);
	return sent && receive(decoder);
}

static bool supply_links(const struct decoder *decoder)
{
	const struct sandboxed_state *state = decoder->state;

	for (int count = 0; state->answer.kind == ANSWER_LINK; count++) {
		if (count == MAX_LINKS) {
			error_describe(decoder->error,
				       "links to over %d files; embed them, or export it as PNG",
				       MAX_LINKS);
			return dismiss(decoder->state);
		}
		if (!supply_link(decoder))
			return false;
	}
	return true;
}

/* Returns a descriptor, or -1. */
static int file_of_bytes(const struct reader *reader)
{
	int file = memfd_create("picture", MFD_CLOEXEC);

	if (file >= 0 && write(file, reader->bytes, (size_t)reader->length) != reader->length) {
		close(file);
		return -1;
	}
	return file;
}

static bool send_file(const struct decoder *decoder)
{
	const struct reader *reader = decoder->reader;
	const struct sandboxed_request request = {.kind = ASK_OPEN,
						  .frame = reader->frame,
						  .size = reader->drawn_size,
						  .memory = headroom_now().shared};

	if (!reader->bytes)
		return ask(decoder, request, reader->descriptor);

	int copy = file_of_bytes(reader);

	if (copy < 0)
		return decoder_too_large(decoder);

	bool sent = ask(decoder, request, copy);

	close(copy);
	return sent;
}

static bool open_sandboxed(struct decoder *decoder)
{
	struct sandboxed_state *state = decoder->state;
	struct sandboxed_header header;

	state->links = g_string_new(NULL);
	state->child = child_take(&picture_service, decoder->error);
	if (!state->child || !send_file(decoder) || !receive(decoder) || !supply_links(decoder) ||
	    !take_header(decoder, &header))
		return false;
	decoder->size = header.size;
	decoder->orientation = header.orientation;
	decoder->layout =
		(struct sample_layout){.alpha = header.has_alpha ? ALPHA_PREMULTIPLIED : ALPHA_NONE,
				       .depth = 8,
				       .channels = 4};
	decoder->is_drawing = header.is_drawing;
	decoder->has_levels = header.has_levels;
	decoder->is_lossy = header.is_lossy;
	decoder->omissions = header.omissions;
	decoder->whole_bytes = header.bytes;
	if (decoder->is_drawing && decoder->reader->path)
		cache_note_links(decoder->reader, g_string_append_c(state->links, '\n')->str);
	return true;
}

/* The child's memory comes out of the same board's. */
static int64_t working_bytes(const struct decoder *decoder)
{
	const struct sandboxed_request request = {.kind = ASK_MEMORY,
						  .size = decoder->request.size};
	struct sandboxed_header header;

	return ask(decoder, request, -1) && receive(decoder) && take_header(decoder, &header)
		       ? header.bytes
		       : 0;
}

static bool read_stream(const struct decoder *decoder, void *to, size_t count)
{
	struct sandboxed_state *state = decoder->state;

	for (size_t done = 0, part; done < count; done += part, state->used += part) {
		if (state->used == state->length && !receive(decoder))
			return false;
		if (state->answer.kind != ANSWER_ROWS || reader_is_stopped(decoder->reader))
			return lose_child(decoder);
		part = MIN(count - done, state->length - state->used);
		memcpy((uint8_t *)to + done, state->answer.body + state->used, part);
	}
	return true;
}

static bool read_row(struct decoder *decoder)
{
	int width = decoder->request.size.width;
	struct span span;

	if (!read_stream(decoder, &span, sizeof span))
		return false;
	if (span.x0 < 0 || span.x0 > span.x1 || span.x1 > width ||
	    (decoder->layout.alpha == ALPHA_NONE && span_width(span) != width))
		return lose_child(decoder);
	return read_stream(decoder, decoder_next_row(decoder, span),
			   (size_t)span_width(span) * sizeof(uint32_t));
}

static bool decode_sandboxed(struct decoder *decoder)
{
	struct size size = decoder->request.size;
	bool is_whole = size_equal(size, decoder->size);

	if (!ask(decoder,
		 (struct sandboxed_request){.kind = is_whole ? ASK_STREAMED : ASK_SCALED,
					    .size = size},
		 -1))
		return false;
	decoder_start(decoder, size, 1);
	for (int y = 0; y < size.height; y++)
		if (!read_row(decoder))
			return false;
	return true;
}

static void close_sandboxed(struct decoder *decoder)
{
	struct sandboxed_state *state = decoder->state;
	struct sandboxed_request request = {.kind = ASK_CLOSE};
	const struct packet packet = {.bytes = &request, .size = sizeof request};

	if (state->child && child_send(state->child, &packet, &(struct error){0}))
		child_give_back(g_steal_pointer(&state->child));
	dismiss(state);
	g_string_free(state->links, true);
}

const struct format sandboxed_format = {
	.name = "picture",
	.recognise = recognise,
	.asks_child = true,
	.state_size = sizeof(struct sandboxed_state),
	.open = open_sandboxed,
	.working_bytes = working_bytes,
	.decode = decode_sandboxed,
	.close = close_sandboxed,
};

GArray *sandboxed_durations(const struct reader *reader, struct error *error)
{
	struct decoder decoder;
	GArray *durations = NULL;

	if (decoder_open_as(&decoder, &sandboxed_format, reader, error) &&
	    ask(&decoder, (struct sandboxed_request){.kind = ASK_DURATIONS}, -1) &&
	    receive(&decoder)) {
		const struct sandboxed_state *state = decoder.state;
		size_t count = state->length / sizeof(moment);

		if (state->answer.kind == ANSWER_DURATIONS && count <= MAX_ANIMATION_FRAMES)
			durations = g_array_append_vals(g_array_new(false, false, sizeof(moment)),
							state->answer.body, (guint)count);
		else
			lose_child(&decoder);
	}
	decoder_close(&decoder);
	return durations;
}

char *sandboxed_links(const struct reader *reader)
{
	char *links = cache_fetch_links(reader);
	struct error ignored;
	struct decoder decoder;

	if (links)
		return links;
	if (decoder_open_as(&decoder, &sandboxed_format, reader, &ignored))
		links = g_strdup(((struct sandboxed_state *)decoder.state)->links->str);
	decoder_close(&decoder);
	return links;
}

unsigned sandboxed_omissions(const struct reader *reader)
{
	struct error ignored;
	struct decoder decoder;
	unsigned omissions = decoder_open_as(&decoder, &sandboxed_format, reader, &ignored)
				     ? decoder.omissions
				     : 0;

	decoder_close(&decoder);
	return omissions;
}
