/* Games of the bundled exhibit, driven as the kiosk drives them. */
#include "support/game_rig.h"
#include "support/test.h"
#include "ui/callouts.h"

enum { EXPLORE, FIND, SORT, GAMES };

static struct game_rig *rigs[GAMES];

static const struct ui_style plain = {.language = "en"};
static const struct ui_style calm = {.language = "ar", .large_text = true, .reduced_motion = true};

static int load_games(void **state)
{
	static const char *const names[GAMES] = {"kelp-forest", "rock-pool", "who-is-who"};

	(void)state;
	for (int i = 0; i < GAMES; i++)
		rigs[i] = game_rig_create(names[i], (struct ui_rig_options){{480, 320}, 5});
	return 0;
}

static int unload_games(void **state)
{
	(void)state;
	for (int i = 0; i < GAMES; i++)
		game_rig_destroy(rigs[i]);
	return 0;
}

static struct game_rig *begin(int game, uint64_t seed, struct ui_style style)
{
	game_rig_start(rigs[game], seed, false);
	game_rig_restyle(rigs[game], style);
	game_rig_step(rigs[game]);
	return rigs[game];
}

static void select_target(struct game_rig *rig, int index)
{
	game_rig_select(rig, shell_targets(rig->shell)->all[index]);
	game_rig_step(rig);
}

static void select_until_won(struct game_rig *rig, struct random *random)
{
	for (int presses = 0; !rig->wins; presses++) {
		const struct target_list *targets = shell_targets(rig->shell);
		struct rect screen = rect_of(rig->stage.ui->screen.size);

		assert_in_range(presses, 0, 1000);
		assert_true(targets->count > 0);
		for (int i = 0; i < targets->count; i++)
			assert_true(rect_encloses(screen, targets->all[i].area));
		select_target(rig, random_below(random, targets->count));
	}
}

static enum effect tap(struct game_rig *rig, struct point at)
{
	game_rig_touch(rig, CONTACT_DOWN, 0, at);
	game_rig_touch(rig, CONTACT_UP, 0, at);
	return rig->effect;
}

static void storm(struct game_rig *rig, struct random *random)
{
	for (int i = 0; i < 500; i++) {
		game_rig_fidget(rig, random, RIG_FINGERS);

		int count = shell_targets(rig->shell)->count;

		if (count && !random_below(random, 25))
			select_target(rig, random_below(random, count));
		if (!random_below(random, 4))
			game_rig_step(rig);
		if (!random_below(random, 120))
			game_rig_restyle(rig, random_below(random, 2) ? plain : calm);
	}
	for (int finger = 0; finger < RIG_FINGERS; finger++)
		if (rig->down[finger])
			game_rig_touch(rig, CONTACT_UP, finger, rig->fingers[finger]);
}

TEST(after_ten_fingers_keys_and_changes_of_language_each_game_is_won_once_and_rests)
{
	for (uint64_t seed = 0; seed < 12; seed++) {
		struct random random = {seed};
		struct game_rig *rig = begin((int)(seed % GAMES), seed, plain);
		bool ends = seed % GAMES != EXPLORE;

		storm(rig, &random);
		if (ends)
			select_until_won(rig, &random);
		else
			game_rig_restyle(rig, calm);
		game_rig_wait(rig, seconds(15));
		assert_int_equal(rig->wins, ends);
		assert_int_equal(rig->other_ends, 0);
		assert_true(rig->wake == NEVER);
	}
}

TEST(a_puzzle_comes_to_rest_after_ten_fingers)
{
	struct game_rig *rig = game_rig_create("harbour", (struct ui_rig_options){{480, 320}, 5});

	for (uint64_t seed = 0; seed < 4; seed++) {
		game_rig_start(rig, seed, false);
		storm(rig, &(struct random){seed});
		game_rig_wait(rig, seconds(5));
		assert_true(rig->wake == NEVER);
	}
	game_rig_destroy(rig);
}

