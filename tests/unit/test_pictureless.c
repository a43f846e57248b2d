/* An exhibit that is only an exhibit.ini passes `check`. The one kind here stands in for the
 * program's own table of activities. */
#include "support/test.h"

#include "activities/activity.h"
#include "check/check.h"
#include "check/trial.h"
#include "support/scratch.h"

static void note_show(void *game G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
}

static void note_targets(void *game G_GNUC_UNUSED, struct target_list *targets G_GNUC_UNUSED)
{
}

static const struct activity_type note_type = {
	.kind = {.name = "note",
		 .object_keys = (const struct key[]){{0}},
		 .needs_no_pictures = true,
		 .has_section_objects = true},
	.invitation = "explore",
	.size = sizeof(struct shell *),
	.show = note_show,
	.targets = note_targets,
};

const struct activity_type *const activity_types[] = {&note_type, NULL};

static bool passes(const char *ini)
{
	char *folder = scratch_create();
	g_autofree char *path = g_build_filename(folder, INI_NAME, NULL);
	struct check_options options = {
		.folder = folder, .sim = {.panel = {400, 240}, .diagonal = 7}, .json = true};

	assert_true(g_file_set_contents_full(path, ini, -1, 0, 0600, NULL));

	bool passed = check_exhibit(&options);

	scratch_destroy(folder);
	return passed;
}

TEST(sections_alone_pass_the_check_unless_one_has_a_mistake)
{
	assert_true(
		passes("[intro]\ntype = note\n[intro/first]\ntext = A\n[credits]\ntype = note"));
	assert_false(passes("[intro]\ntype = note\n[intro/first]\ntext = \U0010fffd"));
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(sections_alone_pass_the_check_unless_one_has_a_mistake),
	};

	if (argc > 1)
		return !trial_serve(argc - 1, argv + 1);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
