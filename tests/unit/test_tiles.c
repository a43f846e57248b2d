#include "base/random.h"
#include "media/cache.h"
#include "media/pyramid_scale.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/ui_rig.h"
#include "ui/tiles.h"

#include <png.h>

static const struct size picture_size = {1531, 1013}, screen_size = {360, 280};
static const struct rect window = {11, 7, 340, 270};

struct rig {
	char *folder, *path;
	struct bitmap file;
	struct asset asset;
	struct ui_rig *screen;
	struct stage stage;
	struct tiled_picture *picture;
	moment now;
};

/* Blue is full everywhere and the ground is black, so the screen's blue tells how many coats of
 * the picture a pixel has. It has runs of colour, so level 0 keeps it exactly. */
static void save_picture(struct rig *rig, uint32_t alpha)
{
	png_image png = {.version = PNG_IMAGE_VERSION,
			 .width = (png_uint_32)picture_size.width,
			 .height = (png_uint_32)picture_size.height,
			 .format = PNG_FORMAT_BGRA,
			 .flags = PNG_IMAGE_FLAG_FAST};

	rig->file = bitmap_create(picture_size);
	for (int y = 0; y < picture_size.height; y++)
		for (int x = 0; x < picture_size.width; x++)
			bitmap_row(&rig->file, y)[x] =
				alpha << 24 | (uint32_t)(x / 7 * 37 % 251 << 16 |
							 (x / 7 + y * 23) % 241 << 8 | 255);
	assert_true(png_image_write_to_file(&png, rig->path, 0, rig->file.pixels, 0, NULL));
}

static void rig_start(struct rig *rig, uint32_t alpha)
{
	*rig = (struct rig){.folder = scratch_create(),
			    .screen = ui_rig_create((struct ui_rig_options){.size = screen_size})};
	rig->path = g_build_filename(rig->folder, "map.png", NULL);
	rig->asset = (struct asset){.name = "map", .shown = "map.png", .path = rig->path};
	rig->stage = (struct stage){.ui = rig->screen->ui, .jobs = jobs_create(JOBS_SIMULATED)};
	cache_use(rig->folder, CACHE_MAX_BYTES);
	save_picture(rig, alpha);
	assert_true(asset_probe(&rig->asset, NULL, &(struct error){0}));
	/* As a file with no transparency would say. */
	rig->asset.info.has_alpha = alpha < 255;
	rig->picture = tiled_picture_create(&rig->stage,
					    &(struct tiled_picture_spec){.asset = &rig->asset});
}

static void rig_finish(struct rig *rig)
{
	tiled_picture_destroy(rig->picture);
	jobs_destroy(rig->stage.jobs);
	ui_rig_destroy(rig->screen);
	cache_use(NULL, 0);
	bitmap_finish(&rig->file);
	g_free(rig->path);
	scratch_destroy(rig->folder);
}

static const struct bitmap *show(struct rig *rig, struct rect rect, bool is_zooming, int after_ms)
{
	rig->now += millis(after_ms);
	jobs_deliver(rig->stage.jobs, rig->now);
	tiled_picture_show(rig->picture, (struct tiled_view){.rect = rect,
							     .window = window,
							     .clip = window,
							     .is_zooming = is_zooming});
	return ui_rig_draw(rig->screen, rig->now);
}

static const struct bitmap *settle(struct rig *rig, struct rect rect)
{
	for (int frames = 0;; frames++) {
		const struct bitmap *frame = show(rig, rect, false, JOB_SIMULATED_MS);

		if (tiled_picture_is_sharp(rig->picture))
			return frame;
		assert_in_range(frames, 0, 3);
	}
}

static struct rect random_rect(struct random *random, int width)
{
	struct size size = size_fit(picture_size, (struct size){width, width});

	return rect_at((struct point){random_between(random, 100 - size.width, 200),
				      random_between(random, 100 - size.height, 200)},
		       size);
}

