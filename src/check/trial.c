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

/* Of silence. The slowest board needs about half of this for the largest picture that is decoded
 * whole, and a pyramid reports as it is made. */
enum { TIMEOUT_MINUTES = 10, POLL_MS = 100 };

/* The kiosk may grow during a trial. With less available than this, the board would thrash before
 * the OOM killer acted. */
enum { LEAST_AVAILABLE_BYTES = 64 << 20 };

struct trial_process {
	const struct trial_plan *plan;
	struct trial_result *result;
	pid_t child;
	int pipe;
	GString *partial_line;
	GHashTable *reported;
	GStrv subject; /* the fields of the latest MESSAGE_SUBJECT */
	double done;
	bool has_ended;
};

enum trial_end { CHILD_EXITED, CHILD_HUNG, CHILD_OUT_OF_MEMORY, CALLER_STOPPED };

static GStrv arguments_for(const struct trial_plan *plan)
{
	const int64_t numbers[ARGUMENT_COUNT] = {
		[ARGUMENT_WIDTH] = plan->screen.size.width,
		[ARGUMENT_HEIGHT] = plan->screen.size.height,
		[ARGUMENT_ROTATION] = plan->screen.rotation,
		[ARGUMENT_DENSITY] = llround(plan->screen.pixels_per_mm * DENSITY_SCALE),
		[ARGUMENT_IS_TABLE] = plan->screen.is_table,
		[ARGUMENT_ROOM] = plan->room,
		[ARGUMENT_IS_UPDATE] = plan->is_update,
	};
	GStrv all = g_new0(char *, 1 + ARGUMENT_COUNT + 1);

	all[0] = g_strdup("vitrine");
	all[1 + ARGUMENT_COMMAND] = g_strdup(TRIAL_COMMAND);
	for (int i = ARGUMENT_WIDTH; i < ARGUMENT_FOLDER; i++)
		all[1 + i] = g_strdup_printf("%" PRId64, numbers[i]);
	all[1 + ARGUMENT_FOLDER] = g_strdup(plan->folder);
	return all;
}

/* Spawns and does not fork, which would need the kiosk's memory a second time. Returns an errno. */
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

static void add_problem(struct trial_process *trial, const char *problem, char **fields)
{
	struct source_location source = {.file = fields[FIELD_FILE],
					 .line = (int)g_ascii_strtoll(fields[FIELD_LINE], NULL, 10),
					 .section = fields[FIELD_SECTION],
					 .key = fields[FIELD_KEY],
					 .language = fields[FIELD_LANGUAGE]};

	if (!g_hash_table_add(trial->reported, g_strdup(problem)))
		return;
	findings_add(&trial->result->findings, SEVERITY_ERROR, source, "%s", problem);
	g_ptr_array_add(trial->result->problems, g_utf8_make_valid(problem, -1));
}

static GStrv split_fields(const char *text)
{
	g_auto(GStrv) escaped = g_strsplit(text, "\t", FIELD_COUNT);
	GStrv fields = g_new0(char *, FIELD_COUNT + 1);

	for (guint i = 0; i < FIELD_COUNT; i++)
		fields[i] = g_strcompress(i < g_strv_length(escaped) ? escaped[i] : "");
	return fields;
}

