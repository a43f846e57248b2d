/* kills COUNT EXHIBIT EXHIBIT  Kills a process COUNT times as it installs the two exhibits by turns
 * in ./state, and as often as it writes usage counts. Whatever it had reported as done must be
 * there, and whatever else is there must be whole. Prints where the kills fell. */
#include "base/random.h"
#include "kiosk/usage/usage.h"
#include "update/copy.h"
#include "update/install.h"
#include "update/installed.h"

#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define STATE "state"

static struct tree trees[2];
static struct random chance = {1};

static bool carry_on(void *data G_GNUC_UNUSED, const char *stage G_GNUC_UNUSED,
		     double done G_GNUC_UNUSED)
{
	return true;
}

static const struct observer unwatched = {carry_on};

/* As a start would find it. */
static int whole_exhibit(void)
{
	struct exhibit *exhibit = installed_open(STATE);
	g_autofree char *newest = installed_newest(STATE);

	assert(exhibit && !exhibit->problem_count && strcmp(exhibit->folder, newest) == 0);
	exhibit_close(exhibit);
	if (copy_is_faithful(&trees[0], newest, &unwatched))
		return 0;
	assert(copy_is_faithful(&trees[1], newest, &unwatched));
	return 1;
}

static void install(int turn)
{
	g_autofree char *playing = installed_newest(STATE);
	struct outcome *outcome = outcome_create();

	install_copy(&trees[turn % 2], STATE, playing ? playing : "", &unwatched, outcome);
	assert(outcome->verdict == VERDICT_UPDATED);
	outcome_destroy(outcome);
}

/* So long a record that the file is merged and replaced every few visits. */
static void count_visit(int turn G_GNUC_UNUSED)
{
	struct usage *usage = usage_create();
	g_autofree char *name = g_strnfill(USAGE_MAX_BYTES / 5, 'x');

	usage_add(usage, (struct usage_row){"2031-05-17", MEASURE_VISITS, "", 1});
	usage_add(usage, (struct usage_row){"2031-05-17", MEASURE_TOUCHES, name, 1});
	assert(usage_append(usage, STATE "/usage", &(struct error){0}));
	usage_destroy(usage);
}

static int visits_counted(void)
{
	struct usage *usage = usage_create();
	int count;

	assert(usage_read(usage, STATE "/usage", &count, &(struct error){0}));

	g_autofree struct usage_row *rows = usage_rows(usage, &count);

	assert(count == 2 && rows[0].count == rows[1].count);
	usage_destroy(usage);
	return (int)rows[0].count;
}

static _Noreturn void take_turns(void (*take_turn)(int turn), int turn, int reports)
{
	for (;; turn++) {
		take_turn(turn);
		assert(write(reports, "", 1) == 1);
	}
}

/* The first turn is timed, and the kill comes within as long again, or twice that. Returns how
 * many turns were reported as done. */
static int kill_during(void (*take_turn)(int turn), int first_turn)
{
	moment began = clock_monotonic();
	int reports[2];
	int done = 1;
	int status;

	assert(pipe(reports) == 0);

	pid_t child = fork();

	assert(child >= 0);
	if (child == 0)
		take_turns(take_turn, first_turn, reports[1]);
	close(reports[1]);
	assert(read(reports[0], &(char){0}, 1) == 1);
	g_usleep((gulong)(random_unit(&chance) * 2 * (double)(clock_monotonic() - began)));
	kill(child, SIGKILL);
	assert(waitpid(child, &status, 0) == child && WTERMSIG(status) == SIGKILL);
	while (read(reports[0], &(char){0}, 1) == 1)
		done++;
	close(reports[0]);
	return done;
}

static int newest_number(void)
{
	g_autofree char *newest = installed_newest(STATE);

	return (int)strtol(newest + strlen(STATE "/installed/"), NULL, 10);
}

static void kill_updates(int count)
{
	int unfinished = 0;
	int unreported = 0;

	install(1);
	for (int i = 0; i < count; i++) {
		int before = newest_number();
		int reported = before + kill_during(install, before + 1);
		int extra = newest_number() - reported;

		assert((extra == 0 || extra == 1) && whole_exhibit() == newest_number() % 2);
		unreported += extra;
		unfinished += !extra && g_file_test(STATE "/installed/partial", G_FILE_TEST_EXISTS);
	}
	printf("%d updates killed: %d left the old exhibit and part of a copy, %d the new one\n",
	       count, unfinished, unreported);
}

static void kill_counts(int count)
{
	int counted = 0;
	int unreported = 0;

	for (int i = 0; i < count; i++) {
		int reported = counted + kill_during(count_visit, 0);

		counted = visits_counted();
		assert(counted == reported || counted == reported + 1);
		unreported += counted - reported;
	}
	printf("%d usage writes killed: %d visits kept, %d of them not yet reported\n", count,
	       counted, unreported);
}

int main(int argc, char **argv)
{
	assert(argc == 4);

	int count = (int)strtol(argv[1], NULL, 10);

	for (int i = 0; i < 2; i++)
		assert(tree_init(&trees[i], argv[2 + i], &(struct error){0}));
	kill_updates(count);
	kill_counts(count);
	return 0;
}
