#include "base/jobs.h"
#include "base/memory.h"
#include "base/random.h"
#include "exhibit/asset.h"
#include "exhibit/stack.h"
#include "media/pyramid.h"
#include "support/scratch.h"
#include "support/test.h"

#include <fcntl.h>
#include <glib.h>
#include <glob.h>
#include <png.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static const struct picture_source source = {.path = "a.png"}, other = {.path = "b.png"};

/* Takes over the bitmap, and saves its pixels as they are, so its alpha is straight. */
static void save_as(const char *path, struct bitmap bitmap, int orientation)
{
	uint8_t exif[26] = {'M', 'M',  0, 42, 0, 0, 0, 8, 0, 1,
			    1,   0x12, 0, 3,  0, 0, 0, 1, 0, (uint8_t)orientation};
	FILE *file = fopen(path, "wbe");
	png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
	png_infop info = png_create_info_struct(png);

	png_init_io(png, file);
	png_set_compression_level(png, 0);
	png_set_filter(png, 0, PNG_FILTER_NONE);
	png_set_IHDR(png, info, (png_uint_32)bitmap.size.width, (png_uint_32)bitmap.size.height, 8,
		     PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, 0, 0);
	png_set_eXIf_1(png, info, sizeof exif, exif);
	png_write_info(png, info);
	png_set_bgr(png);
	for (int y = 0; y < bitmap.size.height; y++)
		png_write_row(png, (const uint8_t *)bitmap_row(&bitmap, y));
	png_write_end(png, NULL);
	png_destroy_write_struct(&png, &info);
	assert_int_equal(fclose(file), 0);
	bitmap_finish(&bitmap);
}

static void save(struct bitmap bitmap)
{
	save_as(source.path, bitmap, 1);
}

static struct bitmap noise(struct size size, uint64_t seed, uint32_t alpha)
{
	struct bitmap bitmap = bitmap_create(size);
	struct random random = {seed};

	for (int i = 0; i < size.width * size.height; i++)
		bitmap.pixels[i] = alpha << 24 | ((uint32_t)random_next(&random) & 0xffffff);
	return bitmap;
}

static void count_report(void *count, double done)
{
	assert_true(done >= 0 && done <= 1);
	g_atomic_int_inc((int *)count);
}

static struct pyramid *open_source(const struct picture_source *picture, bool must_make)
{
	int reports = 0;
	struct error error = {0};
	struct pyramid *pyramid = pyramid_open(
		picture, &(struct pyramid_watcher){.progress = count_report, .data = &reports},
		&error);

	assert_string_equal(error.message, "");
	assert_int_equal(reports > 0, must_make);
	return pyramid;
}

static struct bitmap load_whole(struct size size)
{
	struct picture picture;

	assert_true(picture_load(&source, &(struct picture_request){.size = size}, &picture,
				 &(struct error){0}));
	return picture.bitmap;
}

