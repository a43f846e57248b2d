/* The parent's side of a trial: starts the child, listens to it, and explains how it ended. */
#include "check/trial.h"

#include "base/headroom.h"
#include "base/moment.h"
#include "check/trial_protocol.h"
#include "media/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/* The slowest board needs about half of this for the largest picture that is allowed. */
enum { PATIENCE_MINUTES = 10, POLL_MS = 100 };

/* The kiosk may grow during a trial. Below this, the board would thrash before it killed anyone. */
enum { LEAST_AVAILABLE_BYTES = 64 << 20 };

struct trial_process {
	const struct trial_plan *plan;
	struct trial_result *result;
	pid_t child;
	int pipe;
	GString *heard; /* the start of a line */
	GHashTable *told;
	char *subject;
	double done;
	bool has_ended;
};

enum ending { CHILD_GONE, CHILD_SILENT, CHILD_SHORT, CALLER_STOPPED };

static GStrv arguments_for(const struct trial_plan *plan)
{
	const int64_t numbers[ARGUMENT_COUNT] = {
		[ARGUMENT_WIDTH] = plan->screen.size.width,
		[ARGUMENT_HEIGHT] = plan->screen.size.height,
		[ARGUMENT_ROTATION] = plan->screen.rotation,
		[ARGUMENT_DENSITY] = llround(plan->screen.pixels_per_mm * DENSITY_SCALE),
		[ARGUMENT_ROOM] = plan->room,
	};
	GStrv all = g_new0(char *, 1 + ARGUMENT_COUNT + 1);

	all[0] = g_strdup("vitrine");
	all[1 + ARGUMENT_COMMAND] = g_strdup(TRIAL_COMMAND);
	for (int i = ARGUMENT_WIDTH; i < ARGUMENT_FOLDER; i++)
		all[1 + i] = g_strdup_printf("%" PRId64, numbers[i]);
	all[1 + ARGUMENT_FOLDER] = g_strdup(plan->folder);
	return all;
}

/* Not by fork, which would need the kiosk's own memory a second time. Returns an errno. */
static int start_child(struct trial_process *trial)
{
	g_auto(GStrv) arguments = arguments_for(trial->plan);
	posix_spawn_file_actions_t actions;
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		return errno;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

	int failure = posix_spawn(&trial->child, trial->plan->program, &actions, NULL, arguments,
				  environ);

	posix_spawn_file_actions_destroy(&actions);
	close(ends[1]);
	if (failure)
		close(ends[0]);
	trial->pipe = ends[0];
	return failure;
}

static void add_problem(struct trial_process *trial, const char *problem)
{
	if (g_hash_table_add(trial->told, g_strdup(problem)))
		g_ptr_array_add(trial->result->problems, g_utf8_make_valid(problem, -1));
}

static void take_line(struct trial_process *trial, const char *line)
{
	g_autofree char *text = g_strcompress(*line ? line + 1 : line);
	int64_t number = g_ascii_strtoll(text, NULL, 10);

	switch (*line) {
	case MESSAGE_SUBJECT:
		g_free(trial->subject);
		trial->subject = g_steal_pointer(&text);
		break;
	case MESSAGE_PROGRESS:
		trial->done = (double)number / 1000;
		break;
	case MESSAGE_PROBLEM:
		add_problem(trial, text);
		break;
	case MESSAGE_SHORT:
		trial->result->was_short = true;
		break;
	case MESSAGE_PEAK:
		g_array_append_val(trial->result->peaks, number);
		break;
	case MESSAGE_END:
		trial->has_ended = true;
		break;
	default:
		break;
	}
}

/* False once the child has closed its end. */
static bool hear(struct trial_process *trial)
{
	char chunk[4096];
	ssize_t length = TEMP_FAILURE_RETRY(read(trial->pipe, chunk, sizeof chunk));

	for (ssize_t i = 0; i < length; i++) {
		if (chunk[i] != '\n') {
			g_string_append_c(trial->heard, chunk[i]);
			continue;
		}
		take_line(trial, trial->heard->str);
		g_string_truncate(trial->heard, 0);
	}
	return length > 0;
}

static enum ending follow(struct trial_process *trial)
{
	const struct trial_plan *plan = trial->plan;

	for (moment last_word = clock_monotonic();;) {
		if (plan->progress && !plan->progress(plan->data, trial->done))
			return CALLER_STOPPED;
		if (plan->ends_when_short && available_bytes() < LEAST_AVAILABLE_BYTES)
			trial->result->was_short = true;
		if (plan->ends_when_short && trial->result->was_short)
			return CHILD_SHORT;
		if (poll(&(struct pollfd){trial->pipe, POLLIN}, 1, POLL_MS) > 0) {
			last_word = clock_monotonic();
			if (!hear(trial))
				return CHILD_GONE;
		} else if (clock_monotonic() - last_word > seconds(60) * PATIENCE_MINUTES) {
			return CHILD_SILENT;
		}
	}
}

/* The kernel kills a process that exhausts the board, and one that is refused memory aborts. */
static void explain_death(struct trial_process *trial, enum ending ending, int status)
{
	int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
	bool may_be_memory = ending == CHILD_GONE && signal;
	g_autofree char *cause =
		ending == CHILD_SILENT ? g_strdup_printf("hung for %d minutes", PATIENCE_MINUTES)
		: signal ? g_strdup_printf("crashed or ran out of memory (%s)", g_strsignal(signal))
			 : g_strdup_printf("failed with status %d", WEXITSTATUS(status));
	g_autofree char *problem = g_strdup_printf(
		"%s: a trial of it %s; export its files again, smaller, as PNG or JPEG",
		trial->subject, cause);

	trial->result->was_short |= may_be_memory;
	add_problem(trial, problem);
}

static bool see_through(struct trial_process *trial, struct error *error)
{
	enum ending ending = follow(trial);
	int status = 0;

	if (ending != CHILD_GONE)
		kill(trial->child, SIGKILL);
	TEMP_FAILURE_RETRY(waitpid(trial->child, &status, 0));
	close(trial->pipe);
	cache_recount();
	if (ending == CALLER_STOPPED)
		return error_set(error, "the trial was stopped");
	if (ending != CHILD_SHORT && (!trial->has_ended || status))
		explain_death(trial, ending, status);
	return true;
}

bool trial_run(const struct trial_plan *plan, struct trial_result *result, struct error *error)
{
	g_autoptr(GString) heard = g_string_new(NULL);
	g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct trial_process trial = {plan, result, .heard = heard, .told = told};
	int failure = start_child(&trial);

	*result = (struct trial_result){.problems = g_ptr_array_new_with_free_func(g_free),
					.peaks = g_array_new(false, false, sizeof(int64_t))};
	if (failure)
		return error_set(error, "a process to try the exhibit in cannot be started (%s)",
				 g_strerror(failure));
	trial.subject = g_strdup("the exhibit");

	bool held = see_through(&trial, error);

	g_free(trial.subject);
	return held;
}

void trial_result_finish(struct trial_result *result)
{
	g_clear_pointer(&result->problems, g_ptr_array_unref);
	g_clear_pointer(&result->peaks, g_array_unref);
}