TEST(a_sort_that_is_left_alone_looks_as_if_it_had_just_been_laid_out)
{
	for (uint64_t seed = 0; seed < 4; seed++) {
		struct random random = {seed};
		struct game_rig *rig = begin(SORT, seed, plain);
		struct rect items = {0, 64, 480, 150};

		for (int i = 0; i < 120; i++) {
			game_rig_fidget(rig, &random, RIG_FINGERS);
			game_rig_step(rig);
		}
		for (int finger = 0; finger < RIG_FINGERS; finger++)
			if (rig->down[finger])
				game_rig_touch(rig, CONTACT_CANCEL, finger, rig->fingers[finger]);
		callouts_close(rig->shell->callouts, ANY_ITEM, rig->now);
		game_rig_wait(rig, seconds(16));

		struct bitmap settled = bitmap_crop(&rig->screen->frame, items);

		game_rig_restyle(rig, plain);
		game_rig_step(rig);

		struct bitmap fresh = bitmap_crop(&rig->screen->frame, items);

		assert_memory_equal(settled.pixels, fresh.pixels, (size_t)rect_area(items) * 4);
		bitmap_finish(&settled);
		bitmap_finish(&fresh);
	}
}

TEST(each_plays_itself_in_silence_when_nobody_is_there)
{
	for (int game = 0; game < GAMES; game++) {
		struct game_rig *rig = rigs[game];

		game_rig_start(rig, 1, true);
		game_rig_restyle(rig, calm);
		game_rig_wait(rig, seconds(1));

		int frames = 0;

		for (int i = 0; i < 60; i++) {
			rig->now += millis(300);
			frames += game_rig_step(rig);
		}
		assert_int_equal(rig->picks + rig->narrations + rig->wins, 0);
		assert_in_range(frames, 5, 60);
		assert_int_equal(rig->shell->ended, game != EXPLORE);
	}
}

TEST(with_reduced_motion_a_choice_is_answered_without_animation)
{
	for (int game = 0; game < GAMES; game++) {
		struct game_rig *rig = begin(game, 1, calm);
		int frames = 0;

		for (int press = 0; press < 2; press++)
			select_target(rig, press);
		for (int i = 0; i < 120; i++)
			frames += game_rig_step(rig);
		assert_in_range(frames, 0, 3);
	}
}

TEST(find_sounds_different_for_a_find_a_repeat_a_wrong_thing_and_a_miss)
{
	struct game_rig *rig = begin(FIND, 3, plain);
	int count = shell_targets(rig->shell)->count;
	int refused = 0;

	assert_int_equal(tap(rig, (struct point){2, 2}), EFFECT_MISS);
	for (int i = 0; i < count && !rig->wins; i++) {
		select_target(rig, i);
		refused += rig->effect == EFFECT_REFUSE;
		if (rig->effect != EFFECT_RIGHT)
			continue;
		select_target(rig, i);
		assert_int_equal(rig->effect, EFFECT_AGAIN);
	}
	assert_int_equal(rig->effect, EFFECT_WIN);
	assert_in_range(refused, 1, count - 6);
}

TEST(explore_narrates_what_is_chosen_and_a_cancelled_touch_chooses_nothing)
{
	struct game_rig *rig = begin(EXPLORE, 1, calm);
	struct point seal = {212, 120};

	game_rig_touch(rig, CONTACT_DOWN, 0, seal);
	game_rig_touch(rig, CONTACT_CANCEL, 0, seal);
	assert_int_equal(rig->picks, 0);
	tap(rig, seal);
	assert_string_equal(rig->picked->name, "seal");
	assert_int_equal(rig->narrations, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			after_ten_fingers_keys_and_changes_of_language_each_game_is_won_once_and_rests),
		cmocka_unit_test(a_puzzle_comes_to_rest_after_ten_fingers),
		cmocka_unit_test(a_sort_that_is_left_alone_looks_as_if_it_had_just_been_laid_out),
		cmocka_unit_test(each_plays_itself_in_silence_when_nobody_is_there),
		cmocka_unit_test(with_reduced_motion_a_choice_is_answered_without_animation),
		cmocka_unit_test(
			find_sounds_different_for_a_find_a_repeat_a_wrong_thing_and_a_miss),
		cmocka_unit_test(
			explore_narrates_what_is_chosen_and_a_cancelled_touch_chooses_nothing),
	};

	return cmocka_run_group_tests(tests, load_games, unload_games);
}
