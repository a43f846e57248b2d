#include "base/random.h"
#include "support/test.h"
#include "ui/camera.h"

#include <stdlib.h>

enum { FINGERS = 10 };

struct rig {
	struct camera camera;
	struct gestures gestures;
	moment now;
};

static const struct camera_frame map = {
	.picture = {16000, 8000}, .window = {40, 20, 1840, 920}, .swipes = true, .near = 60};

static void start(struct rig *rig, struct camera_frame frame)
{
	struct screen screen = screen_from_panel((struct size){1920, 1080}, ROTATE_0, 21.5);

	*rig = (struct rig){.now = seconds(1)};
	gestures_init(&rig->gestures, &screen, 12);
	camera_set_frame(&rig->camera, frame);
}

static void wait_ms(struct rig *rig, int ms)
{
	rig->now += millis(ms);
	camera_advance(&rig->camera, rig->now);
}

static struct camera_report touch(struct rig *rig, enum contact_phase phase, int id, int x, int y)
{
	const struct gesture *gesture = gestures_feed(
		&rig->gestures,
		&(struct contact){.phase = phase, .id = id, .at = {x, y}, .time = rig->now});

	return gesture ? camera_touch(&rig->camera, gesture) : (struct camera_report){0};
}

static struct camera_report tap(struct rig *rig, int x, int y)
{
	touch(rig, CONTACT_DOWN, 0, x, y);
	wait_ms(rig, 60);
	return touch(rig, CONTACT_UP, 0, x, y);
}

/* Leaves the finger down. */
static void slide(struct rig *rig, struct point from, struct point by, int frames)
{
	touch(rig, CONTACT_DOWN, 0, from.x, from.y);
	for (int i = 1; i <= frames; i++) {
		wait_ms(rig, 16);
		touch(rig, CONTACT_MOVE, 0, from.x + by.x * i / frames, from.y + by.y * i / frames);
	}
}

static struct camera_report lift(struct rig *rig, int id)
{
	struct point at = rig->gestures.by_id[id].at;

	return touch(rig, CONTACT_UP, id, at.x, at.y);
}

static void zoom_to(struct rig *rig, double zoom)
{
	camera_go_to(&rig->camera, (struct viewpoint){.centre = {0.5, 0.5}, .zoom = zoom}, 0,
		     rig->now);
}

static void assert_lies_at(const struct rig *rig, struct picture_point point, struct point at)
{
	assert_in_range(point_distance_squared(camera_to_screen(&rig->camera, point), at), 0, 2);
}

static void assert_within_limits(const struct camera *camera)
{
	struct rect rect = camera_rect(camera);
	struct rect window = camera->frame.window;
	struct size fitted = size_fit(camera->frame.picture, rect_size(window));
	struct rect centred = rect_centred(rect_size(rect), window);

	assert_false(camera_is_gliding(camera) || camera_is_held(camera));
	assert_true(rect_width(rect) >= fitted.width && rect_height(rect) >= fitted.height);
	assert_true(rect_width(rect) > rect_width(window)
			    ? rect.x0 <= window.x0 && rect.x1 >= window.x1
			    : rect.x0 == centred.x0);
	assert_true(rect_height(rect) > rect_height(window)
			    ? rect.y0 <= window.y0 && rect.y1 >= window.y1
			    : rect.y0 == centred.y0);
}

TEST(a_pinch_keeps_the_picture_under_both_fingers)
{
	struct rig rig;

	start(&rig, map);

	struct picture_point first = camera_to_picture(&rig.camera, (struct point){600, 400});
	struct picture_point second = camera_to_picture(&rig.camera, (struct point){700, 450});

	touch(&rig, CONTACT_DOWN, 0, 600, 400);
	touch(&rig, CONTACT_DOWN, 1, 700, 450);
	touch(&rig, CONTACT_MOVE, 0, 500, 300);
	touch(&rig, CONTACT_MOVE, 1, 900, 500);
	lift(&rig, 1);
	lift(&rig, 0);
	wait_ms(&rig, 0);
	assert_false(camera_is_gliding(&rig.camera));
	assert_int_equal(rect_width(camera_rect(&rig.camera)), 4 * 1800);
	assert_lies_at(&rig, first, (struct point){500, 300});
	assert_lies_at(&rig, second, (struct point){900, 500});
}