static int difference(uint32_t a, uint32_t b)
{
	int most = 0;

	for (int shift = 0; a != b && shift < 32; shift += 8)
		most = int_max(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
	return most;
}

static int worst_in_tile(const struct pyramid *pyramid, int level, struct point at,
			 const struct bitmap *expected)
{
	struct picture tile;
	int worst = 0;

	assert_true(pyramid_read_tile(pyramid, level, at, &tile, &(struct error){0}));
	assert_true(rect_equal(rect_at(tile.offset, tile.bitmap.size),
			       pyramid_tile_area(pyramid_size(pyramid), level, at)));
	for (int y = 0; y < tile.bitmap.size.height; y++) {
		const uint32_t *row = bitmap_row(expected, tile.offset.y + y) + tile.offset.x;

		for (int x = 0; x < tile.bitmap.size.width; x++)
			worst = int_max(worst, difference(bitmap_row(&tile.bitmap, y)[x], row[x]));
	}
	bitmap_finish(&tile.bitmap);
	return worst;
}

static int worst_in_level(const struct pyramid *pyramid, int level, const struct bitmap *expected)
{
	int worst = 0;

	assert_true(size_equal(pyramid_level_size(pyramid_size(pyramid), level), expected->size));
	for (int y = 0; y * PYRAMID_TILE_SIDE < expected->size.height; y++)
		for (int x = 0; x * PYRAMID_TILE_SIDE < expected->size.width; x++)
			worst = int_max(worst, worst_in_tile(pyramid, level, (struct point){x, y},
							     expected));
	return worst;
}

/* Takes over the pyramid, and gives the worst difference between level 0 and the file. */
static int worst_against_file(struct pyramid *pyramid)
{
	struct bitmap whole = load_whole(pyramid_size(pyramid));
	int worst = worst_in_level(pyramid, 0, &whole);

	bitmap_finish(&whole);
	pyramid_release(pyramid);
	return worst;
}

static void halve(struct bitmap *bitmap)
{
	struct bitmap half = bitmap_create(pyramid_level_size(bitmap->size, 1));

	for (int i = 0; i < 4 * half.size.width * half.size.height; i++) {
		int sum = 2;

		for (int corner = 0; corner < 4; corner++) {
			struct point at = {i / 4 % half.size.width * 2 + corner % 2,
					   i / 4 / half.size.width * 2 + corner / 2};

			at = point_clamp(at, bitmap->size);
			sum += ((const uint8_t *)(bitmap_row(bitmap, at.y) + at.x))[i % 4];
		}
		((uint8_t *)half.pixels)[i] = (uint8_t)(sum / 4);
	}
	bitmap_finish(bitmap);
	*bitmap = half;
}

static int count_files(const char *pattern)
{
	glob_t found = {0};

	glob(pattern, 0, NULL, &found);

	int count = (int)found.gl_pathc;

	globfree(&found);
	return count;
}

static char *only_file(void)
{
	glob_t found = {0};

	glob("cache/*", 0, NULL, &found);
	assert_int_equal(found.gl_pathc, 1);

	char *path = g_strdup(found.gl_pathv[0]);

	globfree(&found);
	return path;
}

static int start(void **state)
{
	*state = scratch_create();
	picture_use_cache("cache");
	return chdir(*state);
}

static int finish(void **state)
{
	scratch_destroy(*state);
	return 0;
}

TEST(every_level_is_upright_and_in_place_in_every_orientation)
{
	static const struct size sizes[] = {{1, 1}, {257, 3}, {2, 513}, {531, 323}, {33001, 35}};

	for (int i = 0; i < 8 * (COUNT_OF(sizes) - 1) + 1; i++) {
		save_as(source.path, noise(sizes[i / 8], (uint64_t)i, 200), 8 - i % 8);

		struct pyramid *pyramid = open_source(&source, true);
		struct bitmap expected = load_whole(pyramid_size(pyramid));

		for (int level = 0; level < pyramid_level_count(pyramid_size(pyramid)) + 2;
		     level++) {
			assert_in_range(worst_in_level(pyramid, level, &expected), 0, level);
			halve(&expected);
		}
		bitmap_finish(&expected);
		pyramid_release(pyramid);
	}
}

TEST(lines_and_patterns_of_one_pixel_are_kept_exactly)
{
	struct bitmap chart = bitmap_create((struct size){600, 300});

	for (int y = 0; y < 300; y++)
		for (int x = 0; x < 600; x++)
			bitmap_row(&chart, y)[x] =
				x < 300 ? ((x + y) % 2 ? 0xffff0000 : 0xff0000ff)
					: ((x + 2 * y) % 23 ? 0xffffffff : 0xff00a000);
	save(chart);
	assert_int_equal(worst_against_file(open_source(&source, true)), 0);
}

TEST(the_finest_colour_detail_of_a_photograph_stays_close)
{
	save(noise((struct size){300, 200}, 1, 255));
	assert_in_range(worst_against_file(open_source(&source, true)), 1, 18);
}

TEST(blank_tiles_are_known_and_take_no_room)
{
	struct bitmap layer = bitmap_create((struct size){1500, 1100});
	struct stat status;

	bitmap_fill(&layer, (struct rect){700, 600, 768, 640}, 0xff102030);
	save(layer);

	struct pyramid *pyramid = open_source(&source, true);
	g_autofree char *path = only_file();

	for (int y = 0; y < 5; y++)
		for (int x = 0; x < 6; x++)
			assert_int_equal(pyramid_tile_is_blank(pyramid, 0, (struct point){x, y}),
					 y != 2 || (x != 2 && x != 3));
	assert_false(pyramid_tile_is_blank(pyramid, 3, (struct point){0, 0}));
	assert_true(stat(path, &status) == 0 && status.st_size < 4000);
	assert_int_equal(worst_against_file(pyramid), 0);
}

TEST(an_area_may_pass_the_edges)
{
	struct rect area = {-5, 100, 420, 310};
	struct bitmap part, expected = bitmap_create(rect_size(area));

	save(noise((struct size){400, 300}, 1, 200));

	struct pyramid *pyramid = open_source(&source, true);
	struct bitmap whole = load_whole((struct size){400, 300});

	bitmap_draw(&expected, &whole, (struct point){5, -100}, 255);
	assert_true(pyramid_read_area(pyramid, 0, area, &part, &(struct error){0}));
	assert_memory_equal(part.pixels, expected.pixels, bitmap_bytes(expected.size));
	bitmap_finish(&part);
	bitmap_finish(&whole);
	bitmap_finish(&expected);
	pyramid_release(pyramid);
}

TEST(areas_of_a_photograph_agree_wherever_they_start)
{
	struct random random = {1};
	struct bitmap whole;
	struct error error;

	save_as(source.path, noise((struct size){300, 1100}, 1, 255), 8);

	struct pyramid *pyramid = open_source(&source, true);

	assert_true(pyramid_read_area(pyramid, 0, (struct rect){0, 0, 1100, 300}, &whole, &error));
	for (int i = 0; i < 20; i++) {
		struct point at = {random_between(&random, 254, 257),
				   random_between(&random, 254, 257)};
		struct rect area = rect_at(at, (struct size){1 + i, 1 + i % 4});
		struct bitmap part, expected = bitmap_crop(&whole, area);

		assert_true(pyramid_read_area(pyramid, 0, area, &part, &error));
		assert_memory_equal(part.pixels, expected.pixels, bitmap_bytes(expected.size));
		bitmap_finish(&part);
		bitmap_finish(&expected);
	}
	bitmap_finish(&whole);
	pyramid_release(pyramid);
}

TEST(it_is_made_once_and_again_when_the_picture_changes)
{
	save(noise((struct size){300, 200}, 1, 200));
	pyramid_release(open_source(&source, true));
	assert_int_equal(worst_against_file(open_source(&source, false)), 0);
	save(noise((struct size){300, 200}, 2, 200));
	assert_int_equal(worst_against_file(open_source(&source, true)), 0);
}

TEST(a_torn_or_damaged_file_is_never_shown)
{
	struct random random = {1};

	save(noise((struct size){250, 70}, 1, 200));
	pyramid_release(open_source(&source, true));

	g_autofree char *path = only_file();

	for (int i = 0; i < 60; i++) {
		int file = open(path, O_RDWR | O_CLOEXEC);
		int length = (int)lseek(file, 0, SEEK_END);
		int at = i < 52 ? length - 1 - i : random_below(&random, length);
		uint8_t byte = 0;

		assert_int_equal(pread(file, &byte, 1, at), 1);
		byte ^= 0x41;
		assert_true(i % 5 ? pwrite(file, &byte, 1, at) == 1 : ftruncate(file, at) == 0);
		close(file);
		assert_int_equal(
			worst_against_file(pyramid_open(&source, NULL, &(struct error){0})), 0);
	}
	pyramid_release(open_source(&source, false));
}

TEST(with_no_usable_cache_it_is_made_once_and_leaves_no_file)
{
	const char *caches[] = {NULL, "a.png/cache"};

	g_setenv("TMPDIR", ".", true);
	for (int i = 0; i < COUNT_OF(caches); i++) {
		picture_use_cache(caches[i]);
		save(noise((struct size){300, 200}, (uint64_t)i, 200));
		pyramid_release(open_source(&source, true));
		assert_int_equal(worst_against_file(open_source(&source, false)), 0);
		assert_int_equal(count_files("*"), 1);
	}
	g_unsetenv("TMPDIR");
}

TEST(a_full_disk_is_named_and_nothing_is_left_on_it)
{
	struct rlimit before;
	struct error error;

	save(noise((struct size){600, 600}, 1, 200));
	signal(SIGXFSZ, SIG_IGN);
	getrlimit(RLIMIT_FSIZE, &before);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 100000, .rlim_max = before.rlim_max});

	struct pyramid *pyramid = pyramid_open(&source, NULL, &error);

	setrlimit(RLIMIT_FSIZE, &before);
	assert_null(pyramid);
	assert_non_null(strstr(error.message, "the disk is too full"));
	assert_int_equal(count_files("cache/*"), 0);
	pyramid_release(open_source(&source, true));
}

