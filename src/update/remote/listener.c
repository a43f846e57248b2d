#include "update/remote/listener.h"

#include "base/jobs.h"

#include <errno.h>
#include <pwd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 2, RETRY_MS = 200 };

struct socket_listener {
	pthread_t thread;
	char *path;
	int socket;
	request_answerer answer;
	void *data;
};

static bool is_studio(uid_t user)
{
	struct passwd entry;
	struct passwd *found = NULL;
	char strings[4096];

	getpwnam_r(KIOSK_SOCKET_USER, &entry, strings, sizeof strings, &found);
	return found && found->pw_uid == user;
}

static bool is_welcome(int connection)
{
	struct ucred peer;

	return getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) ==
		       0 &&
	       (peer.uid == 0 || peer.uid == geteuid() || is_studio(peer.uid));
}

static void serve(const struct socket_listener *listener, int connection)
{
	struct socket_message request;

	socket_limit_waiting(connection, PATIENCE_SECONDS);
	if (!is_welcome(connection) || !socket_receive(connection, &request))
		return;

	struct socket_message answer = listener->answer(listener->data, &request);

	socket_send(connection, &answer);
	socket_message_finish(&answer);
	socket_message_finish(&request);
}

static void *listen_on(void *data)
{
	const struct socket_listener *listener = data;

	jobs_lower_priority();
	for (;;) {
		int connection = accept4(listener->socket, NULL, NULL, SOCK_CLOEXEC);

		if (connection >= 0) {
			serve(listener, connection);
			close(connection);
		} else if (errno == EINVAL) { /* it has been shut down */
			return NULL;
		} else {
			g_usleep(millis(RETRY_MS));
		}
	}
}

/* A kiosk that was killed has left its socket behind. */
static int take_place(const char *path, mode_t mode)
{
	int rival = socket_connect(path);

	if (rival >= 0) {
		close(rival);
		errno = EADDRINUSE;
		return -1;
	}
	unlink(path);

	int socket = socket_listen(path);

	if (socket >= 0)
		chmod(path, mode);
	return socket;
}

struct socket_listener *listener_create(const char *state, request_answerer answer, void *data,
					struct error *error)
{
	const char *runtime = g_getenv("RUNTIME_DIRECTORY");
	const char *folder = runtime ? runtime : state;
	g_autofree char *path = g_build_filename(folder, KIOSK_SOCKET_NAME, NULL);

	g_mkdir_with_parents(folder, 0755);

	/* The service may not give a file away, so there only the peer's credentials decide. */
	int socket = take_place(path, runtime ? 0666 : 0600);

	if (socket < 0) {
		error_describe(error, "%s: %s", path, g_strerror(errno));
		return NULL;
	}

	struct socket_listener *listener = g_new(struct socket_listener, 1);

	*listener = (struct socket_listener){
		.path = g_steal_pointer(&path), .socket = socket, .answer = answer, .data = data};
	if (!jobs_start_thread(&listener->thread, listen_on, listener))
		abort();
	return listener;
}

void listener_destroy(struct socket_listener *listener)
{
	if (!listener)
		return;
	unlink(listener->path);
	shutdown(listener->socket, SHUT_RDWR);
	pthread_join(listener->thread, NULL);
	close(listener->socket);
	g_free(listener->path);
	g_free(listener);
}
