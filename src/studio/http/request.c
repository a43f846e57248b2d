#include "studio/http/exchange.h"

#include <errno.h>
#include <poll.h>

int connection_socket(struct MHD_Connection *connection)
{
	return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

struct http_request *request_create(struct MHD_Connection *connection, const char *target)
{
	struct http_request *request = g_new(struct http_request, 1);

	*request = (struct http_request){
		.connection = connection,
		.target_status = HTTP_OK,
		.caller = HTTP_STRANGER,
		.body_file = -1,
		.headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
	};
	if (strlen(target) > HTTP_TARGET_MAX_BYTES)
		request->target_status = HTTP_URI_TOO_LONG;
	else if (!http_target_parse(&request->target, target))
		request->target_status = HTTP_BAD_REQUEST;
	return request;
}

void request_destroy(struct http_request *request)
{
	if (!request)
		return;
	http_keep(request, NULL, NULL);
	if (request->response)
		MHD_destroy_response(request->response);
	if (request->body)
		g_string_free(request->body, TRUE);
	json_object_put(request->json);
	g_hash_table_unref(request->headers);
	http_target_finish(&request->target);
	g_free(request);
}

void request_pause_timeout(struct http_request *request)
{
	MHD_set_connection_option(request->connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
}

void request_resume_timeout(struct http_request *request)
{
	MHD_set_connection_option(request->connection, MHD_CONNECTION_OPTION_TIMEOUT,
				  (unsigned)HTTP_IDLE_SECONDS);
}

const char *http_method(const struct http_request *request)
{
	return request->method;
}

const char *http_path(const struct http_request *request)
{
	return request->target.path;
}

const char *http_path_rest(const struct http_request *request)
{
	return request->target.path + strcspn(request->route->path, "*");
}

enum http_caller http_caller(const struct http_request *request)
{
	return request->caller;
}

const char *http_query(const struct http_request *request, const char *name)
{
	return g_hash_table_lookup(request->target.query, name);
}

int64_t http_query_number(const struct http_request *request, const char *name, int64_t least,
			  int64_t most, int64_t otherwise)
{
	const char *text = http_query(request, name);
	gint64 number;

	return text && least <= most &&
			       g_ascii_string_to_signed(text, 10, least, most, &number, NULL)
		       ? number
		       : otherwise;
}

const char *http_header(const struct http_request *request, const char *name)
{
	return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *http_cookie(const struct http_request *request, const char *name)
{
	return MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, name);
}

const struct sockaddr *http_peer(const struct http_request *request)
{
	return MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
		->client_addr;
}

void http_keep(struct http_request *request, void *state, GDestroyNotify destroy)
{
	if (request->kept && request->destroy_kept)
		request->destroy_kept(request->kept);
	request->kept = state;
	request->destroy_kept = destroy;
}

void *http_kept(const struct http_request *request)
{
	return request->kept;
}

/* The library shuts each socket down when it stops, so one poll sees both kinds of ending. */
enum http_wait http_await(const struct http_request *request, int descriptor, moment patience)
{
	struct pollfd watched[] = {
		{.fd = connection_socket(request->connection), .events = POLLRDHUP},
		{.fd = descriptor, .events = POLLIN}};
	int timeout = patience == NEVER ? -1 : (int)CLAMP((patience + 999) / 1000, 0, INT_MAX);

	while (poll(watched, G_N_ELEMENTS(watched), timeout) < 0)
		if (errno != EINTR)
			return HTTP_ABANDONED;
	if (watched[0].revents)
		return HTTP_ABANDONED;
	return watched[1].revents ? HTTP_READABLE : HTTP_TIMED_OUT;
}

bool http_is_abandoned(const struct http_request *request)
{
	return http_await(request, -1, 0) == HTTP_ABANDONED;
}