TEST(a_flick_coasts_until_a_finger_catches_it_and_a_drag_that_pauses_does_not)
{
	struct rig rig;

	start(&rig, map);
	zoom_to(&rig, 8);

	int x = camera_rect(&rig.camera).x0;

	slide(&rig, (struct point){900, 400}, (struct point){300, 0}, 10);
	wait_ms(&rig, 400);
	lift(&rig, 0);
	wait_ms(&rig, 1000);
	assert_int_equal(camera_rect(&rig.camera).x0, x + 300);
	slide(&rig, (struct point){900, 400}, (struct point){300, 0}, 10);
	lift(&rig, 0);
	wait_ms(&rig, 100);
	assert_in_range(camera_rect(&rig.camera).x0 - x, 700, 800);
	x = camera_rect(&rig.camera).x0;
	assert_int_equal(tap(&rig, 900, 400).kind, CAMERA_NOTHING);
	wait_ms(&rig, 1000);
	assert_int_equal(camera_rect(&rig.camera).x0, x);
}

TEST(an_edge_gives_a_little_and_springs_back)
{
	struct rig rig;

	start(&rig, map);
	camera_go_to(&rig.camera, (struct viewpoint){.zoom = 4}, 0, rig.now);
	slide(&rig, (struct point){100, 400}, (struct point){900, 0}, 10);
	assert_in_range(camera_rect(&rig.camera).x0 - map.window.x0, 100, 300);
	lift(&rig, 0);
	wait_ms(&rig, 1000);
	assert_int_equal(camera_rect(&rig.camera).x0, map.window.x0);
}

TEST(double_taps_go_in_to_the_files_pixels_and_then_home)
{
	struct rig rig;

	start(&rig, map);

	struct picture_point point = camera_to_picture(&rig.camera, (struct point){500, 300});

	for (int i = 0; i < 3; i++) {
		assert_int_equal(tap(&rig, 500, 300).kind, CAMERA_TAP);
		assert_int_equal(tap(&rig, 500, 300).kind, CAMERA_NOTHING);
		wait_ms(&rig, 500);
		assert_in_range(point_distance_squared(camera_to_screen(&rig.camera, point),
						       (struct point){500, 300}),
				0, 9);
	}
	assert_int_equal(rect_width(camera_rect(&rig.camera)), map.picture.width);
	tap(&rig, 500, 300);
	tap(&rig, 500, 300);
	wait_ms(&rig, 500);
	assert_true(rect_equal(camera_rect(&rig.camera), map.window));
}

TEST(only_a_whole_picture_is_swiped_and_only_far_or_fast)
{
	static const struct {
		double zoom;
		int travel, pause_ms, kind, way;
	} cases[] = {{1, -600, 400, CAMERA_SWIPED, -1},
		     {1, 150, 0, CAMERA_SWIPED, 1},
		     {1, 150, 400, CAMERA_SWIPED, 0},
		     {2, 600, 0, CAMERA_NOTHING, 0}};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		struct rig rig;

		start(&rig, map);
		zoom_to(&rig, cases[i].zoom);
		slide(&rig, (struct point){900, 400}, (struct point){cases[i].travel, 10}, 6);
		wait_ms(&rig, cases[i].pause_ms);

		struct camera_report report = lift(&rig, 0);

		assert_int_equal(report.kind, cases[i].kind);
		assert_int_equal(report.way, cases[i].way);
	}
}

TEST(the_view_outlasts_a_new_screen_and_home_stays_home)
{
	struct camera_frame upright = {
		.picture = map.picture, .window = {0, 0, 1080, 1800}, .fills = true};
	struct viewpoint detail = {.centre = {0.3, 0.6}, .zoom = 7};
	struct rig rig;

	start(&rig, map);
	camera_set_frame(&rig.camera, upright);
	assert_true(rect_equal(camera_rect(&rig.camera), (struct rect){-1260, 0, 2340, 1800}));
	camera_go_to(&rig.camera, detail, 500, rig.now);
	camera_set_frame(&rig.camera, map);
	assert_lies_at(&rig, detail.centre, rect_centre(map.window));
}

static struct camera_frame random_frame(struct random *random)
{
	struct point corner = {random_below(random, 100), random_below(random, 100)};