static void assert_one_coat(const struct bitmap *frame, struct rect rect, int alpha)
{
	struct rect shown = rect_intersect(rect, window);

	for (struct point at = {0}; at.y < screen_size.height; at.y++) {
		for (at.x = 0; at.x < screen_size.width; at.x++) {
			int blue = (int)(bitmap_row(frame, at.y)[at.x] & 255);

			if (abs(blue - (rect_contains(shown, at) ? alpha : 0)) > 24)
				fail_msg("blue is %d at %d, %d", blue, at.x, at.y);
		}
	}
}

/* Jobs take longer than some of its frames. */
static void roam(int alpha)
{
	struct random random = {(uint64_t)alpha};
	struct rect rect = rect_centred(size_fit(picture_size, rect_size(window)), window);
	struct rig rig;

	rig_start(&rig, (uint32_t)alpha);
	settle(&rig, rect);
	for (int i = 0; i < 250; i++) {
		int choice = random_below(&random, 8);

		if (choice < 3)
			rect = random_rect(&random, 200 + random_below(&random, 500 << choice * 2));
		else if (choice < 6)
			rect = rect_shift(rect, (struct point){random_between(&random, -150, 150),
							       random_between(&random, -150, 150)});
		assert_one_coat(
			show(&rig, rect, random_below(&random, 2), random_below(&random, 14)), rect,
			alpha);
	}
	rig_finish(&rig);
}

TEST(no_frame_has_a_hole_or_a_seam)
{
	roam(255);
}

TEST(a_translucent_picture_is_never_seen_through_itself)
{
	roam(128);
}

/* `expected` has the part of the picture that is in the window. */
static void assert_shows(const struct bitmap *frame, struct rect shown, struct bitmap *expected)
{
	for (int y = shown.y0; y < shown.y1; y++)
		for (int x = shown.x0; x < shown.x1; x++)
			if ((bitmap_row(frame, y)[x] ^
			     bitmap_row(expected, y - shown.y0)[x - shown.x0])
			    << 8)
				fail_msg("it differs at %d, %d", x, y);
	bitmap_finish(expected);
}

TEST(at_rest_it_has_the_files_own_pixels_or_those_of_the_best_scaler)
{
	struct random random = {1};
	struct error error;
	struct rig rig;

	rig_start(&rig, 255);
	settle(&rig, rect_of(size_fit(picture_size, rect_size(window))));

	struct pyramid *pyramid = asset_open_pyramid(&rig.asset, NULL, &error);

	for (int i = 0; i < 24; i++) {
		struct rect rect = random_rect(&random, i % 2 ? picture_size.width
							      : random_between(&random, 400, 3000));
		struct rect shown = rect_intersect(rect, window);
		struct rect part = rect_shift(shown, (struct point){-rect.x0, -rect.y0});
		struct bitmap expected;

		if (i % 2)
			expected = bitmap_crop(&rig.file, part);
		else
			assert_true(pyramid_read_scaled(pyramid, false, rect_size(rect), part,
							&expected, &error));
		show(&rig, rect, true, JOB_SIMULATED_MS);
		assert_shows(settle(&rig, rect), shown, &expected);
	}
	pyramid_release(pyramid);
	rig_finish(&rig);
}

TEST(a_file_that_has_gone_leaves_the_overview_and_no_work)
{
	struct rect close = {-900, -700, 2162, 1326};
	struct rig rig;

	rig_start(&rig, 255);
	settle(&rig, rect_of(size_fit(picture_size, rect_size(window))));
	assert_int_equal(remove(rig.path), 0);
	assert_one_coat(settle(&rig, close), close, 255);
	assert_true(jobs_are_idle(rig.stage.jobs));
	rig_finish(&rig);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(no_frame_has_a_hole_or_a_seam),
		cmocka_unit_test(a_translucent_picture_is_never_seen_through_itself),
		cmocka_unit_test(at_rest_it_has_the_files_own_pixels_or_those_of_the_best_scaler),
		cmocka_unit_test(a_file_that_has_gone_leaves_the_overview_and_no_work),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
