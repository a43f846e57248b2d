#include "media/film/session.h"

#include "base/jobs.h"
#include "base/memory.h"
#include "media/film/sound_serve.h"

#include <glib.h>
#include <poll.h>
#include <unistd.h>

enum { REPORT_MS = 250, MAX_REQUEST_BYTES = 4096 };

void session_answer(int socket, struct film_answer answer)
{
	packet_send(socket, &(struct packet){.bytes = &answer, .size = sizeof answer});
}

void session_report(void *data, double share)
{
	struct film_session *session = data;
	moment now = clock_monotonic();

	if (now < session->next_report)
		return;
	if (session->next_report)
		session_answer(session->socket,
			       (struct film_answer){.kind = FILM_ANSWER_BUSY, .share = share});
	session->next_report = now + millis(REPORT_MS);
}

static void *serve_sound(void *data)
{
	struct packet *packet = data;

	sound_serve(packet);
	g_free(packet->bytes);
	g_free(packet);
	return NULL;
}

/* Closing its descriptors tells the kiosk that there will be no sound. */
static void start_sound(struct packet packet)
{
	struct error ignored;
	pthread_t thread;

	packet.bytes = g_memdup2(packet.bytes, packet.size);

	struct packet *own = g_memdup2(&packet, sizeof packet);

	if (ffmpeg_load(&ignored) && jobs_start_thread(&thread, serve_sound, own)) {
		pthread_detach(thread);
		return;
	}
	for (int i = 0; i < packet.descriptor_count; i++)
		close(packet.descriptors[i]);
	g_free(packet.bytes);
	g_free(own);
}

bool session_receive(int socket, bool waits, struct film_request *request, int *file)
{
	union {
		struct film_request request;
		char room[MAX_REQUEST_BYTES];
	} bytes;

	while (waits || poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, 0) > 0) {
		struct packet packet = {.bytes = &bytes, .size = sizeof bytes};

		if (!packet_receive(socket, &packet))
			return false;
		if (bytes.request.kind != FILM_SOUND) {
			*request = bytes.request;
			*file = packet.descriptor_count ? packet.descriptors[0] : -1;
			return true;
		}
		start_sound(packet);
	}
	return false;
}
