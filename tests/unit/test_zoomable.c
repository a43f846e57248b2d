/* Which pictures get their pyramids ahead. Only headers are read, so the files hold no pixels. */
#include "activities/preparation.h"
#include "kiosk/kiosk.h"
#include "support/scratch.h"
#include "support/test.h"

#include <png.h>
#include <unistd.h>

static void put(const char *path, int megapixels)
{
	g_autofree char *folder = g_path_get_dirname(path);

	assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);

	FILE *file = fopen(path, "wbe");
	png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
	png_infop info = png_create_info_struct(png);

	png_init_io(png, file);
	png_set_IHDR(png, info, 5000, 200 * (png_uint_32)megapixels, 8, PNG_COLOR_TYPE_RGB,
		     PNG_INTERLACE_NONE, 0, 0);
	png_write_info(png, info);
	png_write_chunk(png, (png_const_bytep) "IDAT", NULL, 0);
	png_destroy_write_struct(&png, &info);
	assert_int_equal(fclose(file), 0);
}

/* Each step is its picture's name, and then "-" for a thumbnail, "+" for a pyramid to zoom into, or
 * "!" for one to show it by. */
static char *list_steps(void)
{
	struct exhibit *exhibit = exhibit_open(".", kiosk_schema(), &(struct error){0});
	GArray *steps = preparation_steps(exhibit);
	GString *list = g_string_new(NULL);

	assert_int_equal(exhibit->problem_count, 0);
	for (guint i = 0; i < steps->len; i++) {
		const struct preparation_step *step =
			&g_array_index(steps, struct preparation_step, i);

		g_string_append_printf(list, "%s%c", step->asset->name,
				       step->thumbnail_size ? '-'
							    : "?+!"[step->asset->pyramid_need]);
	}
	g_array_unref(steps);
	exhibit_close(exhibit);
	return g_string_free(list, false);
}

static void assert_steps(const char *expected)
{
	g_autofree char *list = list_steps();

	assert_string_equal(list, expected);
}

static int start(void **state)
{
	*state = scratch_create();
	return chdir(*state);
}

static int finish(void **state)
{
	scratch_destroy(*state);
	return 0;
}

TEST(huge_pictures_come_first_and_then_thumbnails_and_then_the_largest)
{
	put("album.gallery/a.png", 4);
	put("album.gallery/b.png", 5);
	put("album.gallery/c.png", 65);
	put("album.gallery/d.png", 64);
	put("puzzle.png", 200);
	assert_steps("c!a-b-c-d-d+b+");
}

TEST(a_photo_that_two_sections_name_is_prepared_once)
{
	put("_photos/p.png", 20);
	assert_true(g_file_set_contents(INI_NAME,
					"[one]\ntype = page\ntext = a\nphoto = _photos/p.png\n"
					"[two]\ntype = page\ntext = b\nphoto = _photos/p.png\n",
					-1, NULL));
	assert_steps("p+");
}

TEST(the_pictures_of_a_then_and_now_are_prepared)
{
	put("quay.compare/a.png", 6);
	put("quay.compare/b.png", 70);
	assert_steps("b!a+");
}

TEST(a_large_gallery_gets_only_so_many_pyramids_but_always_those_of_the_hugest)
{
	int count = 0;

	for (int i = 0; i < 100; i++) {
		g_autofree char *path = g_strdup_printf("album.gallery/p%d.png", i);

		put(path, 50);
	}

	g_autofree char *list = list_steps();

	for (const char *at = list; *at; at++)
		count += *at == '+';
	assert_int_equal(count, 40);
	put("maps.gallery/x.png", 1000);
	put("maps.gallery/y.png", 999);
	put("maps.gallery/z.png", 998);

	g_autofree char *with_maps = list_steps();

	assert_true(g_str_has_prefix(with_maps, "x!y!z!p0-"));
	assert_null(strchr(with_maps, '+'));
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(huge_pictures_come_first_and_then_thumbnails_and_then_the_largest),
		CASE(a_photo_that_two_sections_name_is_prepared_once),
		CASE(the_pictures_of_a_then_and_now_are_prepared),
		CASE(a_large_gallery_gets_only_so_many_pyramids_but_always_those_of_the_hugest),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
