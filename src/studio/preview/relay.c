#include "studio/preview/relay.h"

#include "studio/subprocess.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

/* Of orders that wait behind whatever is being sent. */
enum { MOST_WAITING_BYTES = 256 << 10 };

/* A child says something every few seconds, even while a large exhibit loads on a small board. */
enum { SILENCE_SECONDS = 60 };

struct relay {
	struct subprocess *child;
	int socket;
	int events; /* readable when the socket has become readable, or writable */

	GMutex lock;
	GString *sending, *orders;
	bool has_news, files_changed;
	char *ini;
};

static bool start(struct relay *relay, const char *folder, struct error *error)
{
	struct epoll_event changes = {.events = EPOLLIN | EPOLLOUT | EPOLLET};
	int ends[2];

	if (relay->events < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
		return error_set(error, "%s", g_strerror(errno));
	relay->socket = ends[0];
	if (epoll_ctl(relay->events, EPOLL_CTL_ADD, relay->socket, &changes) == 0)
		relay->child = subprocess_start((const char *[]){"preview", folder, NULL},
						(int[]){ends[1], ends[1]}, 2, error);
	else
		error_describe(error, "%s", g_strerror(errno));
	close(ends[1]);
	return relay->child != NULL;
}

struct relay *relay_create(const char *folder, struct error *error)
{
	struct relay *relay = g_new0(struct relay, 1);

	*relay = (struct relay){.socket = -1,
				.events = epoll_create1(EPOLL_CLOEXEC),
				.sending = g_string_new(NULL),
				.orders = g_string_new(NULL)};
	g_mutex_init(&relay->lock);
	if (!start(relay, folder, error))
		g_clear_pointer(&relay, relay_destroy);
	return relay;
}

void relay_destroy(struct relay *relay)
{
	if (!relay)
		return;
	subprocess_destroy(relay->child);
	if (relay->socket >= 0)
		close(relay->socket);
	if (relay->events >= 0)
		close(relay->events);
	g_mutex_clear(&relay->lock);
	g_string_free(relay->sending, TRUE);
	g_string_free(relay->orders, TRUE);
	g_free(relay->ini);
	g_free(relay);
}

/* The draft goes first, since an order may name something that it brings. */
static void take_waiting(struct relay *relay)
{
	g_autofree char *ini = g_steal_pointer(&relay->ini);
	g_autofree char *coded = ini ? g_base64_encode((const guchar *)ini, strlen(ini)) : NULL;

	if (relay->has_news)
		g_string_append_printf(relay->sending, "draft %s%s%s\n",
				       relay->files_changed ? "files" : "ini", coded ? " " : "",
				       coded ? coded : "");
	relay->has_news = relay->files_changed = false;
	g_string_append(relay->sending, relay->orders->str);
	g_string_truncate(relay->orders, 0);
}

static void flush_and_unlock(struct relay *relay)
{
	for (ssize_t sent = 1; sent > 0;) {
		if (!relay->sending->len)
			take_waiting(relay);
		sent = relay->sending->len ? send(relay->socket, relay->sending->str,
						  relay->sending->len, MSG_DONTWAIT | MSG_NOSIGNAL)
					   : 0;
		g_string_erase(relay->sending, 0, MAX(sent, 0));
	}
	g_mutex_unlock(&relay->lock);
}

ssize_t relay_read(struct relay *relay, const struct http_request *request, char *buffer,
		   size_t room)
{
	for (;;) {
		g_mutex_lock(&relay->lock);
		flush_and_unlock(relay);

		ssize_t length = recv(relay->socket, buffer, room, MSG_DONTWAIT);

		if (length >= 0 || errno != EAGAIN)
			return MAX(length, 0);
		if (http_await(request, relay->events, seconds(SILENCE_SECONDS)) != HTTP_READABLE)
			return 0;
		epoll_wait(relay->events, &(struct epoll_event){0}, 1, 0);
	}
}

bool relay_send(struct relay *relay, const char *orders)
{
	g_mutex_lock(&relay->lock);

	bool fits = relay->orders->len + strlen(orders) <= MOST_WAITING_BYTES;

	if (fits)
		g_string_append(relay->orders, orders);
	flush_and_unlock(relay);
	return fits;
}

void relay_send_draft(struct relay *relay, const char *ini, bool files_changed)
{
	g_mutex_lock(&relay->lock);
	g_free(relay->ini);
	relay->ini = g_strdup(ini);
	relay->has_news = true;
	relay->files_changed |= files_changed;
	flush_and_unlock(relay);
}

void relay_hang_up(struct relay *relay)
{
	shutdown(relay->socket, SHUT_RDWR);
}
