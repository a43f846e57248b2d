/* A technician calibrates panels that are wired every which way, on the simulated platform. */
#include "base/memory.h"
#include "input/targets.h"
#include "kiosk/staff/calibrator.h"
#include "kiosk/staff/calibrator_loop.h"
#include "platform/sim.h"
#include "support/test.h"

#include <glib.h>

static const struct size PANEL = {800, 480};

static struct {
	struct screen screen;
	struct calibration wiring; /* from the panel to what the device reports */
	GArray *steps;
	guint taken;
	char *said;
	struct calibration result;
} rig;

static void begin(enum rotation rotation, struct calibration wiring)
{
	rig.screen = screen_from_panel(PANEL, rotation, 7);
	rig.wiring = wiring;
	rig.steps = g_array_new(FALSE, FALSE, sizeof(struct step));
	rig.taken = 0;
}

static void add(struct step step)
{
	g_array_append_val(rig.steps, step);
}

static void touch(enum contact_phase phase, int id, struct point at, int then_wait_ms)
{
	struct unit_point raw =
		calibration_apply(&rig.wiring, unit_point_from_screen(at, &rig.screen));

	add((struct step){STEP_CONTACT,
			  .contact = {phase, id, unit_point_to_screen(raw, &rig.screen)}});
	add((struct step){STEP_WAIT, .span = millis(then_wait_ms)});
}

static void tap(struct point at)
{
	touch(CONTACT_DOWN, 0, at, 100);
	touch(CONTACT_UP, 0, at, 100);
}

static struct point target(int index)
{
	return target_position(&rig.screen, index);
}

static void tap_targets(int first)
{
	for (int i = first; i < TARGET_COUNT; i++)
		tap(target(i));
}

static void tap_button(int percent_across)
{
	tap((struct point){rig.screen.size.width * percent_across / 100,
			   rig.screen.size.height * 71 / 100});
}

enum { AGAIN = 34, SAVE = 66 };

static bool next_step(void *data, struct step *step)
{
	(void)data;
	if (rig.taken == rig.steps->len)
		return false;
	*step = g_array_index(rig.steps, struct step, rig.taken++);
	return true;
}

static bool play(void)
{
	struct platform *platform =
		sim_create(&(struct sim_options){PANEL, rig.screen.rotation, 7, .next = next_step});
	size_t length;

	g_clear_pointer(&rig.said, free);

	FILE *out = open_memstream(&rig.said, &length);
	bool saved = calibrator_run(platform, out, &rig.result);

	fclose(out);
	platform->ops->destroy(platform);
	g_array_unref(rig.steps);
	return saved;
}

static void assert_undoes_the_wiring(void)
{
	for (int corner = 0; corner < 4; corner++) {
		struct unit_point spot = {corner & 1, corner >> 1};
		struct unit_point back =
			calibration_apply(&rig.result, calibration_apply(&rig.wiring, spot));

		assert_float_equal(back.x, spot.x, 0.005);
		assert_float_equal(back.y, spot.y, 0.005);
	}
}

TEST(swapped_inverted_and_skewed_axes_are_undone_at_any_rotation)
{
	static const struct calibration wirings[] = {
		{{-1, 0, 1, 0, 1, 0}},
		{{0, 1, 0, 1, 0, 0}},
		{{0, -0.8, 0.9, -0.7, 0, 0.85}},
		{{0.6, 0.05, 0.1, -0.04, -0.6, 0.9}},
	};

	for (int i = 0; i < COUNT_OF(wirings); i++) {
		begin((enum rotation)i, wirings[i]);
		tap_targets(0);
		tap_button(SAVE);
		assert_true(play());
		assert_undoes_the_wiring();
	}
}

TEST(bad_touches_are_refused_and_spoil_nothing)
{
	begin(ROTATE_0, (struct calibration){{0, 1, 0, 1, 0, 0}});
	touch(CONTACT_DOWN, 9, (struct point){700, 300}, 5000); /* a raindrop */
	touch(CONTACT_DOWN, 0, (struct point){300, 300}, 0);    /* a ghost */
	touch(CONTACT_UP, 0, target(0), 100);
	touch(CONTACT_DOWN, 0, target(0), 100);
	touch(CONTACT_MOVE, 0, target(4), 100);
	touch(CONTACT_UP, 0, target(4), 100);
	tap(target(0));
	tap(target(0));
	touch(CONTACT_DOWN, 1, target(3), 100);
	tap(target(2));
	touch(CONTACT_UP, 1, target(3), 100);
	tap_targets(1);
	tap_button(SAVE);
	assert_true(play());
	assert_undoes_the_wiring();
	assert_non_null(strstr(rig.said, "slid"));
	assert_non_null(strstr(rig.said, "earlier target"));
	assert_non_null(strstr(rig.said, "two fingers"));
}

TEST(a_miss_on_any_target_starts_again)
{
	for (int missed = 0; missed < TARGET_COUNT; missed++) {
		begin(ROTATE_0, CALIBRATION_NONE);
		for (int i = 0; i < TARGET_COUNT; i++)
			tap(point_add(target(i), (struct point){i == missed ? 60 : 0, 0}));
		tap_button(SAVE);
		assert_false(play());
		assert_non_null(strstr(rig.said, "missed its target"));
	}
}

TEST(a_dead_axis_is_never_accepted)
{
	begin(ROTATE_0, (struct calibration){{0.7, 0.25, 0, 0, 0, 0.5}});
	tap_targets(0);
	assert_false(play());
	assert_null(strstr(rig.said, "Try it"));
}

TEST(nothing_is_saved_without_a_touch_on_save)
{
	begin(ROTATE_0, CALIBRATION_NONE);
	tap_targets(0);
	tap_button(AGAIN);
	add((struct step){STEP_PRESS, .key = PRESS_SELECT});
	assert_false(play());

	begin(ROTATE_0, CALIBRATION_NONE);
	tap_targets(0);
	add((struct step){STEP_WAIT, .span = seconds(CALIBRATOR_PATIENCE_SECONDS + 1)});
	tap_button(SAVE);
	assert_false(play());
	assert_non_null(strstr(rig.said, "Try it"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(swapped_inverted_and_skewed_axes_are_undone_at_any_rotation),
		cmocka_unit_test(bad_touches_are_refused_and_spoil_nothing),
		cmocka_unit_test(a_miss_on_any_target_starts_again),
		cmocka_unit_test(a_dead_axis_is_never_accepted),
		cmocka_unit_test(nothing_is_saved_without_a_touch_on_save),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
