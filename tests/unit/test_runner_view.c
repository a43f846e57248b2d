/* The bundled runner, driven as the kiosk drives a game. */
#include "support/test.h"

#include "support/game_rig.h"

#include <string.h>

static const struct size size = {480, 270};
static struct game_rig *rig;

static void start(bool attract, struct ui_style style)
{
	game_rig_start(rig, 1, attract);
	game_rig_restyle(rig, style);
}

static void play(int length_seconds)
{
	for (int frame = 0; frame < 10 * length_seconds; frame++)
		game_rig_advance(rig, millis(100));
}

TEST(with_nobody_there_it_plays_itself_to_the_end_and_rests)
{
	start(true, (struct ui_style){.language = "en"});
	play(35);
	assert_false(rig->shell->ended);
	play(10);
	assert_true(rig->shell->ended);
	play(5);
	assert_true(rig->wake == NEVER);
}

TEST(another_language_carries_on_the_same_run)
{
	struct game_rig ends[2];

	for (int changes = 0; changes < 2; changes++) {
		start(false, (struct ui_style){.language = "en"});
		game_rig_select(rig, shell_targets(rig->shell)->all[0]);
		for (int i = 0; i < 4; i++) {
			play(13);
			if (changes)
				game_rig_restyle(
					rig, (struct ui_style){.language = i % 2 ? "fr" : "ar"});
		}
		ends[changes] = *rig;
	}
	assert_true(ends[0].ended_at > 0 && ends[0].ended_at == ends[1].ended_at);
	assert_memory_equal(ends[0].effects, ends[1].effects, sizeof ends[0].effects);
}

static bool row_moves(bool reduced_motion, int y)
{
	struct bitmap rows[2];

	start(false, (struct ui_style){.language = "en", .reduced_motion = reduced_motion});
	for (int i = 0; i < 2; i++) {
		play(1);
		rows[i] = bitmap_crop(ui_rig_draw(rig->screen, rig->now),
				      (struct rect){0, y, size.width, y + 1});
	}

	bool moves = memcmp(rows[0].pixels, rows[1].pixels, (size_t)size.width * 4) != 0;

	bitmap_finish(&rows[0]);
	bitmap_finish(&rows[1]);
	return moves;
}

TEST(with_reduced_motion_only_the_ground_moves)
{
	const int headlands = 130, ground = 260;

	assert_true(row_moves(false, headlands));
	assert_false(row_moves(true, headlands));
	assert_true(row_moves(true, ground));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(with_nobody_there_it_plays_itself_to_the_end_and_rests),
		cmocka_unit_test(another_language_carries_on_the_same_run),
		cmocka_unit_test(with_reduced_motion_only_the_ground_moves),
	};

	rig = game_rig_create("otter-run", (struct ui_rig_options){.size = size});

	int failed = cmocka_run_group_tests(tests, NULL, NULL);

	game_rig_destroy(rig);
	return failed;
}
