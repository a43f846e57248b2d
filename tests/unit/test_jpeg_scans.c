#include "base/memory.h"
#include "base/random.h"
#include "media/picture.h"
#include "support/test.h"

#include <glib.h>
#include <stdio.h>

#include <jpeglib.h>

struct coding {
	const jpeg_scan_info *scans; /* NULL for the usual ones */
	int scan_count;
	bool is_progressive, is_arithmetic;
	unsigned restart_interval;
};

static const jpeg_scan_info planes[] = {
	{1, {2}, 0, 63, 0, 0}, {1, {0}, 0, 63, 0, 0}, {1, {1}, 0, 63, 0, 0}};

static const jpeg_scan_info late_luma[] = {
	{1, {2}, 0, 0, 0, 1},  {1, {1}, 0, 0, 0, 0}, {1, {1}, 1, 63, 0, 0}, {1, {0}, 0, 0, 0, 0},
	{1, {0}, 9, 63, 0, 2}, {1, {0}, 1, 8, 0, 2}, {1, {2}, 1, 63, 0, 0}, {1, {0}, 1, 63, 2, 1},
	{1, {2}, 0, 0, 1, 0},  {1, {0}, 1, 63, 1, 0}};

static const struct coding codings[] = {
	{.is_progressive = true},
	{.is_progressive = true, .restart_interval = 3},
	{.is_progressive = true, .is_arithmetic = true},
	{.scans = planes, .scan_count = COUNT_OF(planes)},
	{.scans = late_luma, .scan_count = COUNT_OF(late_luma)},
};

/* The number chooses the size, the sampling and the pixels. */
static GBytes *encode(int number, struct coding coding)
{
	enum { MOST_SIDE = 150 };
	struct random random = {(uint64_t)number};
	struct jpeg_error_mgr errors;
	struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
	uint8_t row[3 * MOST_SIDE], *bytes = NULL;
	unsigned long length = 0;

	jpeg_create_compress(&jpeg);
	jpeg_mem_dest(&jpeg, &bytes, &length);
	jpeg.image_width = (JDIMENSION)random_between(&random, 1, MOST_SIDE);
	jpeg.image_height = (JDIMENSION)random_between(&random, 1, MOST_SIDE);
	jpeg.input_components = 3;
	jpeg.in_color_space = JCS_RGB;
	jpeg_set_defaults(&jpeg);
	jpeg.comp_info[0].h_samp_factor = 1 + number % 2;
	jpeg.comp_info[0].v_samp_factor = 1 + number / 2 % 4;
	jpeg.arith_code = coding.is_arithmetic;
	jpeg.restart_interval = coding.restart_interval;
	jpeg.scan_info = coding.scans;
	jpeg.num_scans = coding.scan_count;
	if (coding.is_progressive)
		jpeg_simple_progression(&jpeg);
	jpeg_start_compress(&jpeg, TRUE);
	while (jpeg.next_scanline < jpeg.image_height) {
		for (int i = 0; i < COUNT_OF(row); i++)
			row[i] = (uint8_t)random_next(&random);
		jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
	}
	jpeg_finish_compress(&jpeg);
	jpeg_destroy_compress(&jpeg);
	return g_bytes_new_with_free_func(bytes, length, free, bytes);
}

static bool load(const void *bytes, size_t length, struct picture *picture, struct error *error)
{
	const struct picture_source source = {.bytes = bytes, .length = length};
	struct picture_info info;

	*picture = (struct picture){0};
	return picture_probe(&source, &info, error) &&
	       picture_load(&source, &(struct picture_request){.size = info.size}, picture, error);
}

static struct bitmap pixels_of(int number, struct coding coding)
{
	g_autoptr(GBytes) file = encode(number, coding);
	struct picture picture;
	struct error error = {0};

	load(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &picture, &error);
	assert_string_equal(error.message, "");
	return picture.bitmap;
}

TEST(any_scans_give_the_pixels_that_one_scan_does)
{
	for (int number = 0; number < 24; number++) {
		struct bitmap expected = pixels_of(number, (struct coding){0});

		for (int i = 0; i < COUNT_OF(codings); i++) {
			struct bitmap bitmap = pixels_of(number, codings[i]);

			assert_memory_equal(bitmap.pixels, expected.pixels,
					    bitmap_bytes(expected.size));
			bitmap_finish(&bitmap);
		}
		bitmap_finish(&expected);
	}
}

TEST(a_file_that_is_cut_within_a_scan_or_between_two_is_refused)
{
	for (int i = 0; i < COUNT_OF(codings); i++) {
		g_autoptr(GBytes) file = encode(3, codings[i]);
		const uint8_t *bytes = g_bytes_get_data(file, NULL);
		struct picture picture;
		struct error error;

		for (size_t end = 3; end < g_bytes_get_size(file) - 8; end++) {
			if (end % 211 && memcmp(bytes + end, "\xff\xda", 2) != 0)
				continue;
			assert_false(load(bytes, end, &picture, &error));
			assert_non_null(strstr(error.message, "cut short"));
		}
	}
}

TEST(damage_anywhere_gives_a_picture_or_a_remedy)
{
	struct random random = {1};

	for (int number = 0; number < 300; number++) {
		size_t length;
		g_autofree uint8_t *bytes = g_bytes_unref_to_data(
			encode(number, codings[number % COUNT_OF(codings)]), &length);
		int at = random_between(&random, 180, (int)length - 8);
		uint8_t *marker = memchr(bytes + at, 0xff, length - 8 - (size_t)at);
		struct picture picture;
		struct error error;

		(marker ? marker : bytes + at)[random_below(&random, 8)] =
			(uint8_t)random_next(&random);
		assert_true(load(bytes, length, &picture, &error) ||
			    strstr(error.message, "export"));
		bitmap_finish(&picture.bitmap);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(any_scans_give_the_pixels_that_one_scan_does),
		cmocka_unit_test(a_file_that_is_cut_within_a_scan_or_between_two_is_refused),
		cmocka_unit_test(damage_anywhere_gives_a_picture_or_a_remedy),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
