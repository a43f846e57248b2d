/* The inside of a request, shared by the files of this folder. */
#pragma once

#include "studio/http/server.h"
#include "studio/http/syntax.h"

#include <microhttpd.h>

struct http_request {
	struct MHD_Connection *connection;
	const char *method; /* NULL until the headers have come */
	struct http_target target;
	enum http_status target_status;
	enum http_caller caller;
	const struct http_route *route;
	void *feature;

	int64_t received;
	int64_t discarded;
	GString *body;
	struct json_object *json;
	int body_file;

	void *kept;
	GDestroyNotify destroy_kept;

	enum http_status status; /* 0 until there is a reply */
	struct MHD_Response *response;
	GHashTable *headers;
	http_reader *read;
	bool is_sent;
};

/* request.c */
int connection_socket(struct MHD_Connection *connection);
struct http_request *request_create(struct MHD_Connection *connection, const char *target);
void request_destroy(struct http_request *request);

/* While a feature works, the caller is not the one who is idle. */
void request_pause_timeout(struct http_request *request);
void request_resume_timeout(struct http_request *request);

/* body.c. Each may refuse the request. */
void body_begin(struct http_request *request);
void body_receive(struct http_request *request, const char *bytes, size_t length);
void body_end(struct http_request *request);

/* reply.c */
enum MHD_Result reply_send(struct http_request *request);
