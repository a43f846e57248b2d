#include "studio/http/exchange.h"

#include <fcntl.h>
#include <unistd.h>

/* How much of an unwanted body is read. Hanging up on a caller who is still sending may cost them
 * the refusal, but reading gigabytes first would not be a quick one. */
enum { DISCARD_MAX_BYTES = 4 << 20 };

struct mounted_route {
	const struct http_route *route;
	void *feature;
};

struct http_server {
	struct MHD_Daemon *daemon;
	GArray *routes;
	http_guard *guard;
	void *guard_data;
	GMutex lock;
	GHashTable *strangers; /* by connection */
};

struct stranger {
	int socket; /* our own copy, so that its number cannot have passed to another caller */
	moment deadline;
};

static void stranger_destroy(void *data)
{
	struct stranger *stranger = data;

	close(stranger->socket);
	g_free(stranger);
}

struct http_server *http_server_create(http_guard *guard, void *data)
{
	struct http_server *server = g_new(struct http_server, 1);

	*server = (struct http_server){
		.routes = g_array_new(FALSE, FALSE, sizeof(struct mounted_route)),
		.guard = guard,
		.guard_data = data,
		.strangers = g_hash_table_new_full(NULL, NULL, NULL, stranger_destroy),
	};
	g_mutex_init(&server->lock);
	return server;
}

void http_server_destroy(struct http_server *server)
{
	if (!server)
		return;
	if (server->daemon)
		MHD_stop_daemon(server->daemon);
	g_array_unref(server->routes);
	g_hash_table_unref(server->strangers);
	g_mutex_clear(&server->lock);
	g_free(server);
}

void http_add_routes(struct http_server *server, const struct http_route *routes, void *feature)
{
	for (; routes->method; routes++)
		g_array_append_vals(server->routes, &(struct mounted_route){routes, feature}, 1);
}

static void forget_stranger(struct http_server *server, struct MHD_Connection *connection)
{
	g_mutex_lock(&server->lock);
	g_hash_table_remove(server->strangers, connection);
	g_mutex_unlock(&server->lock);
}

static void on_connection(void *data, struct MHD_Connection *connection, void **context,
			  enum MHD_ConnectionNotificationCode code)
{
	struct http_server *server = data;

	(void)context;
	if (code != MHD_CONNECTION_NOTIFY_STARTED) {
		forget_stranger(server, connection);
		return;
	}

	struct stranger stranger = {fcntl(connection_socket(connection), F_DUPFD_CLOEXEC, 0),
				    g_get_monotonic_time() + seconds(HTTP_IDLE_SECONDS)};

	g_mutex_lock(&server->lock);
	g_hash_table_insert(server->strangers, connection, g_memdup2(&stranger, sizeof stranger));
	g_mutex_unlock(&server->lock);
}

static void hang_up_if_late(void *connection, void *data, void *now)
{
	const struct stranger *stranger = data;

	(void)connection;
	if (*(moment *)now >= stranger->deadline)
		shutdown(stranger->socket, SHUT_RDWR);
}

void http_server_sweep(struct http_server *server, moment now)
{
	g_mutex_lock(&server->lock);
	g_hash_table_foreach(server->strangers, hang_up_if_late, &now);
	g_mutex_unlock(&server->lock);
}

/* 0 if the path does not match, and more the more closely it does. */
static size_t closeness(const char *pattern, const char *path)
{
	size_t fixed = strcspn(pattern, "*");

	if (!pattern[fixed])
		return strcmp(pattern, path) == 0 ? SIZE_MAX : 0;
	return strncmp(pattern, path, fixed) == 0 ? fixed : 0;
}

/* Returns whether any route has the path, whatever its method. */
static bool find_route(const struct http_server *server, struct http_request *request)
{
	const char *method = strcmp(request->method, "HEAD") == 0 ? "GET" : request->method;
	size_t closest = 0;
	bool is_known = false;

	for (guint i = 0; i < server->routes->len; i++) {
		struct mounted_route each = g_array_index(server->routes, struct mounted_route, i);
		size_t match = closeness(each.route->path, http_path(request));

		is_known |= match > 0;
		if (match > closest && strcmp(each.route->method, method) == 0) {
			closest = match;
			request->route = each.route;
			request->feature = each.feature;
		}
	}
	return is_known;
}

static void refuse_caller(struct http_request *request)
{
	if (request->caller == HTTP_STRANGER)
		http_refuse(request, HTTP_UNAUTHORIZED, "You are not logged in to the studio.");
	else
		http_refuse(request, HTTP_FORBIDDEN, "The token does not allow that.");
}

