#include "check/speed.h"

#include "kiosk/kiosk.h"
#include "kiosk/visit/visit.h"

#include <math.h>

enum { SCREEN_WAIT_SECONDS = 3, MOVE_MS = 400, ENDING_SECONDS = 2, SIMULATED_HZ = 60 };

/* Visitors notice a stutter once this many refreshes in a hundred are missed. In a short
 * run, one or two could be a chance delay. */
enum { NOTICEABLE_PERCENT = 2, CHANCE_MISSES = 2 };

/* A platform that passes everything on to the real one, and acts between iterations of the loop. */
struct speed_test {
	struct platform platform; /* first, so that its operations can cast back */
	struct speed_options options;
	const struct exhibit *exhibit;
	struct kiosk *kiosk;
	const struct platform_listener *listener;
	struct random random;
	GString *rows;
	bool has_screen, has_failed;
	int late_activities;

	/* Of the activity that is playing; the index is -1 before the first. */
	int index;
	moment opening, next_move, end;
	GArray *frame_times; /* moments */
	int missed;

	moment turn_began; /* by the monotonic clock */
	moment shown, last_shown;
	bool is_animating; /* the loop has wanted a frame ever since the last one */
};

static struct platform *real_platform(const struct platform *platform)
{
	return ((const struct speed_test *)platform)->options.platform;
}

static moment timed_now(const struct platform *platform)
{
	return real_platform(platform)->ops->now(real_platform(platform));
}

static bool timed_local_time(const struct platform *platform, struct tm *time)
{
	return real_platform(platform)->ops->local_time(real_platform(platform), time);
}

static bool timed_needs_frame(const struct platform *platform)
{
	return real_platform(platform)->ops->needs_frame(real_platform(platform));
}

static struct surface timed_acquire(struct platform *platform)
{
	return real_platform(platform)->ops->acquire(real_platform(platform));
}

static moment timed_frame_time(struct platform *platform)
{
	struct speed_test *test = (struct speed_test *)platform;

	return test->shown = real_platform(platform)->ops->frame_time(real_platform(platform));
}

static moment period_of(const struct speed_test *test)
{
	const struct speed_options *options = &test->options;

	return options->refresh_period ? options->refresh_period(options->platform)
				       : seconds(1) / SIMULATED_HZ;
}

/* During an animation, the display itself says how many refreshes went by between two frames. Any
 * other frame is late by as many as it took to draw. */
static void timed_present(struct platform *platform, const struct frame *frame)
{
	struct speed_test *test = (struct speed_test *)platform;
	moment taken = clock_monotonic() - test->turn_began;
	moment period = period_of(test);

	g_array_append_val(test->frame_times, taken);
	if (test->is_animating && test->options.refresh_period)
		test->missed += (int)(moment_later(test->shown - test->last_shown - period / 2, 0) /
				      period);
	else
		test->missed += (int)(taken / period);
	test->last_shown = test->shown;
	test->is_animating = true;
	real_platform(platform)->ops->present(real_platform(platform), frame);
}

static int compare_moments(const void *a, const void *b)
{
	return (*(const moment *)a > *(const moment *)b) -
	       (*(const moment *)a < *(const moment *)b);
}

static double percentile_ms(const GArray *sorted, int percent)
{
	return moment_seconds(
		       g_array_index(sorted, moment, (sorted->len * percent + 99) / 100 - 1)) *
	       1000;
}

static void finish_activity(struct speed_test *test)
{
	GArray *times = test->frame_times;

	if (test->end == 0 || !times->len)
		return;
	g_array_sort(times, compare_moments);
	g_string_append_printf(test->rows, "%8.0f %7u %7.1f %7.1f %7.1f %7d  %s\n",
			       moment_seconds(test->opening) * 1000, times->len,
			       percentile_ms(times, 50), percentile_ms(times, 99),
			       percentile_ms(times, 100), test->missed,
			       test->exhibit->activities[test->index].name);
	test->late_activities +=
		test->missed > CHANCE_MISSES &&
		100 * test->missed > NOTICEABLE_PERCENT * ((int)times->len + test->missed);
}

/* Leaves `end` at 0 if it cannot be played, so that the next follows at once. */
static void start_activity(struct speed_test *test)
{
	const char *name = test->exhibit->activities[test->index].name;
	moment share = seconds(test->options.total_seconds) / test->exhibit->activity_count;
	moment began = clock_monotonic();
	struct error error;

	test->end = 0;
	if (!visit_open(kiosk_visit(test->kiosk), name, &error)) {
		g_string_append_printf(test->rows, "  problem: %s\n", error.message);
		test->has_failed = true;
		return;
	}
	test->opening = clock_monotonic() - began;
	test->next_move = timed_now(&test->platform) + millis(MOVE_MS);
	test->end = timed_now(&test->platform) + moment_later(share, seconds(1));
	g_array_set_size(test->frame_times, 0);
	test->missed = 0;
	test->is_animating = false;
}

