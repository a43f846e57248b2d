#include "support/test.h"

#include "support/ui_rig.h"

static struct ui_rig *rig;
static struct ui *ui;
static struct layer *layer;
static struct sprite *sprite;

static void begin(bool reduced_motion)
{
	rig = ui_rig_create(
		(struct ui_rig_options){.size = {64, 64}, .style.reduced_motion = reduced_motion});
	ui = rig->ui;
	layer = scene_add_layer(rig->scene, Z_GAME);
	sprite = layer_add_solid(layer, (struct rect){0, 0, 10, 10}, 0xffffffff);
}

static void end(void)
{
	layer_destroy(layer);
	assert_true(ui_advance(ui, seconds(100)) == NEVER);
	ui_rig_destroy(rig);
}

static void count_step(void *steps, moment now)
{
	++*(int *)steps;
	ui_wake_at(ui, now + seconds(1));
}

static void destroy_layer(void *data, moment now G_GNUC_UNUSED)
{
	g_clear_pointer((struct layer **)data, layer_destroy);
}

TEST(a_tween_sets_off_from_where_it_is_and_comes_to_rest)
{
	struct tween tween = tween_at_rest(10);

	tween_to(&tween, 20, (struct timing){.length = seconds(2)});
	tween_to(&tween, 0,
		 (struct timing){.start = seconds(1), .length = seconds(1), .easing = EASE_OUT});
	assert_float_equal(tween_value(&tween, seconds(1)), 15, 1e-6);
	assert_true(tween_is_moving(&tween, seconds(1)));
	assert_float_equal(tween_value(&tween, millis(1500)), 15.0 / 8, 1e-6);
	assert_float_equal(tween_value(&tween, seconds(2)), 0, 0);
	assert_false(tween_is_moving(&tween, seconds(2)));
}

TEST(a_glide_asks_for_frames_only_while_it_moves)
{
	begin(false);
	sprite_glide(ui, sprite, (struct point){45, 5},
		     ui_timing(ui, seconds(1), 1000, EASE_LINEAR));
	assert_true(ui_advance(ui, 0) == seconds(1));
	assert_true(ui_advance(ui, millis(1500)) <= millis(1500));
	assert_int_equal(sprite_bounds(sprite).x0, 20);
	assert_true(ui_advance(ui, seconds(2)) == NEVER);
	assert_int_equal(sprite_bounds(sprite).x0, 40);
	end();
}

TEST(with_less_motion_it_arrives_at_once)
{
	begin(true);
	sprite_glide(ui, sprite, (struct point){45, 5}, ui_timing(ui, 0, 1000, EASE_LINEAR));
	assert_true(ui_advance(ui, 0) == NEVER);
	assert_int_equal(sprite_bounds(sprite).x0, 40);
	end();
}

TEST(an_animation_ends_with_its_sprite)
{
	begin(false);
	sprite_fade(ui, sprite, 0, ui_timing(ui, 0, 1000, EASE_LINEAR));
	sprite_glide(ui, sprite, (struct point){45, 5}, ui_timing(ui, 0, 1000, EASE_LINEAR));
	ui_advance(ui, 0);
	sprite_destroy(sprite);
	assert_true(ui_advance(ui, millis(500)) == NEVER);
	end();
}

TEST(a_sprite_that_fades_away_goes_unless_another_fade_comes)
{
	begin(false);
	sprite_fade_away(ui, &sprite, ui_timing(ui, 0, 1000, EASE_LINEAR));
	ui_advance(ui, millis(500));
	sprite_fade(ui, sprite, 255, ui_timing(ui, millis(500), 100, EASE_LINEAR));
	ui_advance(ui, seconds(2));
	assert_non_null(sprite);
	sprite_fade_away(ui, &sprite, ui_timing(ui, seconds(2), 1000, EASE_LINEAR));
	ui_advance(ui, seconds(3));
	assert_null(sprite);
	end();
}

TEST(a_covered_layer_keeps_still)
{
	int steps = 0;

	begin(false);
	layer_animate(ui, layer, count_step, &steps, NULL);
	assert_true(ui_advance(ui, 0) == seconds(1));
	ui_pause_below(ui, Z_KIOSK);
	assert_true(ui_advance(ui, seconds(1)) == NEVER);
	ui_pause_below(ui, 0);
	ui_advance(ui, seconds(2));
	assert_int_equal(steps, 2);
	end();
}

TEST(a_step_may_destroy_its_own_layer_or_the_next)
{
	int steps = 0;

	begin(false);

	struct layer *own = scene_add_layer(rig->scene, Z_GAME);
	struct layer *next = scene_add_layer(rig->scene, Z_GAME);

	layer_animate(ui, own, destroy_layer, (void *)&own, NULL);
	layer_animate(ui, layer, destroy_layer, (void *)&next, NULL);
	layer_animate(ui, next, count_step, &steps, NULL);
	assert_true(ui_advance(ui, 0) == NEVER);
	assert_true(!own && !next && !steps);
	end();
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_tween_sets_off_from_where_it_is_and_comes_to_rest),
		cmocka_unit_test(a_glide_asks_for_frames_only_while_it_moves),
		cmocka_unit_test(with_less_motion_it_arrives_at_once),
		cmocka_unit_test(an_animation_ends_with_its_sprite),
		cmocka_unit_test(a_sprite_that_fades_away_goes_unless_another_fade_comes),
		cmocka_unit_test(a_covered_layer_keeps_still),
		cmocka_unit_test(a_step_may_destroy_its_own_layer_or_the_next),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
