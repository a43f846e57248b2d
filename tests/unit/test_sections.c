/* A section alone can be an activity or an object, for a kind that says so. */
#include "support/test.h"

#include "exhibit/exhibit.h"
#include "support/png_file.h"
#include "support/scratch.h"

static const struct key no_keys[] = {{0}};
static const struct key question_keys[] = {{.name = "right", .kind = VALUE_NUMBER, .high = 6}, {0}};
static const struct activity_kind picture = {.name = "picture", .keys = no_keys};
static const struct activity_kind scene = {.name = "scene", .object_keys = no_keys};
static const struct activity_kind page = {.name = "page", .needs_no_pictures = true};
static const struct activity_kind quiz = {.name = "quiz",
					  .object_keys = question_keys,
					  .needs_no_pictures = true,
					  .has_section_objects = true};
static const struct exhibit_schema schema = {
	.kinds = (const struct activity_kind *const[]){&picture, &scene, &page, &quiz, NULL},
	.labels = (const char *const[]){NULL},
};

static struct exhibit *exhibit;

static void put_picture(const char *folder, const char *name)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);
	g_autofree char *parent = g_path_get_dirname(path);
	struct bitmap bitmap = bitmap_create((struct size){4, 4});

	g_mkdir_with_parents(parent, 0700);
	assert_true(g_str_has_suffix(name, "/") ||
		    png_file_write(&bitmap, path, &(struct error){0}));
	bitmap_finish(&bitmap);
}

/* `pictures` has commas between the names. One that ends in a slash is an empty folder. */
static void open_with(const char *pictures, const char *ini)
{
	char *folder = scratch_create();
	g_autofree char *path = g_build_filename(folder, INI_NAME, NULL);
	g_auto(GStrv) names = g_strsplit(pictures, ",", -1);

	for (char **name = names; *name; name++)
		put_picture(folder, *name);
	assert_true(g_file_set_contents_full(path, ini, -1, 0, 0600, NULL));
	exhibit_close(exhibit);
	exhibit = exhibit_open(folder, &schema, &(struct error){0});
	assert_non_null(exhibit);
	scratch_destroy(folder);
}

static void assert_menu(const char *pictures, const char *ini, const char *expected)
{
	g_autoptr(GString) menu = g_string_new(NULL);

	open_with(pictures, ini);
	if (exhibit->findings.list->len)
		fail_msg("%s", findings_at(&exhibit->findings, 0)->message);
	for (int i = 0; i < exhibit->activity_count; i++)
		g_string_append_printf(menu, "%s%s", i ? " " : "", exhibit->activities[i].name);
	assert_string_equal(menu->str, expected);
}

static void assert_mistake(const char *pictures, const char *ini, int line, const char *words)
{
	open_with(pictures, ini);
	assert_int_equal(exhibit->findings.list->len, 1);
	assert_int_equal(exhibit->problem_count, 1);
	assert_int_equal(findings_at(&exhibit->findings, 0)->source.line, line);
	if (!strstr(exhibit->problems[0], words))
		fail_msg("%s", exhibit->problems[0]);
}

#define PAGE(name) "[" name "]\ntype = page\n"

TEST(an_exhibit_needs_no_picture_at_all)
{
	assert_menu("", "[our-story]\ntext = Welcome\n[Our-Story]\ntype = \"Page\"", "Our-Story");

	const struct activity *story = exhibit_find(exhibit, "our-story");

	assert_ptr_equal(story->kind, &page);
	assert_int_equal(story->piece_count + story->object_count + story->canvas.width, 0);
	assert_string_equal(settings_text(story->settings, "text", NULL), "Welcome");
	assert_string_equal(settings_text(story->settings, "title", NULL), "Our Story");
	assert_string_equal(story->source.file, INI_NAME);
	assert_int_equal(story->source.line, 3);
}

TEST(sections_take_their_place_in_the_menu_from_where_they_are_written)
{
	const char *files = "a.png,b.png,c.png";

	assert_menu("", PAGE("z") PAGE("y") PAGE("x"), "z y x");
	assert_menu(files, PAGE("intro") PAGE("more") PAGE("credits"), "intro a b c more credits");
	assert_menu(files, PAGE("intro") PAGE("more") "[a]\n", "intro more a b c");
	assert_menu(files, "[a]\n" PAGE("credits"), "a b c credits");
	assert_menu(files, "[a]\n" PAGE("x") PAGE("y") "[b]\n" PAGE("z") "[c]\n", "a x y b z c");
	assert_menu(files, "[b]\n[a]\n" PAGE("x") "[c]\n", "a b x c");
}

