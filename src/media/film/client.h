/* The kiosk's end of the film child's socket. Nothing that the child says is trusted. */
#pragma once

#include "media/film/protocol.h"
#include "media/reader.h"

/* Takes a child and gives it the request with the file. NULL on failure. */
struct child *client_start(const struct reader *reader, struct film_request request,
			   struct error *error);

/* A mapping of one of the child's buffers, shared by counting references. */
struct film_buffer *film_buffer_retain(struct film_buffer *buffer);
void film_buffer_release(void *buffer); /* accepts NULL */

/* Finds the planes, and fails unless they lie wholly inside the buffer, which may be NULL. */
bool film_buffer_frame(const struct film_buffer *buffer, const struct film_layout *layout,
		       struct yuv_frame *frame, struct error *error);

/* Takes one answer, and fails if it is a failure. `buffer` is a new one that came with it, for the
 * caller to release, or NULL. */
bool client_receive(struct child *child, moment patience, struct film_answer *answer,
		    struct film_buffer **buffer, struct error *error);

struct film_query {
	struct film_request request;
	enum film_answer_kind expected;
	void (*progress)(void *data, double share); /* optional */
	void *data;

	struct film_answer answer;
	struct film_buffer *buffer; /* the caller's to release, whatever the outcome */
};

/* Makes a request that has one answer, and waits for it. */
bool client_ask(const struct reader *reader, struct film_query *query, struct error *error);

/* What an earlier probe found, if any. It starts no child. */
bool client_recall(const struct reader *reader, struct film_facts *facts);

/* As film_probe, for a file that is open. */
bool client_probe(const struct reader *reader, struct film_info *info, struct error *error);

/* Describes that failure, and returns false. */
bool client_was_misled(struct error *error);
