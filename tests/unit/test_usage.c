/* The file of usage counts: torn, full, and after years. */
#include "support/test.h"

#include "kiosk/usage/usage.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static const char odd_name[] = "rock pool/crab = 100% #1:\n\xc3\xa9\xff";

static int make_path(void **state)
{
	g_close(g_file_open_tmp(NULL, (char **)state, NULL), NULL);
	return 0;
}

static int remove_path(void **state)
{
	g_remove(*state);
	g_free(*state);
	return 0;
}

static bool append_visit(const char *path)
{
	struct usage *usage = usage_create();
	struct error error;

	usage_add(usage, (struct usage_row){"2031-05-17", MEASURE_VISITS, "", 1});
	usage_add(usage, (struct usage_row){"2031-05-17", MEASURE_TOUCHES, odd_name, 12});

	bool appended = usage_append(usage, path, &error);

	usage_destroy(usage);
	return appended;
}

/* A NULL name or period stands for any. */
static int64_t total(const char *path, enum measure measure, const char *name, const char *period)
{
	struct usage *usage = usage_create();
	struct error error;
	int64_t sum = 0;
	int count;

	assert_true(usage_read(usage, path, &count, &error));

	struct usage_row *rows = usage_rows(usage, &count);

	for (const struct usage_row *row = rows; row < rows + count; row++)
		if (row->measure == measure && (!name || strcmp(row->name, name) == 0) &&
		    (!period || strcmp(row->period, period) == 0))
			sum += row->count;
	free(rows);
	usage_destroy(usage);
	return sum;
}

static off_t size_of(const char *path)
{
	struct stat status;

	assert_int_equal(stat(path, &status), 0);
	return status.st_size;
}

/* A cut leaves the tail short, or on some file systems zeroed. */
static void a_power_cut_costs_only_the_last_record(void **state)
{
	g_autofree char *text = NULL;
	gsize length;

	assert_true(append_visit(*state) && append_visit(*state));
	g_file_get_contents(*state, &text, &length, NULL);
	for (gsize cut = length - 1; cut >= length / 2; cut -= 3) {
		memset(text + cut, 0, length - cut);
		g_remove(*state);
		g_file_set_contents_full(*state, text, (gssize)(cut % 2 ? cut : length), 0, 0644,
					 NULL);
		assert_true(append_visit(*state));
		assert_int_equal(total(*state, MEASURE_VISITS, NULL, NULL), 2);
		assert_int_equal(total(*state, MEASURE_TOUCHES, odd_name, NULL), 24);
	}
}

static void a_full_disk_loses_only_what_did_not_fit(void **state)
{
	struct rlimit before;

	assert_true(append_visit(*state));
	getrlimit(RLIMIT_FSIZE, &before);
	signal(SIGXFSZ, SIG_IGN);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){size_of(*state) + 30, before.rlim_max});

	bool appended = append_visit(*state);

	setrlimit(RLIMIT_FSIZE, &before);
	assert_false(appended);
	assert_true(append_visit(*state));
	assert_int_equal(total(*state, MEASURE_VISITS, NULL, NULL), 2);
}

static void append_days(const char *path, int first, int count, int objects, bool new_names)
{
	struct usage *usage = usage_create();
	struct error error;

	for (int day = first; day < first + count; day++) {
		char period[32];
		char name[256];

		g_snprintf(period, sizeof period, "%d-%02d-%02d", 2030 + day / 336,
			   day / 28 % 12 + 1, day % 28 + 1);
		usage_add(usage, (struct usage_row){period, MEASURE_VISITS, "", 100});
		usage_add(usage, (struct usage_row){period, MEASURE_TOUCHES, "favourite", 9});
		for (int i = 0; i < objects; i++) {
			g_snprintf(name, sizeof name, "%0200d", new_names * day * objects + i);
			usage_add(usage, (struct usage_row){period, MEASURE_TOUCHES, name, 1});
		}
	}
	assert_true(usage_append(usage, path, &error));
	assert_true(size_of(path) <= USAGE_MAX_BYTES);
	usage_destroy(usage);
}

static void years_of_visits_stay_bounded_and_keep_their_totals(void **state)
{
	for (int year = 0; year < 4; year++)
		append_days(*state, year * 336, 336, 10, false);
	assert_int_equal(total(*state, MEASURE_VISITS, NULL, NULL), 4 * 336 * 100);
	assert_int_equal(total(*state, MEASURE_VISITS, NULL, "2030-01-02"), 100);
	assert_int_equal(total(*state, MEASURE_TOUCHES, NULL, "2030-01"), 28 * 19);
	assert_int_equal(total(*state, MEASURE_TOUCHES, NULL, NULL), 4 * 336 * 19);
}

static void endless_new_names_lose_only_the_least_touched(void **state)
{
	append_days(*state, 0, 10, 1100, true);
	assert_int_equal(total(*state, MEASURE_VISITS, NULL, NULL), 1000);
	assert_int_equal(total(*state, MEASURE_TOUCHES, "favourite", NULL), 90);
}

static void append_votes(const char *path, int polls)
{
	struct usage *usage = usage_create();
	char name[256];

	for (int i = 0; i < polls; i++) {
		g_snprintf(name, sizeof name, "%0200d", i);
		usage_add(usage, (struct usage_row){"2030-01-01", MEASURE_VOTES, name, 1});
	}
	assert_true(usage_append(usage, path, &(struct error){0}));
	usage_destroy(usage);
}

static void a_lone_vote_outlasts_the_touches_that_are_dropped(void **state)
{
	append_votes(*state, 3);
	append_days(*state, 0, 10, 1100, true);
	assert_int_equal(total(*state, MEASURE_TOUCHES, NULL, NULL), 90);
	assert_int_equal(total(*state, MEASURE_VOTES, NULL, NULL), 3);
}

static void votes_are_kept_even_if_they_fill_the_file(void **state)
{
	append_votes(*state, 5100);
	append_votes(*state, 5100);
	assert_int_equal(total(*state, MEASURE_VOTES, NULL, NULL), 10200);
}

static void append_language(const char *path, const char *code, int count)
{
	struct usage *usage = usage_create();

	usage_add(usage, (struct usage_row){"2031-05-17", MEASURE_LANGUAGES, code, count});
	assert_true(usage_append(usage, path, &(struct error){0}));
	usage_destroy(usage);
}

static void a_count_is_taken_back_even_by_the_record_that_fills_the_file(void **state)
{
	append_language(*state, "en", 3);
	append_language(*state, "en", -1);
	assert_int_equal(total(*state, MEASURE_LANGUAGES, "en", NULL), 2);
	assert_int_equal(truncate(*state, USAGE_MAX_BYTES), 0);
	append_language(*state, "en", -1);
	assert_in_range(size_of(*state), 1, 100);
	assert_int_equal(total(*state, MEASURE_LANGUAGES, "en", NULL), 1);
}

#define WITH_FILE(test) cmocka_unit_test_setup_teardown(test, make_path, remove_path)

int main(void)
{
	const struct CMUnitTest tests[] = {
		WITH_FILE(a_power_cut_costs_only_the_last_record),
		WITH_FILE(a_full_disk_loses_only_what_did_not_fit),
		WITH_FILE(years_of_visits_stay_bounded_and_keep_their_totals),
		WITH_FILE(endless_new_names_lose_only_the_least_touched),
		WITH_FILE(a_lone_vote_outlasts_the_touches_that_are_dropped),
		WITH_FILE(votes_are_kept_even_if_they_fill_the_file),
		WITH_FILE(a_count_is_taken_back_even_by_the_record_that_fills_the_file),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