static void begin(struct http_server *server, struct http_request *request)
{
	if (request->target_status != HTTP_OK) {
		http_refuse(request, request->target_status, "The address is %s.",
			    request->target_status == HTTP_URI_TOO_LONG ? "too long" : "garbled");
		return;
	}
	request->caller = server->guard(request, server->guard_data);
	if (request->caller != HTTP_STRANGER)
		forget_stranger(server, request->connection);
	if (http_has_reply(request))
		return;

	bool is_known = find_route(server, request);

	if (request->caller < (request->route ? request->route->least_caller : HTTP_CURATOR))
		refuse_caller(request);
	else if (request->route)
		body_begin(request);
	else if (is_known)
		http_refuse(request, HTTP_METHOD_NOT_ALLOWED, "That address takes another method.");
	else
		http_refuse(request, HTTP_NOT_FOUND, "The studio has nothing at that address.");
}

static enum MHD_Result take_headers(struct http_server *server, struct http_request *request)
{
	begin(server, request);
	if (http_has_reply(request) &&
	    (http_body_length(request) > DISCARD_MAX_BYTES || http_header(request, "Expect")))
		return reply_send(request);
	return MHD_YES;
}

/* The library cannot reply in the middle of a body. One of a stated length was within its limit,
 * and is read to its end so that the caller learns what went wrong. */
static enum MHD_Result take_piece(struct http_request *request, const char *bytes, size_t length)
{
	if (!http_has_reply(request)) {
		body_receive(request, bytes, length);
		return MHD_YES;
	}
	request->discarded += (int64_t)length;
	return request->discarded > DISCARD_MAX_BYTES && http_body_length(request) < 0 ? MHD_NO
										       : MHD_YES;
}

static enum MHD_Result take_end(struct http_request *request)
{
	if (!http_has_reply(request))
		body_end(request);
	if (!http_has_reply(request))
		request->route->handle(request, request->feature);
	return reply_send(request);
}

static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
				  const char *method, const char *version, const char *bytes,
				  size_t *length, void **data)
{
	struct http_request *request = *data;
	enum MHD_Result result = MHD_YES;

	(void)connection, (void)path, (void)version;
	request_pause_timeout(request);
	if (!request->method) {
		request->method = method;
		result = take_headers(server, request);
	} else if (*length > 0) {
		result = take_piece(request, bytes, *length);
		*length = 0;
	} else if (!request->is_sent) {
		result = take_end(request);
	}
	request_resume_timeout(request);
	return result;
}

/* Only here does the library show the target undecoded, before %00 can have cut it short. */
static void *on_target(void *server, const char *target, struct MHD_Connection *connection)
{
	(void)server;
	return request_create(connection, target ? target : "");
}

static void on_completed(void *server, struct MHD_Connection *connection, void **data,
			 enum MHD_RequestTerminationCode reason)
{
	(void)server, (void)connection, (void)reason;
	request_destroy(g_steal_pointer(data));
}

bool http_server_start(struct http_server *server, int socket, const char *certificate,
		       struct error *error)
{
	unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
	struct MHD_OptionItem limits[] = {
		{MHD_OPTION_CONNECTION_LIMIT, HTTP_MAX_CONNECTIONS},
		{MHD_OPTION_PER_IP_CONNECTION_LIMIT, HTTP_MAX_CONNECTIONS_EACH},
		{MHD_OPTION_CONNECTION_MEMORY_LIMIT, HTTP_CONNECTION_BYTES},
		{MHD_OPTION_CONNECTION_TIMEOUT, HTTP_IDLE_SECONDS},
		{MHD_OPTION_END},
	};
	struct MHD_OptionItem tls[] = {
		{certificate ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, 0, (void *)certificate},
		{MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)certificate},
		{MHD_OPTION_HTTPS_PRIORITIES, 0, (void *)"NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
		{MHD_OPTION_END},
	};

	server->daemon = MHD_start_daemon(
		flags | (certificate ? MHD_USE_TLS : 0), 0, NULL, NULL, on_request, server,
		MHD_OPTION_LISTEN_SOCKET, socket, MHD_OPTION_URI_LOG_CALLBACK, on_target, NULL,
		MHD_OPTION_NOTIFY_CONNECTION, on_connection, server, MHD_OPTION_NOTIFY_COMPLETED,
		on_completed, NULL, MHD_OPTION_ARRAY, limits, MHD_OPTION_ARRAY, tls,
		MHD_OPTION_END);
	return server->daemon || error_set(error, "cannot start the web server");
}