TEST(a_numbered_section_goes_where_a_file_of_that_name_would)
{
	assert_menu("1 a.png,10 b.png", PAGE("99 z") PAGE("2 y") PAGE("00 x"), "x a y b z");
	assert_menu("a.png,b.png,c.png", "[b]\n" PAGE("1 x") PAGE("y") "[c]\n", "x a b y c");
	assert_menu("", PAGE("2 y") PAGE("1 x"), "x y");
}

TEST(objects_come_as_written_and_after_any_layers)
{
	const char *const names[] = {"sky", "10", "2", "tides", "2 tides"};

	assert_menu("q/1 sky.png",
		    "[q/10]\nright = 3\n[q]\ntype = quiz\n[q/2]\n[q/tides]\n[q/2 tides]\n"
		    "[q/1 sky]\n[Q/TIDES]\nright = 5",
		    "q");

	const struct activity *activity = exhibit->activities;

	assert_int_equal(activity->object_count, G_N_ELEMENTS(names));
	for (int i = 0; i < activity->object_count; i++)
		assert_string_equal(activity->objects[i].name, names[i]);
	assert_int_equal(settings_number(activity->objects[1].settings, "right"), 3);
	assert_int_equal(settings_number(activity->objects[3].settings, "right"), 5);
	assert_int_equal(activity->objects[2].source.line, 5);
	assert_menu("", "[q]\ntype = quiz\n[q/first]", "q");
	assert_int_equal(exhibit->activities->objects[0].role, ROLE_OBJECT);
}

TEST(a_folder_of_its_name_may_hold_only_the_pictures_that_keys_name)
{
	assert_menu("q/fox.png", "[q]\ntype = quiz\n[q/1]\nphoto = fox.png", "q");
	assert_non_null(settings_picture(exhibit->activities->objects[0].settings, "photo"));
	assert_menu("q.quiz/fox.png", "[q/1]\nphoto = fox.png", "q");
	assert_menu("q.quiz/", "[q/1]", "q");
}

TEST(a_mistyped_section_is_still_a_mistake)
{
	const char *no_file = "no picture or folder of pictures has this name";

	assert_mistake("harbour.png", "[harbor]\ntitle = A", 1, "did you mean \"harbour\"");
	assert_mistake("harbour.png", "[harbor]\ntype = picture", 1, no_file);
	assert_mistake("harbour.png", "[intro]\ntype = pgae", 2, "type = pgae: expected");
	assert_mistake("harbour.png", "[]\ntype = page", 1, no_file);
	assert_mistake("", "[birds]\ntype = quiz\n[brids/1]", 3, "did you mean \"birds\"");
	assert_mistake("", PAGE("intro") "[intro/1]", 3, "a page has no objects");
	assert_mistake("wood/sky.png", "[wood/fox]", 1, "no layer of wood has this name");
	assert_mistake("q.quiz/", "[q]\ntype = scene", 0, "needs pictures");
}

TEST(a_second_type_cannot_leave_a_game_without_pictures)
{
	open_with("", PAGE("x") "[x]\ntype = picture");
	assert_int_equal(exhibit->activity_count, 0);
	assert_true(exhibit->problem_count > 0);
}

TEST(too_many_sections_are_refused_by_line)
{
	g_autoptr(GString) pages = g_string_new(NULL);
	g_autoptr(GString) questions = g_string_new("[q]\ntype = quiz\n");

	for (int i = 0; i <= 1000; i++) {
		g_string_append_printf(pages, PAGE("p%d"), i);
		g_string_append_printf(questions, "[q/%d]\n", i);
	}
	open_with("", pages->str);
	assert_int_equal(exhibit->activity_count, 1000);
	assert_non_null(strstr(exhibit->problems[exhibit->problem_count - 1],
			       ":2001: this is past the limit of 1000 activities"));
	g_string_append(questions, "[q/0]\nright = 1");
	assert_mistake("", questions->str, 1003, "past the limit of 1000 objects");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_exhibit_needs_no_picture_at_all),
		cmocka_unit_test(sections_take_their_place_in_the_menu_from_where_they_are_written),
		cmocka_unit_test(a_numbered_section_goes_where_a_file_of_that_name_would),
		cmocka_unit_test(objects_come_as_written_and_after_any_layers),
		cmocka_unit_test(a_folder_of_its_name_may_hold_only_the_pictures_that_keys_name),
		cmocka_unit_test(a_mistyped_section_is_still_a_mistake),
		cmocka_unit_test(a_second_type_cannot_leave_a_game_without_pictures),
		cmocka_unit_test(too_many_sections_are_refused_by_line),
	};
	int failures = cmocka_run_group_tests(tests, NULL, NULL);

	exhibit_close(exhibit);
	return failures;
}
