#include "media/sound/link.h"

#include "base/jobs.h"
#include "base/memory.h"
#include "media/film/protocol.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

/* A long MP3 has no index, and may have to be read through from a slow card. */
enum { PATIENCE_MS = 30000, POLL_MS = 50 };

/* A floating-point file may go beyond full scale, and is then levelled like any other. */
#define LOUDEST_SAMPLE 16.0F

struct sound_link {
	struct child *own_child;
	int socket;
	bool is_waiting; /* for a reply, so the child may be stuck */
	struct sound_reply reply;
};

static bool connect_to(struct sound_link *link, struct child *child, int file, struct error *error)
{
	int kind = FILM_SOUND;
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
		return error_set(error, "cannot start the sound decoder: %s", g_strerror(errno));
	link->socket = ends[0];

	struct packet packet = {.bytes = &kind,
				.size = sizeof kind,
				.descriptors = {file, ends[1]},
				.descriptor_count = 2};
	bool is_sent = child_send(child, &packet, error);

	close(ends[1]);
	return is_sent;
}

struct sound_link *sound_link_open(int file, struct child *child, struct error *error)
{
	struct sound_link *link = memory_create(1, sizeof *link);

	link->socket = -1;
	if (!child)
		child = link->own_child = child_take(&film_service, error);
	if (child && connect_to(link, child, file, error))
		return link;
	link->is_waiting = true;
	sound_link_close(link);
	return NULL;
}

void sound_link_close(struct sound_link *link)
{
	if (!link)
		return;
	if (link->socket >= 0)
		close(link->socket);
	if (link->own_child && !link->is_waiting)
		child_give_back(link->own_child);
	else
		child_destroy(link->own_child);
	free(link);
}

static bool await_reply(const struct sound_link *link, struct error *error)
{
	for (int waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
		if (poll(&(struct pollfd){.fd = link->socket, .events = POLLIN}, 1, POLL_MS) > 0)
			return true;
		if (!job_is_wanted(error))
			return false;
	}
	return error_set(error, "the sound decoder stopped answering; export the sound again");
}

static bool has_stopped(struct error *error)
{
	return error_set(error,
			 "the sound decoder stopped unexpectedly; export the sound again, or "
			 "if no sound plays, reinstall Vitrine and FFmpeg's libraries");
}

/* `*count` is how many frames came. */
static bool ask(struct sound_link *link, struct sound_request request, int *count,
		struct error *error)
{
	struct packet reply = {.bytes = &link->reply,
			       .size = SOUND_REPLY_HEADER +
				       (size_t)request.count * sizeof(struct sound_frame)};

	link->is_waiting = true;
	if (!packet_write(link->socket, &(struct packet){.bytes = &request, .size = sizeof request},
			  MSG_DONTWAIT))
		return has_stopped(error);
	if (!await_reply(link, error))
		return false;
	if (!packet_read(link->socket, &reply, MSG_DONTWAIT))
		return has_stopped(error);
	for (int i = 0; i < reply.descriptor_count; i++)
		close(reply.descriptors[i]);
	if (reply.size < SOUND_REPLY_HEADER || link->reply.fault == SOUND_NO_LIBRARY)
		return has_stopped(error);
	link->is_waiting = false;
	*count = (int)((reply.size - SOUND_REPLY_HEADER) / sizeof(struct sound_frame));
	return link->reply.fault != SOUND_UNKNOWN ||
	       error_set(error,
			 "is not a sound that can be played, or is cut short; copy it again, or "
			 "export it as WAV, Ogg, FLAC or MP3");
}

bool sound_link_describe(struct sound_link *link, int64_t *length, struct error *error)
{
	if (!ask(link, (struct sound_request){.kind = SOUND_DESCRIBE}, &(int){0}, error))
		return false;
	*length = CLAMP(link->reply.length, 0, (int64_t)INT32_MAX);
	return true;
}

static float tame(float sample)
{
	return fabsf(sample) <= LOUDEST_SAMPLE ? sample : 0;
}

int sound_link_read(struct sound_link *link, int64_t position, struct sound_frame *frames,
		    int count, struct error *error)
{
	int given = 0;

	for (int got = SOUND_CHUNK; given < count && got == SOUND_CHUNK; given += got) {
		struct sound_request request = {.kind = SOUND_READ,
						.count = MIN(count - given, SOUND_CHUNK),
						.position = position + given};

		if (!ask(link, request, &got, error))
			return -1;
		for (int i = 0; i < got; i++)
			frames[given + i] =
				(struct sound_frame){.left = tame(link->reply.frames[i].left),
						     .right = tame(link->reply.frames[i].right)};
	}
	return given;
}

bool sound_link_met_damage(const struct sound_link *link)
{
	return link->reply.fault == SOUND_DAMAGED;
}
