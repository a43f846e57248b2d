/* A server with routes of the test's own, on loopback. */
#include "studio/http/server.h"
#include "studio/listeners.h"
#include "support/test.h"

#include <netinet/in.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#define CURATOR "Host: localhost\r\nConnection: close\r\nCurator: yes\r\n"

struct http_rig {
	struct http_server *server;
	struct listener listener;
	GAsyncQueue *happenings; /* in the handlers */
};

static enum http_caller trust_header(struct http_request *request, void *data)
{
	(void)data;
	return http_header(request, "Curator") ? HTTP_CURATOR : HTTP_STRANGER;
}

static void get_file(struct http_request *request, void *rig)
{
	int file = memfd_create("digits", MFD_CLOEXEC);

	(void)rig;
	assert_int_equal(write(file, "0123456789", 10), 10);
	http_offer_download(request, http_path_rest(request));
	http_reply_file(request, file, http_path_rest(request));
}

static void note_end(void *data)
{
	struct http_rig *rig = data;

	g_async_queue_push(rig->happenings, (char *)"ended");
}

static void begin_upload(struct http_request *request, void *data)
{
	struct http_rig *rig = data;

	http_keep(request, rig, note_end);
	g_async_queue_push(rig->happenings, (char *)"begun");
}

static void end_upload(struct http_request *request, void *data)
{
	struct http_rig *rig = data;

	(void)request;
	g_async_queue_push(rig->happenings, (char *)"whole");
}

static void wait_for_ever(struct http_request *request, void *data)
{
	begin_upload(request, data);
	http_await(request, -1, NEVER);
}

static int set_up(void **state)
{
	static const struct http_route routes[] = {
		{"GET", "/file/*", get_file},
		{"PUT", "/upload", end_upload, .begin = begin_upload},
		{"GET", "/wait", wait_for_ever},
		{0},
	};
	struct http_rig *rig = *state = g_new0(struct http_rig, 1);
	struct error error;

	signal(SIGPIPE, SIG_IGN);
	rig->happenings = g_async_queue_new();
	rig->server = http_server_create(trust_header, NULL);
	http_add_routes(rig->server, routes, rig);
	return !listener_open_loopback(&rig->listener, 0, &error) ||
	       !http_server_start(rig->server, rig->listener.socket, NULL, &error);
}

static int tear_down(void **state)
{
	struct http_rig *rig = *state;

	http_server_destroy(rig->server);
	g_async_queue_unref(rig->happenings);
	g_free(rig);
	return 0;
}

static int call(const struct http_rig *rig, const char *text)
{
	struct sockaddr_in address = {AF_INET, htons(rig->listener.port), {htonl(INADDR_LOOPBACK)}};
	int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

	assert_int_equal(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
	assert_int_equal(write(connection, text, strlen(text)), strlen(text));
	return connection;
}

static char *read_to_end(int connection)
{
	GString *text = g_string_new(NULL);
	char bytes[1024];

	for (ssize_t length; (length = read(connection, bytes, sizeof bytes)) > 0;)
		g_string_append_len(text, bytes, length);
	close(connection);
	return g_string_free(text, FALSE);
}

static void assert_file(const struct http_rig *rig, const char *name, const char *range,
			const char *pattern)
{
	g_autofree char *request = g_strdup_printf(
		"GET /file/%s HTTP/1.1\r\n" CURATOR "Range: %s\r\n\r\n", name, range);
	g_autofree char *reply = read_to_end(call(rig, request));

	if (!g_regex_match_simple(pattern, reply, G_REGEX_DOTALL, 0))
		fail_msg("%s is not in:\n%s", pattern, reply);
}

static void assert_next(const struct http_rig *rig, const char *happening)
{
	assert_string_equal(g_async_queue_pop(rig->happenings), happening);
}

static void a_file_is_never_sent_as_a_page_or_a_script(void **state)
{
	assert_file(*state, "a.html", "none", "Type: application/octet-stream");
	assert_file(*state, "a.png.JS", "none", "Type: application/octet-stream");
	assert_file(*state, "a.SVG", "none", "Type: image/svg\\+xml");
	assert_file(*state, "a.svg", "none", "Policy: sandbox allow-downloads; default-src 'none'");
	assert_file(*state, "%C3%A9%22%0D%0AX:", "none",
		    "filename=\"e___X_\"; filename\\*=UTF-8''%C3%A9%22%0D%0AX%3A\r\n");
}

static void a_range_gets_just_that_part(void **state)
{
	assert_file(*state, "a", "bytes=2-4", " 206 .*bytes 2-4/10.*\n234$");
	assert_file(*state, "a", "bytes=7-99", " 206 .*bytes 7-9/10.*\n789$");
	assert_file(*state, "a", "bytes=-2", " 206 .*\n89$");
	assert_file(*state, "a", "bytes=10-", " 416 .*bytes \\*/10");
	assert_file(*state, "a", "bytes=0-1,4-5", " 200 .*\n0123456789$");
}

static void an_upload_that_breaks_off_is_cleared_away_and_never_handled(void **state)
{
	int connection =
		call(*state, "PUT /upload HTTP/1.1\r\n" CURATOR "Content-Length: 9\r\n\r\nab");

	assert_next(*state, "begun");
	close(connection);
	assert_next(*state, "ended");
}

static void a_wait_ends_when_the_caller_goes_or_the_server_stops(void **state)
{
	struct http_rig *rig = *state;

	for (int stops = 0; stops < 2; stops++) {
		int connection = call(rig, "GET /wait HTTP/1.1\r\n" CURATOR "\r\n");

		assert_next(rig, "begun");
		if (stops)
			http_server_destroy(g_steal_pointer(&rig->server));
		close(connection);
		assert_next(rig, "ended");
	}
}

static void only_a_stranger_who_lingers_is_cut_off(void **state)
{
	struct http_rig *rig = *state;
	int stranger = call(rig, "GET /wait HTTP/1.1\r\nHost: local");
	int curator = call(rig, "PUT /upload HTTP/1.1\r\n" CURATOR "Content-Length: 1\r\n\r\n");

	assert_next(rig, "begun");
	http_server_sweep(rig->server, g_get_monotonic_time() + seconds(HTTP_IDLE_SECONDS));
	assert_true(recv(stranger, &(char){0}, 1, 0) <= 0);
	close(stranger);
	assert_int_equal(write(curator, "x", 1), 1);

	g_autofree char *reply = read_to_end(curator);

	assert_true(g_str_has_prefix(reply, "HTTP/1.1 204"));
}

#define RIGGED(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIGGED(a_file_is_never_sent_as_a_page_or_a_script),
		RIGGED(a_range_gets_just_that_part),
		RIGGED(an_upload_that_breaks_off_is_cleared_away_and_never_handled),
		RIGGED(a_wait_ends_when_the_caller_goes_or_the_server_stops),
		RIGGED(only_a_stranger_who_lingers_is_cut_off),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
