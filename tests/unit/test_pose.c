/* What poses and film promise. tests/engine/frames.c compares them with the model, bit for bit. */
#include "compose/compositor.h"
#include "pick/pick.h"
#include "support/flock.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 192, BLACK = (int)0xff000000 };

static const struct size SCREEN = {WIDTH, HEIGHT};

struct rig {
	struct scene *scene;
	struct layer *layer;
	struct compositor *compositor;
	struct bitmap panel;
	int age;
};

static struct rig rig_create(enum rotation rotation)
{
	struct rig rig = {.scene = scene_create(SCREEN, rotation),
			  .panel = bitmap_create(size_rotate(SCREEN, rotation))};

	rig.layer = scene_add_layer(rig.scene, 0);
	rig.compositor = compositor_create(rig.scene, 1);
	return rig;
}

static void rig_destroy(struct rig *rig)
{
	compositor_destroy(rig->compositor);
	scene_destroy(rig->scene);
	bitmap_finish(&rig->panel);
}

static struct frame draw(struct rig *rig)
{
	struct surface surface = {.pixels = (uint8_t *)rig->panel.pixels,
				  .pitch = rig->panel.size.width * 4,
				  .size = rig->panel.size,
				  .age = rig->age};

	rig->age = 1;
	return *compositor_draw(rig->compositor, &surface);
}

static uint32_t shown_at(const struct rig *rig, struct point at)
{
	at = point_rotate(at, SCREEN, scene_rotation(rig->scene));
	return bitmap_row(&rig->panel, at.y)[at.x];
}

static struct sprite *add_part(struct rig *rig, const struct bitmap *bitmap, struct rect part,
			       struct point at)
{
	struct bitmap copy = bitmap_crop(bitmap, part);

	return layer_add_bitmap(rig->layer, &copy, at);
}

/* The green of a picture at the screen's corner, by the formula of pose.h. */
static double exact_green(const struct bitmap *picture, struct pose pose, struct point at)
{
	double angle = pose.degrees * M_PI / 180;
	double x = at.x + 0.5 - pose.pivot_x - pose.shift_x;
	double y = at.y + 0.5 - pose.pivot_y - pose.shift_y;
	double u = (x * cos(angle) + y * sin(angle)) / pose.scale_x + pose.pivot_x - 0.5;
	double v = (y * cos(angle) - x * sin(angle)) / pose.scale_y + pose.pivot_y - 0.5;
	double sum = 0;

	for (int i = 0; i < 4; i++) {
		struct point tap = {(int)floor(u) + i % 2, (int)floor(v) + i / 2};

		if (rect_contains(rect_of(picture->size), tap))
			sum += (1 - fabs(u - tap.x)) * (1 - fabs(v - tap.y)) *
			       (bitmap_row(picture, tap.y)[tap.x] >> 8 & 255);
	}
	return sum;
}

static void assert_bilinear(struct size size, struct pose pose, enum rotation rotation)
{
	struct bitmap picture = noise_bitmap(size, &(struct random){1});
	struct rig rig = rig_create(rotation);
	int lit = 0;

	sprite_set_pose(add_part(&rig, &picture, rect_of(size), (struct point){0}), pose);
	draw(&rig);
	for (struct point at = {0}; at.y < HEIGHT; at.y++) {
		for (at.x = 0; at.x < WIDTH; at.x++) {
			double exact = exact_green(&picture, pose, at);

			assert_true(fabs((shown_at(&rig, at) >> 8 & 255) - exact) < 4.5);
			lit += exact > 0;
		}
	}
	assert_true(lit > 100);
	rig_destroy(&rig);
	bitmap_finish(&picture);
}

TEST(a_posed_sprite_is_filtered_bilinearly_on_any_panel)
{
	static const struct pose poses[] = {
		{.scale_x = 1.37, .scale_y = 0.8, .shift_x = 20.25, .shift_y = 9.6},
		{.scale_x = 0.9, .scale_y = 1.4, .degrees = 33, .pivot_x = 10.5, .pivot_y = 90},
		{.scale_x = -0.3, .scale_y = 1, .pivot_x = 60, .pivot_y = 45},
		{.scale_x = 0.02, .scale_y = 1.1, .degrees = -5, .pivot_x = 60, .pivot_y = 45},
	};

	for (int i = 0; i < 16; i++)
		assert_bilinear((struct size){120, 90}, poses[i / 4], (enum rotation)(i % 4));
}

TEST(the_far_end_of_the_widest_picture_can_be_magnified)
{
	struct pose pose = {.scale_x = 61.3, .scale_y = 61.3, .shift_x = -31996.2 * 61.3};

	assert_bilinear((struct size){IMAGE_MAX_SIDE, 4}, pose, ROTATE_0);
	assert_bilinear((struct size){IMAGE_MAX_SIDE, 4}, pose, ROTATE_90);
}

