#include "cli/root_request.h"

#include "base/memory.h"
#include "cli/counts_copy.h"
#include "platform/wall_clock.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define OK "ok "
#define FAILED "failed "

/* Below the watchdog's period, since a change of exhibit makes the loop wait for every job. */
enum { PATIENCE_SECONDS = 15 };

static const char *const verbs[] = {[ROOT_SET_CLOCK] = "set-clock",
				    [ROOT_COPY_COUNTS] = "copy-counts",
				    [ROOT_RESTART] = "restart",
				    [ROOT_SHUT_DOWN] = "shut-down"};

static void limit_waiting(int connection)
{
	const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};

	setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
	setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
}

/* Sends all of it, and ends this side of the talk. False and errno on failure. */
static bool send_all(int connection, const char *bytes, size_t length)
{
	for (ssize_t sent; length; bytes += sent, length -= sent)
		if ((sent = send(connection, bytes, length, MSG_NOSIGNAL)) < 0)
			return false;
	return shutdown(connection, SHUT_WR) == 0;
}

/* False and errno on failure. */
static bool receive_all(int connection, GString *text)
{
	char chunk[4096];
	ssize_t length;

	while ((length = recv(connection, chunk, sizeof chunk, 0)) > 0) {
		if (g_string_append_len(text, chunk, length)->len > ROOT_REQUEST_MAX_BYTES) {
			errno = EMSGSIZE;
			return false;
		}
	}
	return length == 0;
}

static GString *print_request(const struct root_request *request)
{
	GString *text = g_string_new(verbs[request->action]);

	if (request->action == ROOT_SET_CLOCK)
		g_string_append_printf(text, " %" PRId64, request->time);
	if (request->action == ROOT_COPY_COUNTS)
		g_string_append_printf(text, " %s\n%s", request->label, request->csv->str);
	else
		g_string_append_c(text, '\n');
	return text;
}

static bool exchange(int connection, const char *socket_path, const GString *request,
		     GString *answer)
{
	struct sockaddr_un address = {.sun_family = AF_UNIX};

	g_strlcpy(address.sun_path, socket_path, sizeof address.sun_path);
	limit_waiting(connection);
	return connect(connection, (struct sockaddr *)&address, sizeof address) == 0 &&
	       send_all(connection, request->str, request->len) && receive_all(connection, answer);
}

char *root_request_send(const char *socket_path, const struct root_request *request,
			struct error *error)
{
	g_autoptr(GString) text = print_request(request);
	g_autoptr(GString) answer = g_string_new(NULL);
	int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	int cause =
		connection >= 0 && exchange(connection, socket_path, text, answer) ? ENOMSG : errno;

	if (connection >= 0)
		close(connection);
	if (g_str_has_prefix(answer->str, OK))
		return g_strdup(answer->str + strlen(OK));
	if (g_str_has_prefix(answer->str, FAILED))
		error_describe(error, "%s", answer->str + strlen(FAILED));
	else
		error_describe(error,
			       "The system did not answer (%s: %s). Try again, or restart it.",
			       socket_path, g_strerror(cause == EAGAIN ? ETIMEDOUT : cause));
	return NULL;
}

static bool parse_time(const char *digits, int64_t *time, struct error *error)
{
	g_autoptr(GDateTime) first = g_date_time_new_utc(CLOCK_FIRST_YEAR, 1, 1, 0, 0, 0);
	g_autoptr(GDateTime) last = g_date_time_new_utc(CLOCK_LAST_YEAR, 12, 31, 23, 59, 59);

	return g_ascii_string_to_signed(digits, 10, g_date_time_to_unix(first),
					g_date_time_to_unix(last), time, NULL) ||
	       error_set(error, "The clock can be set only to a time from %d to %d.",
			 CLOCK_FIRST_YEAR, CLOCK_LAST_YEAR);
}

/* The request borrows from `words` and `rest`. */
static bool parse(char *const *words, const GString *rest, struct root_request *request,
		  struct error *error)
{
	guint count = g_strv_length((char **)words);
	int verb = 0;

	while (verb < COUNT_OF(verbs) && g_strcmp0(words[0], verbs[verb]) != 0)
		verb++;
	*request = (struct root_request){.action = (enum root_action)verb, .csv = rest};
	if (verb == ROOT_SET_CLOCK && count == 2 && !rest->len)
		return parse_time(words[1], &request->time, error);
	if (verb == ROOT_COPY_COUNTS && count == 2 && counts_label_is_valid(words[1])) {
		request->label = words[1];
		return true;
	}
	return ((verb == ROOT_RESTART || verb == ROOT_SHUT_DOWN) && count == 1 && !rest->len) ||
	       error_set(error, "The request was not understood.");
}

/* Leaves what follows the first line in `text`. No words unless that line is short and whole. */
static char **take_words(GString *text)
{
	size_t length = strcspn(text->str, "\n");

	if (text->str[length] != '\n' || length > 2 * (size_t)COUNTS_LABEL_MAX_BYTES)
		length = 0;

	g_autofree char *line = g_strndup(text->str, length);

	g_string_erase(text, 0, length ? (gssize)length + 1 : 0);
	return g_strsplit(line, " ", -1);
}

bool root_request_serve(int connection,
			char *(*perform)(const struct root_request *request, struct error *error),
			struct error *error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	struct root_request request;

	limit_waiting(connection);
	if (!receive_all(connection, text))
		return error_set(error, "the request did not come whole: %s", g_strerror(errno));

	g_auto(GStrv) words = take_words(text);
	g_autofree char *done =
		parse(words, text, &request, error) ? perform(&request, error) : NULL;
	g_autofree char *answer =
		g_strconcat(done ? OK : FAILED, done ? done : error->message, NULL);

	send_all(connection, answer, strlen(answer));
	return done != NULL;
}
