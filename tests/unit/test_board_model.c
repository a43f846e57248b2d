#include "support/test.h"

#include "check/board_model.h"
#include "support/ui_rig.h"

static const struct rect whole = {0, 0, 1920, 1080};

static struct sprite *add_picture(struct layer *layer, uint32_t colour)
{
	struct bitmap bitmap = bitmap_create(rect_size(whole));

	bitmap_fill(&bitmap, whole, colour);
	return layer_add_bitmap(layer, &bitmap, (struct point){0});
}

static struct frame_work fade_to(bool picture)
{
	struct ui_rig *rig = ui_rig_create((struct ui_rig_options){0});
	struct layer *layer = panel_layer(rig->panel);

	add_picture(layer, 0xff102030);
	sprite_set_opacity(picture ? add_picture(layer, 0xff405060)
				   : layer_add_solid(layer, whole, 0xff405060),
			   128);

	struct frame_work work = frame_work_of(ui_rig_paint(rig));

	ui_rig_destroy(rig);
	return work;
}

/* Two pictures of 8.3 MB are read, and one is written. */
TEST(a_cross_fade_moves_three_screens_of_bytes_and_a_fade_to_a_colour_fewer)
{
	assert_float_equal(fade_to(true).bytes, 24.9e6, 1e6);
	assert_true(fade_to(false).bytes < 17e6);
}

TEST(a_board_takes_the_time_to_compute_and_the_time_to_move_memory)
{
	struct frame_work work = {.instructions = 7e6, .bytes = 22.4e6};

	assert_float_equal(board_model_milliseconds(&board_models[BOARD_PI_3], work), 20, 1e-6);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			a_cross_fade_moves_three_screens_of_bytes_and_a_fade_to_a_colour_fewer),
		cmocka_unit_test(a_board_takes_the_time_to_compute_and_the_time_to_move_memory),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
