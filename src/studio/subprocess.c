#include "studio/subprocess.h"

#include "exhibit/bundled.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

/* How often a run looks at its request and its clock. */
enum { GLANCE_MS = 200 };

struct subprocess {
	pid_t id;
};

static struct {
	GMutex lock;
	GSList *children;
	bool is_stopping;
} running;

/* A descriptor goes by way of a number above them all, lest it replace one that is yet to go. */
static void arrange_descriptors(posix_spawn_file_actions_t *actions, const int *descriptors,
				int count)
{
	int spare = MAX(count, STDERR_FILENO + 1);

	for (int i = 0; i < count; i++)
		spare = MAX(spare, descriptors[i] + 1);
	for (int i = 0; i < count; i++)
		if (descriptors[i] >= 0)
			posix_spawn_file_actions_adddup2(actions, descriptors[i], spare + i);
	for (int i = 0; i < MAX(count, STDERR_FILENO); i++)
		if (i < count && descriptors[i] >= 0)
			posix_spawn_file_actions_adddup2(actions, spare + i, i);
		else if (i != STDERR_FILENO)
			posix_spawn_file_actions_addopen(actions, i, "/dev/null", O_RDWR, 0);
	posix_spawn_file_actions_addclosefrom_np(actions, MAX(count, STDERR_FILENO + 1));
}

/* Returns an errno. */
static int spawn(pid_t *id, const char *program, const char *const *arguments,
		 const int *descriptors, int count)
{
	g_autoptr(GPtrArray) line = g_ptr_array_new();
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t signals;

	g_ptr_array_add(line, (char *)program);
	do
		g_ptr_array_add(line, (char *)*arguments);
	while (*arguments++);
	posix_spawnattr_init(&attributes);
	sigemptyset(&signals);
	posix_spawnattr_setsigmask(&attributes, &signals);
	sigaddset(&signals, SIGPIPE);
	posix_spawnattr_setsigdefault(&attributes, &signals);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
	posix_spawn_file_actions_init(&actions);
	arrange_descriptors(&actions, descriptors, count);

	int failure =
		posix_spawn(id, program, &actions, &attributes, (char **)line->pdata, environ);

	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return failure;
}

static void prefer_oom_kill(pid_t id)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/oom_score_adj", id);
	FILE *file = fopen(path, "we");

	if (file) {
		fputs("1000", file);
		fclose(file);
	}
}

struct subprocess *subprocess_start(const char *const *arguments, const int *descriptors, int count,
				    struct error *error)
{
	g_autofree char *program = bundled_program("vitrine");
	struct subprocess *child = g_new0(struct subprocess, 1);

	g_mutex_lock(&running.lock);

	int failure = running.is_stopping
			      ? ECANCELED
			      : spawn(&child->id, program, arguments, descriptors, count);

	if (!failure)
		running.children = g_slist_prepend(running.children, child);
	g_mutex_unlock(&running.lock);
	if (failure) {
		error_describe(error, "cannot run %s: %s", program, g_strerror(failure));
		g_free(child);
		return NULL;
	}
	prefer_oom_kill(child->id);
	return child;
}

int subprocess_wait(struct subprocess *child)
{
	siginfo_t ending = {0};

	/* It is reaped only once it is off the list, or its id could be another's when we stop. */
	while (waitid(P_PID, child->id, &ending, WEXITED | WNOWAIT) != 0 && errno == EINTR)
		;
	g_mutex_lock(&running.lock);
	running.children = g_slist_remove(running.children, child);
	g_mutex_unlock(&running.lock);
	waitpid(child->id, NULL, 0);
	g_free(child);
	return ending.si_code == CLD_EXITED ? ending.si_status : 128 + ending.si_status;
}

void subprocess_destroy(struct subprocess *child)
{
	if (!child)
		return;
	kill(child->id, SIGKILL);
	subprocess_wait(child);
}

pid_t subprocess_id(const struct subprocess *child)
{
	return child->id;
}

void subprocess_stop_all(void)
{
	g_mutex_lock(&running.lock);
	running.is_stopping = true;
	for (GSList *link = running.children; link; link = link->next)
		kill(subprocess_id(link->data), SIGKILL);
	g_mutex_unlock(&running.lock);
}

static void read_some(struct pollfd *pipe, GString *text)
{
	char bytes[16 << 10];

	if (!pipe->revents)
		return;

	ssize_t length = read(pipe->fd, bytes, sizeof bytes);

	if (length > 0)
		g_string_append_len(text, bytes, length);
	else if (length == 0 || errno != EINTR)
		pipe->fd = -1;
}

static bool collect(int output, int errors, moment patience, const struct http_request *request,
		    struct subprocess_result *result, struct error *error)
{
	struct pollfd pipes[] = {{.fd = output, .events = POLLIN},
				 {.fd = errors, .events = POLLIN}};
	moment start = g_get_monotonic_time();

	while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
		if (poll(pipes, G_N_ELEMENTS(pipes), GLANCE_MS) > 0) {
			read_some(&pipes[0], result->output);
			read_some(&pipes[1], result->errors);
		}
		if (result->output->len + result->errors->len > SUBPROCESS_OUTPUT_MAX_BYTES)
			return error_set(error, "it had too much to say");
		if (g_get_monotonic_time() - start > patience)
			return error_set(error, "it took more than %.0f seconds",
					 moment_seconds(patience));
		if (request && http_is_abandoned(request))
			return error_set(error, "nobody is waiting for it");
	}
	return true;
}

static void close_all(int *descriptors, int count)
{
	for (int i = 0; i < count; i++)
		if (descriptors[i] >= 0)
			close(descriptors[i]);
}

static bool take_status(struct subprocess *child, struct subprocess_result *result,
			struct error *error)
{
	result->status = subprocess_wait(child);
	if (result->status == 128 + SIGKILL)
		return error_lack_memory(error, "it was stopped, probably for lack of memory");
	return result->status < 128 ||
	       error_set(error, "it crashed (%s)", g_strsignal(result->status - 128));
}

bool subprocess_run(const char *const *arguments, moment patience,
		    const struct http_request *request, struct subprocess_result *result,
		    struct error *error)
{
	int output[2] = {-1, -1};
	int errors[2] = {-1, -1};
	struct subprocess *child = NULL;

	*result = (struct subprocess_result){-1, g_string_new(NULL), g_string_new(NULL)};
	if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0)
		error_describe(error, "%s", g_strerror(errno));
	else
		child = subprocess_start(arguments, (int[]){-1, output[1], errors[1]}, 3, error);
	close_all((int[]){output[1], errors[1]}, 2);

	bool has_ended = child && collect(output[0], errors[0], patience, request, result, error);

	close_all((int[]){output[0], errors[0]}, 2);
	if (!has_ended)
		subprocess_destroy(child);
	return (has_ended && take_status(child, result, error)) ||
	       error_prefix(error, "vitrine %s", arguments[0]);
}

void subprocess_result_finish(struct subprocess_result *result)
{
	if (result->output)
		g_string_free(result->output, TRUE);
	if (result->errors)
		g_string_free(result->errors, TRUE);
	*result = (struct subprocess_result){0};
}