/* Makes a move that advances the game if there is one, and otherwise a random one. */
static void make_move(struct speed_test *test, moment now)
{
	struct visit *visit = kiosk_visit(test->kiosk);
	struct shell *shell = visit_shell(visit);

	visit_attend(visit);
	if (shell && shell->ended)
		shell_play_again(shell, now);
	else if (shell && !shell_make_move(shell, now))
		shell_select_any(shell, &test->random, now);
	test->next_move = now + (shell && shell->ended ? seconds(ENDING_SECONDS) : millis(MOVE_MS));
}

static void on_screen(void *data, const struct screen *screen)
{
	struct speed_test *test = data;

	test->has_screen = screen != NULL;
	test->listener->screen(test->listener->data, screen);
}

static void ignore_contact(void *data G_GNUC_UNUSED, const struct contact *contact G_GNUC_UNUSED)
{
}

static void ignore_press(void *data G_GNUC_UNUSED, enum press key G_GNUC_UNUSED)
{
}

static bool timed_wait(struct platform *platform, moment deadline, bool want_frame,
		       const struct platform_listener *listener)
{
	struct speed_test *test = (struct speed_test *)platform;
	struct platform *real = real_platform(platform);
	const struct platform_listener own = {.data = test,
					      .screen = on_screen,
					      .contact = ignore_contact,
					      .press = ignore_press};

	test->listener = listener;
	test->is_animating &= want_frame;
	deadline = moment_earlier(deadline, test->index < 0
						    ? seconds(SCREEN_WAIT_SECONDS)
						    : moment_earlier(test->next_move, test->end));
	if (!real->ops->wait(real, deadline, want_frame, &own))
		return false;

	moment now = timed_now(platform);

	if (!test->has_screen)
		return test->index < 0 && now < seconds(SCREEN_WAIT_SECONDS);
	while (now >= test->end) {
		finish_activity(test);
		if (++test->index == test->exhibit->activity_count)
			return false;
		start_activity(test);
	}
	test->turn_began = clock_monotonic();
	if (now >= test->next_move)
		make_move(test, now);
	return true;
}

/* The kiosk needs the others only for opening hours and the staff screen. */
static const struct platform_ops timed_ops = {
	.now = timed_now,
	.local_time = timed_local_time,
	.wait = timed_wait,
	.frame_time = timed_frame_time,
	.needs_frame = timed_needs_frame,
	.acquire = timed_acquire,
	.present = timed_present,
};

static void print_results(const struct speed_test *test, bool is_complete)
{
	FILE *out = test->options.out;
	struct size size = kiosk_screen(test->kiosk).size;

	fprintf(out, "Frame times in ms, at %dx%d %s, where a refresh lasts %.1f ms\n\n",
		size.width, size.height,
		test->options.refresh_period ? "on the screen" : "in memory",
		moment_seconds(period_of(test)) * 1000);
	fprintf(out, "%8s %7s %7s %7s %7s %7s  %s\n%s\n", "Opening", "Frames", "Median", "99%",
		"Worst", "Missed", "Activity", test->rows->str);
	if (!is_complete)
		fputs("Stopped before every activity had played\n", out);
	else if (test->late_activities)
		fprintf(out,
			"%d of %d activities missed over %d%% of refreshes: merge see-through layers, "
			"use a faster board, or set the screen to fewer pixels\n",
			test->late_activities, test->exhibit->activity_count, NOTICEABLE_PERCENT);
	else if (!test->has_failed)
		fputs("Keeps up\n", out);
}

enum speed_outcome speed_measure(struct exhibit *exhibit, const struct speed_options *options)
{
	struct speed_test test = {.platform = {.ops = &timed_ops, .jobs = options->platform->jobs},
				  .options = *options,
				  .exhibit = exhibit,
				  .rows = g_string_new(NULL),
				  .index = -1,
				  .frame_times = g_array_new(FALSE, FALSE, sizeof(moment))};

	test.kiosk = kiosk_create(&test.platform, exhibit, &(struct kiosk_options){.seed = 1});
	kiosk_run(test.kiosk);

	bool is_complete = test.index == exhibit->activity_count;
	bool never_began =
		test.index < 0 && timed_now(&test.platform) >= seconds(SCREEN_WAIT_SECONDS);

	if (!never_began)
		print_results(&test, is_complete);
	kiosk_destroy(test.kiosk);
	g_array_unref(test.frame_times);
	g_string_free(test.rows, true);
	if (never_began)
		return SPEED_NO_SCREEN;
	return is_complete && !test.has_failed ? SPEED_MEASURED : SPEED_INCOMPLETE;
}
