/* Whatever a folder holds, what exhibit_open gives keeps the promises of exhibit.h. */
#include "support/test.h"

#include "base/memory.h"
#include "base/random.h"
#include "exhibit/starter.h"
#include "kiosk/kiosk.h"
#include "support/png_file.h"
#include "support/scratch.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <unistd.h>

static const char *const stems[] = {
	"wood",      "01 Wood",       "fox",    "2 fox",       "_photos",      "exhibit",
	"bins.sort", "a.find",        "player", "x_0001_fox",  "_0000_sky",    "é",
	"e\xcc\x81", "\xff",          "[a]=b",  " ",           "track.runner", "background",
	"old.menu",  "album.gallery", "q.quiz", "birds.pairs", "quay.compare",
};

static const char *any_stem(struct random *random)
{
	return stems[random_below(random, COUNT_OF(stems))];
}

static void grow(const char *folder, int depth, struct random *random)
{
	for (int count = random_between(random, 0, 5); count > 0; count--) {
		int kind = random_below(random, 30);
		bool is_folder = kind < 15 - 4 * depth;
		g_autofree char *path =
			g_strconcat(folder, "/", any_stem(random), is_folder ? "" : ".png", NULL);
		struct bitmap picture = bitmap_create((struct size){kind == 27 ? 3 : 4, 4});
		struct error error;

		if (is_folder && g_mkdir(path, 0700) == 0)
			grow(path, depth + 1, random);
		else if (kind == 29 && !g_file_test(path, G_FILE_TEST_EXISTS))
			assert_true(symlink(random_below(random, 2) ? "." : "../..", path) == 0);
		else if (!g_file_test(path, G_FILE_TEST_EXISTS))
			assert_true(png_file_write(&picture, path, &error));
		bitmap_finish(&picture);
	}
}

static char *any_ini(struct random *random)
{
	static const char *const lines[] = {
		"type = sort",      "type = find",  "type = nonsense", "role = overlay",
		"colour = #ff0000", "bins = fox",   "title[fr] = a",   "photo = ",
		"map = ",           "poster = ../", "type = page",     "type = gallery",
		"at = 1, 2",        "menu = old",   "match = fox",     "answer1 = ",
	};
	GString *text = g_string_new(NULL);

	for (int count = random_below(random, 20); count > 0; count--) {
		const char *line = lines[random_below(random, COUNT_OF(lines))];

		g_string_append_printf(text, "[%s", any_stem(random));
		g_string_append_printf(text, "/%s]\n%s",
				       random_below(random, 2) ? any_stem(random) : "", line);
		if (strchr(" /", line[strlen(line) - 1]))
			g_string_append_printf(text, "%s.png", any_stem(random));
		g_string_append_c(text, '\n');
	}
	return g_string_free(text, FALSE);
}

static void assert_sound(const struct exhibit *exhibit, const struct activity *activity)
{
	g_autofree char *top = realpath(exhibit->folder, NULL);

	assert_ptr_equal(exhibit_find(exhibit, activity->name), activity);
	assert_true(activity->piece_count > 0 || activity->kind->needs_no_pictures);
	for (int i = 0; i < activity->object_count; i++)
		assert_true(activity->objects[i].picture ||
			    activity_find(activity, activity->objects[i].name) ==
				    &activity->objects[i]);
	for (int i = 0; i < activity->piece_count; i++) {
		const struct piece *piece = &activity->pieces[i];
		struct size size = activity->loose ? piece->frames->info.size : activity->canvas;

		assert_ptr_equal(piece->object, &activity->objects[piece->object->index]);
		assert_true(size.width > 0 && (activity->loose || !piece->group));
		for (int frame = 0; frame < piece->frame_count; frame++) {
			g_autofree char *file = realpath(piece->frames[frame].path, NULL);

			assert_true(size_equal(piece->frames[frame].info.size, size));
			assert_true(g_str_has_prefix(file, top));
		}
	}
}

static struct exhibit *open_with(const char *folder, char *text)
{
	g_autofree char *path = g_build_filename(folder, INI_NAME, NULL);
	struct error error;

	assert_true(g_file_set_contents_full(path, text, -1, 0, 0600, NULL));
	g_free(text);

	struct exhibit *exhibit = exhibit_open(folder, kiosk_schema(), &error);

	g_unlink(path);
	assert_non_null(exhibit);
	assert_true(exhibit->activity_count || exhibit->problem_count);
	for (int i = 0; i < exhibit->activity_count; i++)
		assert_sound(exhibit, &exhibit->activities[i]);
	return exhibit;
}

TEST(any_folder_opens_soundly_and_accepts_its_own_starter)
{
	int activities = 0;

	for (uint64_t seed = 0; seed < 300; seed++) {
		struct random random = {seed};
		char *folder = scratch_create();

		grow(folder, 0, &random);

		struct exhibit *bare = open_with(folder, g_strdup(""));
		struct exhibit *started = open_with(folder, starter_text(bare, NULL));

		if (started->problem_count != bare->problem_count ||
		    started->activity_count != bare->activity_count)
			fail_msg("seed %d: the starter changed %s", (int)seed, folder);
		activities += bare->activity_count;
		exhibit_close(bare);
		exhibit_close(started);
		exhibit_close(open_with(folder, any_ini(&random)));
		scratch_destroy(folder);
	}
	assert_true(activities > 200);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(any_folder_opens_soundly_and_accepts_its_own_starter),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
