/* One request that the film child is serving, with its file open. */
#pragma once

#include "media/film/demuxer.h"
#include "media/film/protocol.h"

struct film_session {
	int socket;
	struct film_request request;
	struct demuxer *demuxer;
	struct film_info info; /* with the declared length */
	moment next_report;
};

void session_answer(int socket, struct film_answer answer);

/* Call often during long work, with the session. A few times a second it tells the kiosk that the
 * child lives. */
void session_report(void *data, double share);

/* Waits for the next request that is about the picture, and meanwhile starts any sound. `file` is
 * the descriptor that came with it, or -1. Without `waits`, false also means that there is none. */
bool session_receive(int socket, bool waits, struct film_request *request, int *file);
