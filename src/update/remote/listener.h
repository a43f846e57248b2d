/* The thread that listens on the kiosk's socket. It sleeps until someone connects, and turns away
 * every user but those of socket.h. */
#pragma once

#include "base/error.h"
#include "update/remote/socket.h"

/* On that thread, for one request at a time. It may take the request's descriptor. */
typedef struct socket_message (*request_answerer)(void *data, struct socket_message *request);

/* In systemd's RUNTIME_DIRECTORY, or else in `state` and for this user alone. NULL on failure, as
 * when another kiosk listens there. */
struct socket_listener *listener_create(const char *state, request_answerer answer, void *data,
					struct error *error);
void listener_destroy(struct socket_listener *listener); /* accepts NULL */
