/* The reference is libpng reading the whole picture, with its own conversions. */
#include "base/memory.h"
#include "base/random.h"
#include "media/inflate.h"
#include "media/picture.h"
#include "support/png_file.h"
#include "support/test.h"

#include <glib.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static struct bitmap read_with_libpng(struct picture_source source)
{
	FILE *file = source.path ? fopen(source.path, "re")
				 : fmemopen((void *)source.bytes, source.length, "r");
	png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
	png_infop info = png_create_info_struct(png);

	png_init_io(png, file);
	png_set_crc_action(png, PNG_CRC_DEFAULT, PNG_CRC_QUIET_USE);
	png_set_filler(png, 0xffff, PNG_FILLER_AFTER);
	png_read_png(png, info,
		     PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SCALE_16 | PNG_TRANSFORM_GRAY_TO_RGB |
			     PNG_TRANSFORM_BGR,
		     NULL);

	struct bitmap bitmap = bitmap_create((struct size){(int)png_get_image_width(png, info),
							   (int)png_get_image_height(png, info)});

	for (int y = 0; y < bitmap.size.height; y++) {
		uint32_t *row = bitmap_row(&bitmap, y);

		memcpy(row, png_get_rows(png, info)[y], 4 * (size_t)bitmap.size.width);
		for (int x = 0; x < bitmap.size.width; x++)
			row[x] = pixel_scale(row[x] | 0xff000000, pixel_alpha(row[x]));
	}
	png_destroy_read_struct(&png, &info, NULL);
	fclose(file);
	return bitmap;
}

static struct picture load(struct picture_source source, struct size size, bool trim)
{
	struct picture picture;
	struct error error;

	if (!picture_load(&source, &(struct picture_request){size, trim}, &picture, &error))
		fail_msg("%s", error.message);
	return picture;
}

static void assert_same_and_finish(struct bitmap *got, struct bitmap *wanted)
{
	assert_true(size_equal(got->size, wanted->size));
	assert_memory_equal(got->pixels, wanted->pixels, 4 * rect_area(rect_of(got->size)));
	bitmap_finish(got);
	bitmap_finish(wanted);
}

static void assert_like_libpng(struct picture_source source)
{
	struct bitmap wanted = read_with_libpng(source);
	struct picture got = load(source, wanted.size, false);
	struct picture_info info;

	assert_true(picture_probe(&source, &info, &(struct error){0}));
	for (int i = 0; !info.has_alpha && i < rect_area(rect_of(wanted.size)); i++)
		assert_int_equal(pixel_alpha(wanted.pixels[i]), 255);

	assert_same_and_finish(&got.bitmap, &wanted);
}

static void add_transparency(png_structp png, png_infop info, struct random *random, int ground)
{
	int depth = png_get_bit_depth(png, info);
	int type = png_get_color_type(png, info);
	png_color colours[256];
	uint8_t alphas[256];
	uint16_t level = (uint16_t)(ground * 257 & ((1 << depth) - 1));

	for (int i = 0; i < 256; i++) {
		colours[i] = (png_color){(uint8_t)random_next(random), (uint8_t)i, (uint8_t)~i};
		alphas[i] = i == level ? 0 : (uint8_t)random_next(random);
	}
	if (type == PNG_COLOR_TYPE_PALETTE)
		png_set_PLTE(png, info, colours, 1 << depth);
	if (!(type & PNG_COLOR_MASK_ALPHA) && random_below(random, 3))
		png_set_tRNS(png, info, alphas, type == PNG_COLOR_TYPE_PALETTE ? 1 << depth : 0,
			     &(png_color_16){0, level, level, level, level});
}

/* A plain ground with a few patches of noise or of another flat value, as a layer has. */
static uint8_t *paint_bytes(struct random *random, struct size size, int ground)
{
	uint8_t *bytes = memory_create((size_t)size.width, (size_t)size.height);

	memset(bytes, ground, (size_t)rect_area(rect_of(size)));
	for (int patches = random_below(random, 4); patches > 0; patches--) {
		struct point at = {random_below(random, size.width),
				   random_below(random, size.height)};
		int x1 = random_between(random, at.x, size.width);
		int y1 = random_between(random, at.y, size.height);
		int flat = random_between(random, -255, 255);

		for (int y = at.y; y < y1; y++)
			for (int x = at.x; x < x1; x++)
				bytes[y * size.width + x] =
					(uint8_t)(flat < 0 ? random_below(random, 256) : flat);
	}
	return bytes;
}

static void write_any_png(FILE *file, struct random *random, struct size size)
{
	static const int kinds[][2] = {{0, 1}, {0, 2},  {0, 4},  {0, 8}, {0, 16},
				       {2, 8}, {2, 16}, {3, 1},  {3, 2}, {3, 4},
				       {3, 8}, {4, 8},  {4, 16}, {6, 8}, {6, 16}};
	const int *kind = kinds[random_below(random, COUNT_OF(kinds))];
	int ground = random_below(random, 3) ? 0 : random_below(random, 2) ? 255 : 0x55;
	png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
	png_infop info = png_create_info_struct(png);

	png_init_io(png, file);
	png_set_IHDR(png, info, (uint32_t)size.width, (uint32_t)size.height, kind[1], kind[0],
		     !random_below(random, 3), 0, 0);
	add_transparency(png, info, random, ground);
	png_set_filter(png, 0, random_below(random, 2) ? PNG_ALL_FILTERS : random_below(random, 5));
	png_set_compression_buffer_size(png, 8U << random_below(random, 10));
	png_write_info(png, info);

	int pitch = (int)png_get_rowbytes(png, info);
	uint8_t *bytes = paint_bytes(random, (struct size){pitch, size.height}, ground);

	for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
		for (ptrdiff_t y = 0; y < size.height; y++)
			png_write_row(png, bytes + y * pitch);
	png_write_end(png, NULL);
	png_destroy_write_struct(&png, &info);
	free(bytes);
}