static int64_t disk_bytes = INT64_C(1) << 40;

/* Stands in for the C library's: a disk of `disk_bytes` that holds only this file. */
int fstatvfs(int descriptor, struct statvfs *disk) /* NOLINT(readability-inconsistent-*) */
{
	struct stat status = {0};
	int result = fstat(descriptor, &status);

	*disk = (struct statvfs){.f_frsize = 1,
				 .f_bavail = (fsblkcnt_t)(disk_bytes - status.st_size)};
	return result;
}

TEST(a_pyramid_that_outgrew_the_disk_is_not_begun_again_until_there_is_more_room)
{
	int64_t before = disk_bytes;

	save(noise((struct size){1200, 1200}, 1, 200));
	disk_bytes = 22 << 20;
	for (int attempt = 0; attempt < 2; attempt++) {
		int reports = 0;
		struct pyramid_watcher watcher = {.progress = count_report, .data = &reports};
		struct error error;

		assert_null(pyramid_open(&source, &watcher, &error));
		assert_non_null(strstr(error.message, "the disk is too full"));
		assert_int_equal(reports > 0, attempt == 0);
		assert_int_equal(count_files("cache/*"), 0);
	}
	disk_bytes = before;
	pyramid_release(open_source(&source, true));
}

TEST(a_picture_that_is_cut_short_leaves_no_pyramid)
{
	struct error error;

	save(noise((struct size){600, 600}, 1, 255));
	assert_int_equal(truncate(source.path, 1200000), 0);
	assert_null(pyramid_open(&source, NULL, &error));
	assert_non_null(strstr(error.message, "cut short"));
	assert_int_equal(count_files("cache/*"), 0);
}

