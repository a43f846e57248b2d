/* The kiosk's side of playing: holds the few frames that the child has decoded ahead, shows each
 * when it is due, and gives it back when the next takes its place. */
#include "base/memory.h"
#include "media/film/client.h"
#include "raster/film_planes.h"

#include <poll.h>

enum {
	POLL_MS = 4, /* while a frame is awaited */
	/* The first answer waits for FFmpeg to be read from a card. */
	FIRST_PATIENCE_SECONDS = 20,
	PATIENCE_SECONDS = 5,
	/* A replay may share its machine with much else, and must not depend on that. */
	EXACT_PATIENCE_FACTOR = 2,
	LONG_LEAP_SECONDS = 5, /* from which `replay` seeks, and does not decode all between */
	/* The end of a seek is sent whether or not there is room. */
	MAX_QUEUED = FILM_MAX_LENT + 2,
};

struct film_frame {
	struct image *image; /* NULL for no frame */
	int buffer;
	moment position;
};

struct film {
	struct film_options options;
	struct child *child;
	struct film_buffer *buffers[FILM_MAX_BUFFERS];
	struct film_frame shown, queue[MAX_QUEUED];
	int queued;

	moment position;
	moment end; /* NEVER until the child has reached it */
	int serial;
	bool is_seeking, is_rough;
	moment next_rough; /* a rough seek that waits for the one under way, or NEVER */

	bool has_answered, has_failed, file_is_at_fault;
	moment awaited_since; /* by the real clock, or NEVER */
	struct error failure;
	struct film_counts counts;
};

/* Once a hardware decoder has crashed or hung, software plays until the kiosk restarts. */
static bool hardware_has_failed;

void film_warm_up(void)
{
	struct error ignored;
	struct child *child = child_take(&film_service, &ignored);

	if (child)
		child_give_back(child);
}

struct film *film_open(const char *path, const struct film_options *options, struct error *error)
{
	struct size size = {int_clamp(options->size.width, 1, FILM_MAX_SIDE),
			    int_clamp(options->size.height, 1, FILM_MAX_SIDE)};
	struct film_request request = {.kind = FILM_PLAY,
				       .position = moment_later(options->start, 0),
				       .size = size_rotate(size, options->rotation),
				       .turn = (options->facing + options->rotation) % 4,
				       .loops = options->loops,
				       .is_exact = options->waits,
				       .avoids_hardware = options->waits || hardware_has_failed};
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = path}, error))
		return NULL;

	struct child *child = client_start(&reader, request, error);

	reader_close(&reader);
	if (!child)
		return NULL;

	struct film *film = memory_create(1, sizeof *film);

	*film = (struct film){.options = *options,
			      .child = child,
			      .position = request.position,
			      .end = NEVER,
			      .is_seeking = true,
			      .next_rough = NEVER,
			      .awaited_since = NEVER};
	return film;
}

void film_close(struct film *film)
{
	if (!film)
		return;
	child_destroy(film->child);
	image_release(film->shown.image);
	for (int i = 0; i < film->queued; i++)
		image_release(film->queue[i].image);
	for (int i = 0; i < FILM_MAX_BUFFERS; i++)
		film_buffer_release(film->buffers[i]);
	free(film);
}

struct child *film_child(const struct film *film)
{
	return film->child;
}

/* A child that has gone is noticed when its last words have been read, which say more. */
static void tell(struct film *film, struct film_request request)
{
	struct error ignored;

	request.position = film->position;
	child_send(film->child, &(struct packet){.bytes = &request, .size = sizeof request},
		   &ignored);
}

static void give_back(struct film *film, struct film_frame frame)
{
	image_release(frame.image);
	tell(film, (struct film_request){.kind = FILM_RELEASE, .buffer = frame.buffer});
}

static void start_seek(struct film *film, moment position, bool rough)
{
	film->position = moment_later(position, 0);
	film->end = film->next_rough = NEVER;
	film->is_seeking = true;
	film->is_rough = rough;
	film->serial = (film->serial + 1) % INT_MAX;
	tell(film,
	     (struct film_request){.kind = FILM_SEEK, .serial = film->serial, .is_rough = rough});
	while (film->queued)
		give_back(film, film->queue[--film->queued]);
}

static bool holds_frame_for(const struct film *film, moment position)
{
	return !film->is_seeking && film->queued && position >= film->shown.position &&
	       position <= film->queue[film->queued - 1].position;
}

/* Were each rough seek to cancel the last, a moving finger would never see a frame. */
void film_seek(struct film *film, moment position, bool rough)
{
	rough = rough && !film->options.waits;
	if (rough && film->is_seeking && film->is_rough)
		film->next_rough = position;
	else if (holds_frame_for(film, position))
		film->position = position;
	else
		start_seek(film, position, rough);
}

