/* What a feature needs to answer requests: a table of routes, the request and the reply.
 *
 *	static void put_title(struct http_request *request, void *draft)
 *	{
 *		const char *title = json_string_at(http_json(request), "title");
 *
 *		if (!title)
 *			http_refuse(request, HTTP_BAD_REQUEST, "The title is missing.");
 *		else
 *			http_reply_json(request, describe(draft));
 *	}
 *
 *	static const struct http_route routes[] = {{"PUT", "/api/title", put_title}, {0}};
 *
 * Each connection has a thread, so a handler may block, and handlers run at the same time. A
 * request reaches one only after its Host, Origin, caller and size have been checked. */
#pragma once

#include "base/error.h"
#include "base/moment.h"
#include "studio/http/json.h"

#include <glib.h>
#include <sys/types.h>

enum http_status {
	HTTP_OK = 200,
	HTTP_ACCEPTED = 202,
	HTTP_NO_CONTENT = 204,
	HTTP_PARTIAL_CONTENT = 206,
	HTTP_NOT_MODIFIED = 304,
	HTTP_TEMPORARY_REDIRECT = 307,
	HTTP_BAD_REQUEST = 400,
	HTTP_UNAUTHORIZED = 401, /* the pages then ask for a login, so features never use it */
	HTTP_FORBIDDEN = 403,
	HTTP_NOT_FOUND = 404,
	HTTP_METHOD_NOT_ALLOWED = 405,
	HTTP_CONFLICT = 409,
	HTTP_GONE = 410,
	HTTP_TOO_LARGE = 413,
	HTTP_URI_TOO_LONG = 414,
	HTTP_RANGE_NOT_SATISFIABLE = 416,
	HTTP_MISDIRECTED = 421,
	HTTP_UNPROCESSABLE = 422,
	HTTP_TOO_MANY_REQUESTS = 429,
	HTTP_SERVER_ERROR = 500,
	HTTP_UNAVAILABLE = 503,
	HTTP_INSUFFICIENT_STORAGE = 507,
};

/* In order of rights. */
enum http_caller {
	HTTP_STRANGER = -2,
	HTTP_TOKEN_HOLDER = -1, /* a fleet tool or Prometheus */
	HTTP_CURATOR = 0,       /* with the secret or a login */
};

enum { HTTP_JSON_MAX_BYTES = 1 << 20 };

struct http_request;
struct http_server;

/* `feature` is what was given with the table. */
typedef void http_handler(struct http_request *request, void *feature);

struct http_route {
	const char *method; /* a GET changes nothing, and also answers HEAD */
	const char *path;   /* one that ends in a star takes the rest: see http_path_rest */
	/* Runs once the whole body has come, unless there is a reply already. If it gives none,
	 * the reply is 204. */
	http_handler *handle;
	enum http_caller least_caller;
	int64_t max_bytes; /* of the body; 0 means HTTP_JSON_MAX_BYTES */

	/* With neither of these, a body must be a JSON object. With either, it is streamed. `begin`
	 * runs before any of it is read, and refuses or prepares. Then each piece goes to the file
	 * of http_save_body, or to `receive`. After a refusal the rest is thrown away. */
	http_handler *begin;
	void (*receive)(struct http_request *request, const char *bytes, size_t length,
			void *feature);
};

/* `routes` ends with {0}. It and `feature` are borrowed until the server has stopped. An exact
 * path wins over a star, and a longer star over a shorter. */
void http_add_routes(struct http_server *server, const struct http_route *routes, void *feature);

/* The request. All of it is borrowed until the request ends. Paths, query values and the strings in
 * JSON are decoded UTF-8 with no NUL, but may hold anything else, ".." included. */

const char *http_method(const struct http_request *request);
const char *http_path(const struct http_request *request);
const char *http_path_rest(const struct http_request *request);
enum http_caller http_caller(const struct http_request *request);

/* NULL if absent. */
const char *http_query(const struct http_request *request, const char *name);
const char *http_header(const struct http_request *request, const char *name);

/* `otherwise` if it is absent, or is not a whole number from `least` to `most`. */
int64_t http_query_number(const struct http_request *request, const char *name, int64_t least,
			  int64_t most, int64_t otherwise);

/* An object, empty if there was no body. */
struct json_object *http_json(const struct http_request *request);

/* What the caller said it would send, or -1; and what has come so far. */
int64_t http_body_length(const struct http_request *request);
int64_t http_body_received(const struct http_request *request);

/* For `begin`. The descriptor is borrowed. If a write fails, the request is refused. */
void http_save_body(struct http_request *request, int descriptor);

/* A feature's own state for this request. `destroy` runs when the request ends, however it ends,
 * so that is where an unfinished upload is removed. */
void http_keep(struct http_request *request, void *state, GDestroyNotify destroy);
void *http_kept(const struct http_request *request);

/* Whether the caller has hung up, or the studio is stopping. Whatever waits must look at least
 * once a second, or use http_await. */
bool http_is_abandoned(const struct http_request *request);

enum http_wait { HTTP_READABLE, HTTP_TIMED_OUT, HTTP_ABANDONED };

/* Waits for `descriptor`, which may be -1. `patience` may be NEVER. */
enum http_wait http_await(const struct http_request *request, int descriptor, moment patience);

/* The reply. The first one stands, and any later one is dropped. None is cached unless a
 * Cache-Control header is added, and nothing in one can run as script. */

bool http_has_reply(const struct http_request *request);

/* Before or after the reply is given. */
void http_add_header(struct http_request *request, const char *name, const char *value);

/* Has the browser save the reply under this name, which may be any text. */
void http_offer_download(struct http_request *request, const char *name);

/* These take `value`. */
void http_reply_json(struct http_request *request, struct json_object *value);
void http_reply_json_as(struct http_request *request, enum http_status status,
			struct json_object *value);

/* Replies {"error": "A sentence for the curator."} */
void http_refuse(struct http_request *request, enum http_status status, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* The same for an errno, as in "Could not save the file: the disk is full.", given `action`
 * "save the file". */
void http_refuse_errno(struct http_request *request, int number, const char *action);

/* Copies the bytes. */
void http_reply_bytes(struct http_request *request, const char *type, const void *bytes,
		      size_t length);

/* Takes the descriptor, of a regular file, and honours Range. The type comes from the end of
 * `name`; what is not a picture, film, sound, font, sheet or zip is sent as plain bytes. */
void http_reply_file(struct http_request *request, int descriptor, const char *name);

/* Blocks until it has something, and returns how many bytes it put in `buffer`; 0 at the end; or
 * -1 to break the connection, which tells the caller that the reply is not whole. */
typedef ssize_t http_reader(struct http_request *request, char *buffer, size_t room);

/* A reply of any length and duration. Each piece is sent at once. Keep its state with http_keep. */
void http_reply_stream(struct http_request *request, const char *type, http_reader *read);