static void *open_on_thread(void *data G_GNUC_UNUSED)
{
	return pyramid_open(&source, NULL, &(struct error){0});
}

TEST(threads_that_ask_at_once_share_one)
{
	pthread_t threads[4];
	void *opened[4];

	save(noise((struct size){600, 400}, 1, 200));
	for (int i = 0; i < COUNT_OF(threads); i++)
		assert_true(jobs_start_thread(&threads[i], open_on_thread, NULL));
	for (int i = 0; i < COUNT_OF(threads); i++)
		pthread_join(threads[i], &opened[i]);
	assert_int_equal(count_files("cache/*"), 1);
	for (int i = 0; i < COUNT_OF(threads); i++)
		assert_int_equal(worst_against_file(opened[i]), 0);
}

struct cancelled_making {
	struct job *_Atomic job;
	struct pyramid *pyramid;
};

static void cancel_half_way(void *data, double done)
{
	struct cancelled_making *making = data;

	while (!making->job)
		g_thread_yield();
	if (done > 0.5)
		job_cancel(making->job);
}

static void make_and_cancel(void *data)
{
	((struct cancelled_making *)data)->pyramid = pyramid_open(
		&source, &(struct pyramid_watcher){.progress = cancel_half_way, .data = data},
		&(struct error){0});
}