	return (struct camera_frame){
		.picture = {1 + random_below(random, 4 << random_below(random, 14)),
			    1 + random_below(random, 4 << random_below(random, 14))},
		.window = rect_at(corner, (struct size){random_between(random, 60, 1900),
							random_between(random, 60, 1900)}),
		.fills = !random_below(random, 3),
		.swipes = random_below(random, 2),
		.reduced_motion = !random_below(random, 4),
		.near = 60};
}

static void fidget(struct rig *rig, struct random *random, int fingers)
{
	int id = random_below(random, fingers);
	struct gesture *finger = &rig->gestures.by_id[id];
	struct point at = {random_below(random, 1920), random_below(random, 1920)};
	struct viewpoint view = {{random_unit(random), random_unit(random)},
				 30 * random_unit(random)};
	int choice = random_below(random, 20);

	if (choice == 0)
		camera_step_zoom(&rig->camera, at.x % 2 ? 1 : -1, rig->now);
	else if (choice == 1)
		camera_step_pan(&rig->camera, (struct point){at.x % 3 - 1, at.y % 3 - 1}, rig->now);
	else if (choice == 2)
		camera_go_to(&rig->camera, view, at.x % 2 * 600, rig->now);
	else if (choice == 3)
		finger->owner = rig;
	else if (!finger->is_down)
		touch(rig, CONTACT_DOWN, id, at.x, at.y);
	else if (choice < 15)
		touch(rig, CONTACT_MOVE, id, at.x, at.y);
	else
		touch(rig, choice == 15 ? CONTACT_CANCEL : CONTACT_UP, id, finger->at.x,
		      finger->at.y);
	wait_ms(rig, random_below(random, 60));
}

TEST(whatever_fingers_do_the_picture_stays_in_sight_and_rests_within_its_limits)
{
	for (uint64_t seed = 0; seed < 1500; seed++) {
		struct random random = {seed};
		struct rig rig;

		start(&rig, random_frame(&random));
		for (int i = 0; i < 60; i++) {
			fidget(&rig, &random, seed % 2 ? 2 : FINGERS);
			assert_true(
				rect_overlaps(camera_rect(&rig.camera), rig.camera.frame.window));
		}
		for (int id = 0; id < FINGERS; id++)
			lift(&rig, id);
		wait_ms(&rig, 0);
		wait_ms(&rig, 1000);
		assert_within_limits(&rig.camera);
	}
}

TEST(buttons_reach_the_files_pixels_every_corner_and_the_whole_again)
{
	for (uint64_t seed = 0; seed < 300; seed++) {
		struct random random = {seed};
		struct camera_frame frame = random_frame(&random);
		struct rig rig;

		start(&rig, frame);
		for (int steps = 0; camera_can_zoom(&rig.camera, 1); steps++) {
			assert_in_range(steps, 0, 20);
			camera_step_zoom(&rig.camera, 1, rig.now);
		}
		for (int steps = 0;
		     steps < 4000 && camera_can_pan(&rig.camera, (struct point){1, 1}); steps++)
			camera_step_pan(&rig.camera, (struct point){1, 1}, rig.now);
		wait_ms(&rig, 1000);
		assert_within_limits(&rig.camera);
		assert_true(rect_width(camera_rect(&rig.camera)) >= 2 * frame.picture.width);
		assert_true(camera_rect(&rig.camera).x1 <= frame.window.x1);
		for (int steps = 0; camera_can_zoom(&rig.camera, -1); steps++) {
			assert_in_range(steps, 0, 20);
			camera_step_zoom(&rig.camera, -1, rig.now);
		}
		wait_ms(&rig, 1000);
		assert_true(rect_encloses(frame.window, camera_rect(&rig.camera)));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_pinch_keeps_the_picture_under_both_fingers),
		cmocka_unit_test(
			a_flick_coasts_until_a_finger_catches_it_and_a_drag_that_pauses_does_not),
		cmocka_unit_test(an_edge_gives_a_little_and_springs_back),
		cmocka_unit_test(double_taps_go_in_to_the_files_pixels_and_then_home),
		cmocka_unit_test(only_a_whole_picture_is_swiped_and_only_far_or_fast),
		cmocka_unit_test(the_view_outlasts_a_new_screen_and_home_stays_home),
		cmocka_unit_test(
			whatever_fingers_do_the_picture_stays_in_sight_and_rests_within_its_limits),
		cmocka_unit_test(buttons_reach_the_files_pixels_every_corner_and_the_whole_again),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