static bool queue_frame(struct film *film, const struct film_answer *answer)
{
	struct film_frame frame = {.buffer = answer->buffer, .position = answer->position};
	struct film_buffer *buffer = film->buffers[answer->buffer];
	struct yuv_frame planes;

	if (answer->serial != film->serial) {
		give_back(film, frame);
		return true;
	}
	if (film->queued == MAX_QUEUED)
		return client_was_misled(&film->failure);
	if (!film_buffer_frame(buffer, &answer->layout, &planes, &film->failure))
		return false;
	frame.image = image_create_film(&planes, film->options.rotation);
	image_own_planes(frame.image, film_buffer_release, film_buffer_retain(buffer));
	film->queue[film->queued++] = frame;
	film->counts.uses_hardware = answer->uses_hardware;
	return true;
}

static moment patience_of(const struct film *film)
{
	return seconds(film->has_answered ? PATIENCE_SECONDS : FIRST_PATIENCE_SECONDS);
}

static bool take_answer(struct film *film)
{
	struct film_answer answer = {0};
	struct film_buffer *buffer;

	if (!client_receive(film->child, EXACT_PATIENCE_FACTOR * patience_of(film), &answer,
			    &buffer, &film->failure)) {
		film->file_is_at_fault = answer.kind == FILM_ANSWER_FAILURE;
		return false;
	}
	film->has_answered = true;
	film->awaited_since = NEVER;
	if (buffer) {
		film_buffer_release(film->buffers[answer.buffer]);
		film->buffers[answer.buffer] = buffer;
	}
	if (answer.kind == FILM_ANSWER_END && answer.serial == film->serial)
		film->end = answer.position;
	return answer.kind != FILM_ANSWER_FRAME || queue_frame(film, &answer);
}

static bool is_due(const struct film *film, const struct film_frame *frame)
{
	return film->is_seeking || frame->position - FILM_TIME_SLACK <= film->position;
}

/* Returns how many frames it took. */
static int take_due_frames(struct film *film)
{
	int taken = 0;

	for (; film->queued && is_due(film, &film->queue[0]); taken++) {
		if (film->shown.image)
			give_back(film, film->shown);
		film->shown = film->queue[0];
		memmove(film->queue, film->queue + 1, (size_t)--film->queued * sizeof *film->queue);
		film->is_seeking = false;
	}
	return taken;
}

static bool is_starved(const struct film *film)
{
	return !film->queued && film->end == NEVER;
}

static bool has_spoken(const struct film *film)
{
	return poll(&(struct pollfd){.fd = child_descriptor(film->child), .events = POLLIN}, 1, 0) >
	       0;
}

static bool is_alive(struct film *film)
{
	moment now = clock_monotonic();

	film->awaited_since = is_starved(film) ? moment_earlier(film->awaited_since, now) : NEVER;
	return now - patience_of(film) < film->awaited_since ||
	       error_set(&film->failure, "the film decoder stopped answering");
}

/* Only so many answers are taken at once, so that a child which floods cannot hold the loop. */
static bool catch_up(struct film *film)
{
	int taken = take_due_frames(film);

	for (int left = 2 * MAX_QUEUED;
	     film->options.waits ? is_starved(film) : left-- && has_spoken(film);) {
		if (!take_answer(film))
			return false;
		taken += take_due_frames(film);
	}
	film->counts.shown += taken > 0;
	film->counts.dropped += int_max(taken - 1, 0);
	return is_alive(film);
}

enum film_state film_advance(struct film *film, moment position, struct error *error)
{
	if (film->options.waits && film->end == NEVER &&
	    position > film->position + seconds(LONG_LEAP_SECONDS))
		start_seek(film, position, false);
	film->position = position;
	if (film->has_failed || !catch_up(film)) {
		hardware_has_failed |= !film->file_is_at_fault &&
				       (film->counts.uses_hardware || !film->shown.image);
		film->has_failed = true;
		*error = film->failure;
		return FILM_FAILED;
	}
	if (!film->is_seeking && film->next_rough != NEVER)
		start_seek(film, film->next_rough, true);
	if (film->is_seeking)
		return FILM_SEEKING;
	return position >= film->end && !film->queued ? FILM_ENDED : FILM_READY;
}

moment film_wait(const struct film *film, bool running)
{
	if (film->has_failed)
		return NEVER;
	if (film->is_seeking)
		return film->options.waits ? 0 : millis(POLL_MS);
	if (!running)
		return film->queued && is_due(film, &film->queue[0]) ? 0 : NEVER;
	if (film->queued)
		return moment_later(film->queue[0].position - film->position, 0);
	if (film->end == NEVER)
		return millis(POLL_MS);
	return film->end > film->position ? film->end - film->position : NEVER;
}

struct image *film_image(const struct film *film)
{
	return film->shown.image;
}

struct pose film_pose(const struct film *film, struct size size)
{
	struct size own = film->shown.image ? image_size(film->shown.image) : size;

	return (struct pose){.scale_x = MIN((double)size.width / own.width, POSE_MAX_SCALE),
			     .scale_y = MIN((double)size.height / own.height, POSE_MAX_SCALE)};
}

struct film_counts film_counts(const struct film *film)
{
	return film->counts;
}