static void expect_nothing(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	assert_true(cancelled);
	assert_null(((struct cancelled_making *)data)->pyramid);
}

TEST(an_abandoned_making_leaves_nothing)
{
	static const struct job_type type = {.work = make_and_cancel, .finish = expect_nothing};
	struct jobs *jobs = jobs_create(JOBS_REAL);
	struct cancelled_making making = {.pyramid = NULL};

	save(noise((struct size){300, 900}, 1, 200));
	making.job = jobs_submit(jobs, &type, &making);
	jobs_drain(jobs);
	jobs_destroy(jobs);
	assert_int_equal(count_files("cache/*"), 0);
}

TEST(only_the_playing_exhibits_pyramids_stay_reserved)
{
	save_as(source.path, noise((struct size){30, 20}, 1, 200), 1);
	save_as(other.path, noise((struct size){30, 20}, 2, 200), 1);
	pyramid_release(open_source(&source, true));
	pyramid_release(open_source(&other, true));
	assert_true(g_file_set_contents("cache/left.draft", "by a power cut", -1, NULL));
	pyramids_keep_only(&source, 1);
	pyramids_drop_spares();
	assert_int_equal(count_files("cache/*"), 1);
	pyramid_release(open_source(&source, false));

	struct pyramid *next = open_source(&other, true);

	pyramid_reserve(next);
	pyramid_release(next);
	pyramids_drop_spares();
	assert_int_equal(count_files("cache/*"), 2);
	pyramids_keep_only(&other, 1);
	assert_int_equal(count_files("cache/*"), 1);
	pyramid_release(open_source(&other, false));
}

TEST(spares_that_were_used_longest_ago_make_way)
{
	assert_int_equal(mkdir("cache", 0700), 0);
	for (int i = 1; i <= 3; i++) {
		g_autofree char *path = g_strdup_printf("cache/old%d.spare", i);
		struct timespec used = {.tv_sec = time(NULL) - 3600L * i};
		int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);

		assert_int_equal(ftruncate(file, 200 << 20), 0);
		futimens(file, (struct timespec[]){used, used});
		close(file);
	}
	save(noise((struct size){30, 20}, 1, 200));
	pyramid_release(open_source(&source, true));
	assert_int_equal(count_files("cache/old[12].spare"), 2);
	assert_int_equal(count_files("cache/old3.spare"), 0);
}

TEST(a_picture_scaled_from_its_pyramid_matches_one_scaled_from_its_file)
{
	struct bitmap coarse = noise((struct size){9, 7}, 1, 255);
	struct picture_request request = {.size = {100, 130}, .bypass_cache = true};
	struct picture direct, scaled;

	save_as(source.path, picture_scale(&coarse, (struct size){901, 703}), 6);
	assert_true(picture_load(&source, &request, &direct, &(struct error){0}));
	request.from_pyramid = true;
	assert_true(picture_load(&source, &request, &scaled, &(struct error){0}));
	pyramid_release(open_source(&source, false));
	for (int i = 0; i < 100 * 130; i++)
		assert_in_range(difference(direct.bitmap.pixels[i], scaled.bitmap.pixels[i]), 0, 6);
	bitmap_finish(&coarse);
	bitmap_finish(&direct.bitmap);
	bitmap_finish(&scaled.bitmap);
}