/* As scene.h says to. */
static void add_tiles(struct rig *rig, const struct bitmap *picture, int side, struct pose pose)
{
	struct rect whole = rect_of(picture->size);

	for (struct point at = {0}; at.y < whole.y1; at.y += side) {
		for (at.x = 0; at.x < whole.x1; at.x += side) {
			struct rect own =
				rect_intersect(rect_at(at, (struct size){side, side}), whole);
			struct rect held = rect_intersect(rect_inset(own, -1), whole);
			struct sprite *tile = add_part(rig, picture, held, at);
			struct pose own_pose = pose;

			own_pose.pivot_x -= at.x;
			own_pose.pivot_y -= at.y;
			sprite_set_source(tile,
					  rect_shift(own, (struct point){-held.x0, -held.y0}));
			sprite_set_hard_edges(tile, true);
			sprite_set_pose(tile, own_pose);
		}
	}
}

TEST(tiles_draw_exactly_what_the_whole_picture_would)
{
	struct random random = {2};
	struct bitmap picture = noise_bitmap((struct size){200, 150}, &random);

	for (int i = 0; i < 24; i++) {
		double scale = random_between(&random, 300, 3000) / 1000.0;
		struct pose pose = {.scale_x = scale,
				    .scale_y = scale,
				    .degrees = i % 3 ? 0 : random_below(&random, 360),
				    .pivot_x = random_below(&random, 1600) / 8.0,
				    .pivot_y = random_below(&random, 1200) / 8.0,
				    .shift_x = random_below(&random, 9999) / 333.0,
				    .shift_y = random_below(&random, 9999) / 777.0};
		struct rig whole = rig_create((enum rotation)(i % 4));
		struct rig tiled = rig_create((enum rotation)(i % 4));

		add_tiles(&whole, &picture, 200, pose);
		add_tiles(&tiled, &picture, 37, pose);
		draw(&whole);
		draw(&tiled);
		assert_memory_equal(whole.panel.pixels, tiled.panel.pixels, bitmap_bytes(SCREEN));
		rig_destroy(&whole);
		rig_destroy(&tiled);
	}
	bitmap_finish(&picture);
}

TEST(a_card_narrows_to_nothing_as_it_flips)
{
	struct rig rig = rig_create(ROTATE_0);
	struct sprite *card =
		layer_add_solid(rig.layer, (struct rect){100, 50, 200, 150}, 0xffffffff);
	struct pose pose = sprite_centred_pose(card, 1, 0);
	const double scales[] = {1, 0.5, 0.1, 0.02, 1e-4, 1e-300, 0, NAN, -1e-7, -0.2, -1};
	const int widths[] = {100, 50, 10, 2, 0, 0, 0, 0, 0, 20, 100};

	sprite_set_touch(card, TOUCH_TARGET);
	for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
		int drawn = 0;
		int picked = 0;

		pose.scale_x = scales[i];
		sprite_set_pose(card, pose);
		draw(&rig);
		for (struct point at = {0, 100}; at.x < WIDTH; at.x++) {
			drawn += shown_at(&rig, at) != (uint32_t)BLACK;
			picked += pick_at(rig.scene, at) == card;
		}
		assert_int_equal(drawn, widths[i]);
		assert_int_equal(picked, widths[i]);
		assert_int_equal(rect_width(sprite_posed_bounds(card)), widths[i]);
	}
	rig_destroy(&rig);
}

TEST(a_turned_sprite_damages_its_shape_and_not_its_box)
{
	struct rig rig = rig_create(ROTATE_0);
	struct bitmap bitmap = bitmap_create((struct size){180, 180});

	bitmap_fill(&bitmap, (struct rect){0, 85, 180, 95}, 0xffffffff);

	struct sprite *bar = layer_add_bitmap(rig.layer, &bitmap, (struct point){70, 5});

	sprite_set_pose(bar, sprite_centred_pose(bar, 1, 44));
	draw(&rig);
	sprite_set_pose(bar, sprite_centred_pose(bar, 1, 45));
	assert_in_range(draw(&rig).pixels, 180 * 10, 180 * 40);
	rig_destroy(&rig);
}

TEST(nothing_is_filtered_beneath_the_opaque_part_of_a_turned_sprite)
{
	struct rig rig = rig_create(ROTATE_0);
	struct sprite *hidden =
		layer_add_solid(rig.layer, (struct rect){140, 80, 180, 110}, 0xffff0000);
	struct bitmap disc = disc_bitmap(160, 0xff0000ff);
	struct sprite *cover = layer_add_bitmap(rig.layer, &disc, (struct point){80, 15});

	sprite_set_pose(hidden, sprite_centred_pose(hidden, 1.5, 0));
	sprite_set_pose(cover, sprite_centred_pose(cover, 1.1, 20));

	struct frame frame = draw(&rig);

	assert_int_equal(frame.scaled, 0);
	assert_in_range(frame.blended, 1, frame.turned / 2);
	rig_destroy(&rig);
}

