/* An exhibit that is only an exhibit.ini passes `check`. The one kind here stands in for the
 * program's own table of activities. */
#include "support/test.h"

#include "check/check.h"
#include "check/trial.h"
#include "support/scratch.h"

static const struct label labels[] = {{.key = "note", .en = "Read"}, {0}};
static int nothing;

static void *note_load(const struct art_request *request G_GNUC_UNUSED,
		       struct error *error G_GNUC_UNUSED)
{
	return &nothing;
}

static bool note_poster(const struct activity *activity G_GNUC_UNUSED, struct size room,
			struct bitmap *poster, struct error *error G_GNUC_UNUSED)
{
	*poster = bitmap_create(room);
	return true;
}

static void *note_start(struct activity_host *host G_GNUC_UNUSED,
			const struct activity *activity G_GNUC_UNUSED,
			const void *art G_GNUC_UNUSED, uint64_t seed G_GNUC_UNUSED,
			moment now G_GNUC_UNUSED)
{
	return &nothing;
}

static void note_layout(void *game G_GNUC_UNUSED, const void *art G_GNUC_UNUSED,
			const struct stage *stage G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
}

static moment note_advance(void *game G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
	return NEVER;
}

static int note_stops(void *game G_GNUC_UNUSED, struct stop *stops G_GNUC_UNUSED,
		      int capacity G_GNUC_UNUSED)
{
	return 0;
}

static void ignore(void *data G_GNUC_UNUSED)
{
}

static const struct activity_type note_type = {
	.kind = {.name = "note",
		 .object_keys = (const struct key[]){{0}},
		 .needs_no_pictures = true,
		 .has_section_objects = true},
	.labels = labels,
	.invitation = labels,
	.load = note_load,
	.unload = ignore,
	.poster = note_poster,
	.start = note_start,
	.stop = ignore,
	.layout = note_layout,
	.hide = ignore,
	.advance = note_advance,
	.stops = note_stops,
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