/* Two layers that overlap, in a group at half opacity. */
TEST(a_layer_of_a_faded_group_does_not_show_through_those_above)
{
	struct size size = {400, 300};
	struct layer_stack stack = {.root.opacity = 1, .canvas = {410, 320}};
	struct stack_node group = {.opacity = 0.5, .parent = &stack.root, .layer_count = 2};
	struct asset upper = {.shown = "upper", .path = other.path, .info.size = {100, 80}};
	struct stack_node above = {.name = "upper",
				   .asset = &upper,
				   .area = {230, 240, 330, 320},
				   .opacity = 1,
				   .parent = &group};
	struct stack_node below = {.stack = &stack,
				   .area = {10, 20, 410, 320},
				   .opacity = 1,
				   .parent = &group,
				   .above = &above};
	struct asset lower = {
		.shown = "lower", .path = source.path, .info.size = size, .node = &below};
	struct picture expected;
	struct bitmap small;
	struct error error;

	below.asset = &lower;
	save(noise(size, 1, 200));
	assert_false(
		asset_load(&lower, &(struct picture_request){.size = size}, &expected, &error));
	assert_true(g_str_has_prefix(error.message, "lower: layer \"upper\": cannot be opened"));
	save_as(other.path, noise(upper.info.size, 2, 254), 1);
	assert_true(asset_load(&lower, &(struct picture_request){.size = size}, &expected, &error));

	struct pyramid *pyramid = asset_open_pyramid(&lower, NULL, &error);

	assert_int_equal(worst_in_level(pyramid, 0, &expected.bitmap), 0);
	assert_true(
		pyramid_read_area(pyramid, 1, (struct rect){109, 120, 111, 121}, &small, &error));
	assert_int_equal(pixel_alpha(small.pixels[0]), 200);
	assert_in_range(pixel_alpha(small.pixels[1]), 0, 2);
	bitmap_finish(&small);
	bitmap_finish(&expected.bitmap);
	pyramid_release(pyramid);
}

TEST(a_thumbnail_is_small_in_the_cache_and_the_same_without_it)
{
	struct bitmap coarse = noise((struct size){40, 30}, 1, 255);
	const struct picture_request request = {.size = {486, 324}, .is_thumbnail = true};
	struct picture loads[4];
	struct stat status;

	save(picture_scale(&coarse, (struct size){600, 400}));
	for (int i = 0; i < COUNT_OF(loads); i++) {
		picture_use_cache(i ? "cache" : NULL);
		assert_true(picture_load(&source, &request, &loads[i], &(struct error){0}));
		assert_memory_equal(loads[i].bitmap.pixels, loads[0].bitmap.pixels,
				    bitmap_bytes(request.size));
		if (i == 0)
			continue;

		g_autofree char *path = only_file();

		assert_int_equal(stat(path, &status), 0);
		assert_true(i != 2 || truncate(path, status.st_size - 1) == 0);
	}
	assert_in_range(status.st_size, 1000, bitmap_bytes(request.size) / 10);
	for (int i = 0; i < COUNT_OF(loads); i++)
		bitmap_finish(&loads[i].bitmap);
	bitmap_finish(&coarse);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(every_level_is_upright_and_in_place_in_every_orientation),
		CASE(lines_and_patterns_of_one_pixel_are_kept_exactly),
		CASE(the_finest_colour_detail_of_a_photograph_stays_close),
		CASE(blank_tiles_are_known_and_take_no_room),
		CASE(an_area_may_pass_the_edges),
		CASE(areas_of_a_photograph_agree_wherever_they_start),
		CASE(it_is_made_once_and_again_when_the_picture_changes),
		CASE(a_torn_or_damaged_file_is_never_shown),
		CASE(with_no_usable_cache_it_is_made_once_and_leaves_no_file),
		CASE(a_full_disk_is_named_and_nothing_is_left_on_it),
		CASE(a_pyramid_that_outgrew_the_disk_is_not_begun_again_until_there_is_more_room),
		CASE(a_picture_that_is_cut_short_leaves_no_pyramid),
		CASE(threads_that_ask_at_once_share_one),
		CASE(an_abandoned_making_leaves_nothing),
		CASE(only_the_playing_exhibits_pyramids_stay_reserved),
		CASE(spares_that_were_used_longest_ago_make_way),
		CASE(a_picture_scaled_from_its_pyramid_matches_one_scaled_from_its_file),
		CASE(a_layer_of_a_faded_group_does_not_show_through_those_above),
		CASE(a_thumbnail_is_small_in_the_cache_and_the_same_without_it),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