static struct size any_size(struct random *random)
{
	return (struct size){random_between(random, 1, 2 << random_below(random, 9)),
			     random_between(random, 1, 2 << random_below(random, 6))};
}

static struct picture_source png_of_size(struct random *random, struct size size)
{
	char *bytes;
	size_t length;
	FILE *file = open_memstream(&bytes, &length);

	write_any_png(file, random, size);
	fclose(file);
	return (struct picture_source){.bytes = bytes, .length = length};
}

static struct picture_source any_png(struct random *random)
{
	return png_of_size(random, any_size(random));
}

TEST(every_kind_of_png_is_read_as_libpng_reads_it)
{
	for (uint64_t seed = 0; seed < 1200; seed++) {
		struct picture_source source = any_png(&(struct random){seed});

		assert_like_libpng(source);
		free((void *)source.bytes);
	}
}

/* Only pictures as large as this are unpacked whole. */
TEST(a_large_png_is_read_alike_and_refused_if_damaged)
{
	struct size size = {1100, 700};
	struct picture picture;
	struct error error;

	inflate_hold_buffers();
	for (uint64_t seed = 0; seed < 12; seed++) {
		struct picture_source source = png_of_size(&(struct random){seed}, size);
		const struct picture_request request = {.size = size};

		assert_like_libpng(source);
		source.length -= 40;
		assert_false(picture_load(&source, &request, &picture, &error));
		source.length += 40;
		((uint8_t *)source.bytes)[source.length - 40] ^= 1;
		assert_false(picture_load(&source, &request, &picture, &error));
		free((void *)source.bytes);
	}
	inflate_release_buffers();
}

/* picture_scale is given whole rows, so this also shows that skipping blank spans changes nothing.
 */
TEST(a_trimmed_layer_is_the_painted_part_of_the_whole)
{
	for (uint64_t seed = 0; seed < 500; seed++) {
		struct random random = {seed};
		struct picture_source source = any_png(&random);
		struct picture_info info;

		assert_true(picture_probe(&source, &info, &(struct error){0}));
		if (info.has_alpha) {
			struct size size = seed % 4 ? any_size(&random) : info.size;
			struct bitmap whole = read_with_libpng(source);
			struct bitmap scaled = picture_scale(&whole, size);
			struct rect area = bitmap_painted_area(&scaled, 0);
			struct bitmap wanted = bitmap_crop(&scaled, area);
			struct picture got = load(source, size, true);

			assert_true(point_equal(got.offset, rect_origin(area)));
			assert_same_and_finish(&got.bitmap, &wanted);
			bitmap_finish(&whole);
			bitmap_finish(&scaled);
		}
		free((void *)source.bytes);
	}
}

/* The reference gives samples as stored, so the chunks that would change their colours are hidden.
 */
static void assert_samples_like_libpng(const char *path)
{
	g_autofree char *bytes = NULL;
	gsize length;

	assert_true(g_file_get_contents(path, &bytes, &length, NULL));
	for (const char *const *name = (const char *const[]){"gAMA", "cHRM", NULL}; *name; name++) {
		char *chunk = memmem(bytes, length, *name, 4);

		if (chunk)
			chunk[1] = 'x';
	}
	assert_like_libpng((struct picture_source){.bytes = bytes, .length = length});
}

TEST(pngsuite_is_read_as_libpng_reads_it)
{
	static const char path[] = "../shared/data/pngsuite";
	g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
	int count = 0;

	if (!folder)
		skip();
	for (const char *name; (name = g_dir_read_name(folder));) {
		g_autofree char *file = g_build_filename(path, name, NULL);

		if (picture_has_extension(name)) {
			assert_samples_like_libpng(file);
			count++;
		}
	}
	assert_int_equal(count, 161);
}

TEST(a_saved_bitmap_comes_back_the_same)
{
	for (uint64_t seed = 0; seed < 30; seed++) {
		struct random random = {seed};
		struct bitmap bitmap = bitmap_create(any_size(&random));
		g_autofree char *path = NULL;

		for (int i = 0; i < rect_area(rect_of(bitmap.size)); i++)
			bitmap.pixels[i] = 0xff000000 | (uint32_t)random_next(&random);
		close(g_file_open_tmp(NULL, &path, NULL));
		assert_true(png_file_write(&bitmap, path, &(struct error){0}));

		struct bitmap got = read_with_libpng((struct picture_source){.path = path});

		assert_same_and_finish(&got, &bitmap);
		unlink(path);
	}
}

TEST(a_failed_save_says_why)
{
	struct bitmap bitmap = bitmap_create((struct size){2, 2});
	struct error error;

	assert_false(png_file_write(&bitmap, "/dev/full", &error));
	assert_non_null(strstr(error.message, "No space left"));
	assert_false(png_file_write(&bitmap, "no such folder/a.png", &error));
	assert_non_null(strstr(error.message, "No such file"));
	bitmap_finish(&bitmap);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_kind_of_png_is_read_as_libpng_reads_it),
		cmocka_unit_test(a_large_png_is_read_alike_and_refused_if_damaged),
		cmocka_unit_test(a_trimmed_layer_is_the_painted_part_of_the_whole),
		cmocka_unit_test(pngsuite_is_read_as_libpng_reads_it),
		cmocka_unit_test(a_saved_bitmap_comes_back_the_same),
		cmocka_unit_test(a_failed_save_says_why),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
