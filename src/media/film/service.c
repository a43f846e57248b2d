/* The film child: takes one request after another. */
#include "media/film/description.h"
#include "media/film/poster_choice.h"
#include "media/film/streamer.h"
#include "media/film/verification.h"

#include <glib.h>
#include <malloc.h>
#include <unistd.h>

/* Enough for 4K at ten bits. Frames in shared memory are limited by their number. */
enum { HEAP_BYTES = 1 << 30 };

/* Packets come and go many times a second, and must not each be mapped and unmapped. */
enum { MAPPED_FROM_BYTES = 1 << 20 };

static bool send_info(struct film_session *session, struct error *error)
{
	if (!description_measure(session->demuxer, &session->info.length, error))
		return false;
	session_answer(session->socket,
		       (struct film_answer){
			       .kind = FILM_ANSWER_INFO,
			       .facts = {session->info, description_coding(session->demuxer)}});
	return true;
}

static bool serve_file(struct film_session *session, int file, struct error *error)
{
	static bool (*const services[])(struct film_session *, struct error *) = {
		[FILM_PROBE] = send_info,
		[FILM_POSTER] = poster_choice_send,
		[FILM_VERIFY] = verification_run,
		[FILM_PLAY] = streamer_play,
	};

	const struct film_coding *coding = &session->request.coding;

	session->demuxer = (coding->is_known ? demuxer_open : demuxer_open_fully)(file, error);
	if (!session->demuxer)
		return false;
	session->demuxer->has_read = session_report;
	session->demuxer->data = session;
	description_recall(session->demuxer, coding);

	bool served = description_read(session->demuxer, &session->info, error) &&
		      services[session->request.kind](session, error);

	demuxer_close(session->demuxer);
	return served;
}

static void send_failure(int socket, const struct error *error)
{
	struct film_answer answer = {.kind = FILM_ANSWER_FAILURE,
				     .lacks_memory = error->lacks_memory};

	g_strlcpy(answer.message, error->message, sizeof answer.message);
	session_answer(socket, answer);
}

static void serve(int socket)
{
	struct error missing = {0};
	bool is_loaded = ffmpeg_load(&missing);
	struct film_request request;
	int file;

	mallopt(M_MMAP_THRESHOLD, MAPPED_FROM_BYTES);
	mallopt(M_TRIM_THRESHOLD, 2 * MAPPED_FROM_BYTES);
	child_limit_memory(HEAP_BYTES);
	while (session_receive(socket, true, &request, &file)) {
		struct film_session session = {.socket = socket, .request = request};
		struct error error = missing;

		if (file < 0)
			continue;
		if (!is_loaded || !serve_file(&session, file, &error))
			send_failure(socket, &error);
		close(file);
	}
}

CHILD_SERVICE(film_service, "film", serve)