TEST(a_sprite_that_keeps_its_pose_is_no_longer_filtered)
{
	struct rig rig = rig_create(ROTATE_90);
	struct bitmap disc = disc_bitmap(100, 0xff0000ff);
	struct sprite *piece = layer_add_bitmap(rig.layer, &disc, (struct point){80, 40});
	struct sprite *mover = layer_add_solid(rig.layer, (struct rect){0, 0, 30, 30}, 0x80808080);
	int64_t turned[10];

	sprite_set_pose(piece, sprite_centred_pose(piece, 1.2, 70));
	for (int i = 0; i < 10; i++) {
		sprite_move(mover, (struct point){90 + i, 70});
		turned[i] = draw(&rig).turned;
	}
	assert_true(turned[1] > 0);
	assert_int_equal(turned[9], 0);

	sprite_move(piece, (struct point){87, 43});
	sprite_set_opacity(piece, 100);
	assert_int_equal(draw(&rig).turned, 0);
	sprite_set_pose(piece, sprite_centred_pose(piece, 1.2, 71));
	assert_true(draw(&rig).turned > 0);
	rig_destroy(&rig);
}

static uint8_t film_bytes[3][WIDTH * HEIGHT + YUV_SLACK];

static struct sprite *add_film(struct rig *rig, enum yuv_matrix matrix, bool full_range)
{
	struct yuv_frame frame = {.size = SCREEN,
				  .y = {film_bytes[0], WIDTH},
				  .u = {film_bytes[1], WIDTH / 2},
				  .v = {film_bytes[2], WIDTH / 2},
				  .matrix = matrix,
				  .full_range = full_range};
	struct image *image = image_create_film(&frame, ROTATE_0);
	struct sprite *sprite = layer_add_sprite(rig->layer, image, (struct point){0});

	image_release(image);
	return sprite;
}

/* By the equations of ITU-R BT.601 and BT.709. */
static void assert_colour(uint32_t pixel, struct point at, enum yuv_matrix matrix, bool full_range)
{
	double red_share = matrix == YUV_BT601 ? 0.299 : 0.2126;
	double blue_share = matrix == YUV_BT601 ? 0.114 : 0.0722;
	int chroma = at.y / 2 * (WIDTH / 2) + at.x / 2;
	double luma = film_bytes[0][at.y * WIDTH + at.x];
	double y = full_range ? luma / 255 : (luma - 16) / 219;
	double range = full_range ? 255 : 224;
	double blue = y + 2 * (1 - blue_share) * (film_bytes[1][chroma] - 128) / range;
	double red = y + 2 * (1 - red_share) * (film_bytes[2][chroma] - 128) / range;
	double green = (y - red_share * red - blue_share * blue) / (1 - red_share - blue_share);
	double exact[] = {blue, green, red};

	for (int i = 0; i < 3; i++)
		assert_true(fabs((pixel >> 8 * i & 255) - 255 * fmin(fmax(exact[i], 0), 1)) < 0.6);
}

TEST(film_has_the_colours_of_its_standard_and_range)
{
	struct random random = {3};

	for (size_t i = 0; i < sizeof film_bytes; i++)
		((uint8_t *)film_bytes)[i] = (uint8_t)random_next(&random);
	for (int i = 0; i < 4; i++) {
		struct rig rig = rig_create(ROTATE_0);
		struct sprite *film = add_film(&rig, (enum yuv_matrix)(i / 2), i % 2);

		draw(&rig);
		for (struct point at = {0}; at.y < HEIGHT; at.y++) {
			for (at.x = 0; at.x < WIDTH; at.x++) {
				assert_colour(shown_at(&rig, at), at, (enum yuv_matrix)(i / 2),
					      i % 2);
				assert_int_equal(shown_at(&rig, at),
						 image_pixel(sprite_image(film), at));
			}
		}
		rig_destroy(&rig);
	}
}

TEST(a_new_frame_of_film_is_converted_once_when_it_is_announced)
{
	struct rig rig = rig_create(ROTATE_0);
	struct sprite *film = add_film(&rig, YUV_BT709, false);

	memset(film_bytes, 128, sizeof film_bytes);
	sprite_set_pose(film, sprite_centred_pose(film, 1.5, 0));
	draw(&rig);
	memset(film_bytes[0], 235, sizeof film_bytes[0]);
	assert_false(scene_has_damage(rig.scene));
	sprite_refresh(film);

	struct frame frame = draw(&rig);

	assert_int_equal(frame.converted, WIDTH * HEIGHT);
	assert_int_equal(frame.blended, 0);
	assert_int_equal(shown_at(&rig, (struct point){7, 9}), 0xffffffff);
	rig_destroy(&rig);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_posed_sprite_is_filtered_bilinearly_on_any_panel),
		cmocka_unit_test(the_far_end_of_the_widest_picture_can_be_magnified),
		cmocka_unit_test(tiles_draw_exactly_what_the_whole_picture_would),
		cmocka_unit_test(a_card_narrows_to_nothing_as_it_flips),
		cmocka_unit_test(a_turned_sprite_damages_its_shape_and_not_its_box),
		cmocka_unit_test(nothing_is_filtered_beneath_the_opaque_part_of_a_turned_sprite),
		cmocka_unit_test(a_sprite_that_keeps_its_pose_is_no_longer_filtered),
		cmocka_unit_test(film_has_the_colours_of_its_standard_and_range),
		cmocka_unit_test(a_new_frame_of_film_is_converted_once_when_it_is_announced),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
