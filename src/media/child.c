/* The parent's side: starts children, keeps idle ones for a moment, and reaps them. */
#include "media/child.h"

#include "base/jobs.h"
#include "base/memory.h"
#include "media/child/command.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Loading a child's libraries takes longer than most requests, which tend to come in runs. */
enum { KEPT_MS = 2000, POLL_MS = 50 };

struct child {
	const struct child_service *service;
	pid_t process;
	int socket;   /* -1 once it has been killed */
	int priority; /* it has that of the thread which started it, and can never raise it */
	gint64 expires;
};

static struct {
	GMutex lock;
	GCond changed;
	GQueue children; /* killed ones, and then idle ones by their time */
	bool has_reaper;
} spare;

static void kill_child(struct child *child)
{
	if (child->socket < 0)
		return;
	kill(child->process, SIGKILL);
	close(child->socket);
	child->socket = -1;
}

static void *reap(void *unused)
{
	struct child *child;

	g_mutex_lock(&spare.lock);
	while ((child = g_queue_peek_head(&spare.children))) {
		if (g_get_monotonic_time() < child->expires) {
			g_cond_wait_until(&spare.changed, &spare.lock, child->expires);
			continue;
		}

		pid_t process = child->process;

		kill_child(child);
		free(g_queue_pop_head(&spare.children));
		g_mutex_unlock(&spare.lock);
		TEMP_FAILURE_RETRY(waitpid(process, NULL, 0));
		g_mutex_lock(&spare.lock);
	}
	spare.has_reaper = false;
	g_mutex_unlock(&spare.lock);
	return unused;
}

static void set_aside(struct child *child, moment kept)
{
	pthread_t reaper;

	g_mutex_lock(&spare.lock);
	child->expires = g_get_monotonic_time() + kept;
	g_queue_push_nth(&spare.children, child, kept ? -1 : 0);
	if (!spare.has_reaper && jobs_start_thread(&reaper, reap, NULL)) {
		spare.has_reaper = true;
		pthread_detach(reaper);
	}
	g_cond_signal(&spare.changed);
	g_mutex_unlock(&spare.lock);
}

static bool is_readable(const struct child *child, int wait_ms)
{
	return poll(&(struct pollfd){.fd = child->socket, .events = POLLIN}, 1, wait_ms) > 0;
}

/* An idle child has nothing to say, so one that is readable has died. */
static struct child *take_idle(const struct child_service *service, int priority)
{
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&spare.lock);

	for (GList *link = spare.children.tail; link; link = link->prev) {
		struct child *child = link->data;

		if (child->service == service && child->priority == priority &&
		    child->socket >= 0 && !is_readable(child, 0)) {
			g_queue_delete_link(&spare.children, link);
			return child;
		}
	}
	return NULL;
}

/* Spawns and does not fork, which would need the kiosk's memory a second time. /proc/self/exe is
 * this version even after an upgrade has replaced the file. Returns an errno. */
static int spawn(struct child *child, int socket)
{
	const char *arguments[] = {"vitrine", CHILD_COMMAND, child->service->name, NULL};
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t none;

	sigemptyset(&none);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, socket, CHILD_SOCKET);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
	posix_spawn_file_actions_addclosefrom_np(&actions, CHILD_SOCKET + 1);

	int failure = posix_spawn(&child->process, "/proc/self/exe", &actions, &attributes,
				  (char **)arguments, environ);

	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return failure;
}

static int start(struct child *child)
{
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
		return errno;

	int failure = spawn(child, ends[1]);

	close(ends[1]);
	if (failure)
		close(ends[0]);
	child->socket = ends[0];
	return failure;
}

struct child *child_take(const struct child_service *service, struct error *error)
{
	int priority = getpriority(PRIO_PROCESS, 0);
	struct child *child = take_idle(service, priority);

	if (child)
		return child;
	child = memory_create(1, sizeof *child);
	*child = (struct child){.service = service, .priority = priority};

	int failure = start(child);

	if (!failure)
		return child;
	error_describe(error, "cannot start the %s decoder: %s", service->name,
		       g_strerror(failure));
	error->lacks_memory = failure == ENOMEM;
	free(child);
	return NULL;
}

void child_give_back(struct child *child)
{
	set_aside(child, millis(KEPT_MS));
}

void child_end_idle(void)
{
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&spare.lock);

	for (GList *link = spare.children.head; link; link = link->next) {
		struct child *child = link->data;

		kill_child(child);
		child->expires = 0;
	}
	g_cond_signal(&spare.changed);
}

void child_destroy(struct child *child)
{
	if (!child)
		return;
	kill_child(child);
	set_aside(child, 0);
}

static bool has_stopped(const struct child *child, struct error *error)
{
	return error_set(error, "the %s decoder stopped unexpectedly", child->service->name);
}

static bool has_hung(const struct child *child, struct error *error)
{
	return error_set(error, "the %s decoder stopped answering", child->service->name);
}

bool child_send(struct child *child, const struct packet *packet, struct error *error)
{
	if (packet_write(child->socket, packet, MSG_DONTWAIT))
		return true;
	return errno == EAGAIN ? has_hung(child, error) : has_stopped(child, error);
}

/* Patience is counted in waits and not by the clock, so that time for which this process too was
 * stopped is not held against the child. */
bool child_receive(struct child *child, struct packet *packet, moment patience, struct error *error)
{
	for (moment left = patience; !is_readable(child, (int)MIN(left / millis(1), POLL_MS));) {
		if (!job_is_wanted(error))
			return false;
		left -= millis(POLL_MS);
		if (left <= 0)
			return has_hung(child, error);
	}
	return packet_read(child->socket, packet, MSG_DONTWAIT) || has_stopped(child, error);
}

int child_descriptor(const struct child *child)
{
	return child->socket;
}
