/* Validation, with a shell script in the place of the trial's child, so that it can end in any way.
 */
#include "support/holdings.h"
#include "support/scratch.h"
#include "update/validation.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

static struct rig {
	char *scratch;
	struct outcome *outcome;
	int rests;
	bool stopping;
} rig;

static bool follow(void *data G_GNUC_UNUSED, const char *stage G_GNUC_UNUSED, double done)
{
	return !(rig.stopping && done > 0);
}

static struct screen screen(void *data G_GNUC_UNUSED)
{
	return screen_from_panel((struct size){800, 480}, ROTATE_90, 7);
}

static bool make_room(void *data G_GNUC_UNUSED)
{
	rig.rests++;
	return g_file_set_contents("rested", "", 0, NULL);
}

static bool validate(const char *script)
{
	static const struct trial_host host = {"./child", screen, make_room};
	g_autofree char *text = g_strconcat("#!/bin/sh\n", script, NULL);
	int descriptors = open_descriptors();

	if (script)
		assert_true(g_file_set_contents_full("child", text, -1, 0, 0755, NULL));

	bool passed =
		exhibit_validate("a coast", &(struct observer){follow, NULL, &host}, rig.outcome);

	assert_int_equal(open_descriptors(), descriptors);
	assert_true(wait(NULL) < 0 && errno == ECHILD);
	return passed;
}

static void assert_outcome(enum verdict verdict, const char *problem)
{
	assert_int_equal(rig.outcome->verdict, verdict);
	assert_int_equal(rig.outcome->problems->len, 1);
	if (!strstr(rig.outcome->problems->pdata[0], problem))
		fail_msg("%s", (const char *)rig.outcome->problems->pdata[0]);
}

static int set_up(void **state G_GNUC_UNUSED)
{
	rig = (struct rig){scratch_create(), outcome_create()};
	return chdir(rig.scratch);
}

static int tear_down(void **state G_GNUC_UNUSED)
{
	outcome_destroy(rig.outcome);
	assert_int_equal(chdir("/"), 0);
	scratch_destroy(rig.scratch);
	return 0;
}

TEST(the_trial_is_on_the_kiosks_screen_and_leaves_the_kiosk_playing)
{
	assert_true(validate("[ \"$2 $3 $4 $6 $8 $9\" = '480 800 1 0 1 a coast' ] && echo e"));
	assert_int_equal(rig.rests, 0);
}

TEST(a_problem_is_told_once)
{
	assert_false(validate("printf '%s\\n' 'pr\\303\\251cif: bad' 'pr\\303\\251cif: bad' e"));
	assert_outcome(VERDICT_REFUSED, "récif: bad");
}

TEST(an_exhibit_that_does_not_fit_beside_the_old_one_is_tried_alone)
{
	assert_true(validate("[ -e rested ] || { echo m; echo pfull; exec sleep 600; }; echo e"));
	assert_int_equal(rig.rests, 1);
}

TEST(a_child_that_is_killed_names_what_it_was_trying)
{
	assert_false(validate("echo sreef; kill -KILL $$"));
	assert_outcome(VERDICT_REFUSED, "reef: a trial of it crashed or ran out of memory");
}

TEST(a_child_that_ends_early_passes_nothing)
{
	assert_false(validate("true"));
	assert_outcome(VERDICT_REFUSED, "the exhibit: a trial of it failed");
}

TEST(a_child_that_cannot_start_is_no_fault_of_the_exhibit)
{
	assert_false(validate(NULL));
	assert_outcome(VERDICT_FAILED, "cannot be started");
}

TEST(stopping_the_kiosk_ends_the_child)
{
	rig.stopping = true;
	assert_false(validate("echo %500; exec sleep 600"));
	assert_outcome(VERDICT_FAILED, UPDATE_STOPPED);
}

#define CASE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(the_trial_is_on_the_kiosks_screen_and_leaves_the_kiosk_playing),
		CASE(a_problem_is_told_once),
		CASE(an_exhibit_that_does_not_fit_beside_the_old_one_is_tried_alone),
		CASE(a_child_that_is_killed_names_what_it_was_trying),
		CASE(a_child_that_ends_early_passes_nothing),
		CASE(a_child_that_cannot_start_is_no_fault_of_the_exhibit),
		CASE(stopping_the_kiosk_ends_the_child),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
