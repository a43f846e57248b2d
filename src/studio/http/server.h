/* The listening side, and what only the studio's frame needs. Features use http.h. */
#pragma once

#include "studio/http/http.h"

#include <sys/socket.h>

enum {
	HTTP_TARGET_MAX_BYTES = 8 << 10,
	HTTP_CONNECTION_BYTES = 128 << 10, /* for the headers and the pieces of a body */
	HTTP_MAX_CONNECTIONS = 96,
	HTTP_MAX_CONNECTIONS_EACH = 48, /* from one address */
	HTTP_IDLE_SECONDS = 30,
	HTTP_SWEEP_SECONDS = 5,
};

/* Sees each request first, and says who is calling. It may also answer. */
typedef enum http_caller http_guard(struct http_request *request, void *data);

struct http_server *http_server_create(http_guard *guard, void *data);

/* Takes a listening socket. Given a certificate and its key, in PEM and borrowed, it speaks TLS. */
bool http_server_start(struct http_server *server, int socket, const char *certificate,
		       struct error *error);

/* Hangs up where no known caller has been heard within HTTP_IDLE_SECONDS of connecting. A stranger
 * could otherwise hold every connection for ever, by sending a byte now and then. */
void http_server_sweep(struct http_server *server, moment now);

/* Hangs up on every caller, and returns once their handlers have. */
void http_server_destroy(struct http_server *server);

/* NULL if absent. */
const char *http_cookie(const struct http_request *request, const char *name);

const struct sockaddr *http_peer(const struct http_request *request);

void http_reply_bytes_as(struct http_request *request, enum http_status status, const char *type,
			 const void *bytes, size_t length);