static void take_line(struct trial_process *trial, const char *line)
{
	g_auto(GStrv) fields = split_fields(*line ? line + 1 : line);
	int64_t number = g_ascii_strtoll(fields[FIELD_TEXT], NULL, 10);

	switch (*line) {
	case MESSAGE_SUBJECT:
		g_strfreev(trial->subject);
		trial->subject = g_steal_pointer(&fields);
		break;
	case MESSAGE_PROGRESS:
		trial->done = (double)number / 1000;
		break;
	case MESSAGE_STAGE:
		if (trial->plan->begin_stage)
			trial->plan->begin_stage(trial->plan->data, (enum trial_stage)number);
		break;
	case MESSAGE_PROBLEM:
		add_problem(trial, fields[FIELD_TEXT], fields);
		break;
	case MESSAGE_OUT_OF_MEMORY:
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
static bool read_output(struct trial_process *trial)
{
	char chunk[4096];
	ssize_t length = TEMP_FAILURE_RETRY(read(trial->pipe, chunk, sizeof chunk));

	for (ssize_t i = 0; i < length; i++) {
		if (chunk[i] != '\n') {
			g_string_append_c(trial->partial_line, chunk[i]);
			continue;
		}
		take_line(trial, trial->partial_line->str);
		g_string_truncate(trial->partial_line, 0);
	}
	return length > 0;
}

static enum trial_end watch_child(struct trial_process *trial)
{
	const struct trial_plan *plan = trial->plan;

	for (moment last_output = clock_monotonic();;) {
		if (plan->progress && !plan->progress(plan->data, trial->done))
			return CALLER_STOPPED;
		if (plan->ends_when_short && available_bytes() < LEAST_AVAILABLE_BYTES)
			trial->result->was_short = true;
		if (plan->ends_when_short && trial->result->was_short)
			return CHILD_OUT_OF_MEMORY;
		if (poll(&(struct pollfd){trial->pipe, POLLIN}, 1, POLL_MS) > 0) {
			last_output = clock_monotonic();
			if (!read_output(trial))
				return CHILD_EXITED;
		} else if (clock_monotonic() - last_output > seconds(60) * TIMEOUT_MINUTES) {
			return CHILD_HUNG;
		}
	}
}

/* The kernel kills a process that exhausts the board, and one that is refused memory aborts. */
static void explain_death(struct trial_process *trial, enum trial_end ending, int status)
{
	int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
	bool may_be_memory = ending == CHILD_EXITED && signal;
	g_autofree char *cause =
		ending == CHILD_HUNG ? g_strdup_printf("hung for %d minutes", TIMEOUT_MINUTES)
		: signal ? g_strdup_printf("crashed or ran out of memory (%s)", g_strsignal(signal))
			 : g_strdup_printf("failed with status %d", WEXITSTATUS(status));
	g_autofree char *problem = g_strdup_printf(
		"%s: a trial of it %s; export its files again, smaller, as PNG or JPEG",
		trial->subject[FIELD_TEXT], cause);

	trial->result->was_short |= may_be_memory;
	add_problem(trial, problem, trial->subject);
}

static bool run_to_end(struct trial_process *trial, struct error *error)
{
	enum trial_end ending = watch_child(trial);
	int status = 0;

	if (ending != CHILD_EXITED)
		kill(trial->child, SIGKILL);
	TEMP_FAILURE_RETRY(waitpid(trial->child, &status, 0));
	close(trial->pipe);
	cache_recount();
	if (ending == CALLER_STOPPED)
		return error_set(error, "the trial was stopped");
	if (ending != CHILD_OUT_OF_MEMORY && (!trial->has_ended || status))
		explain_death(trial, ending, status);
	return true;
}

bool trial_run(const struct trial_plan *plan, struct trial_result *result, struct error *error)
{
	g_autoptr(GString) partial_line = g_string_new(NULL);
	g_autoptr(GHashTable) reported =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct trial_process trial = {
		.plan = plan, .result = result, .partial_line = partial_line, .reported = reported};
	int failure = start_child(&trial);

	*result = (struct trial_result){.problems = g_ptr_array_new_with_free_func(g_free),
					.peaks = g_array_new(false, false, sizeof(int64_t))};
	findings_init(&result->findings, INT_MAX);
	if (failure)
		return error_set(error, "a process to try the exhibit in cannot be started (%s)",
				 g_strerror(failure));
	trial.subject = split_fields("the exhibit");

	bool ran = run_to_end(&trial, error);

	g_strfreev(trial.subject);
	return ran;
}

void trial_result_finish(struct trial_result *result)
{
	g_clear_pointer(&result->problems, g_ptr_array_unref);
	findings_finish(&result->findings);
	g_clear_pointer(&result->peaks, g_array_unref);
}
