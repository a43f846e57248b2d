/* The rules of pairs and the quiz, and both games under ten fingers. */
#include "activities/deck.h"
#include "activities/pairs/rules.h"
#include "activities/quiz/rules.h"
#include "base/memory.h"
#include "support/game_rig.h"
#include "support/png_file.h"
#include "support/scratch.h"
#include "support/test.h"

enum { PICTURES = 40, QUESTIONS = 200 };

TEST(a_deck_repeats_nothing_from_the_last_hand_and_reaches_everything)
{
	enum { SIZE = 13, HAND = 6 };
	struct random random = {.state = 1};
	struct deck deck = {0};
	unsigned last = 0;
	unsigned ever = 0;

	for (int game = 0; game < 20; game++) {
		const int *hand = deck_draw(&deck, SIZE, HAND, &random);
		unsigned drawn = 0;

		for (int i = 0; i < HAND; i++)
			drawn |= 1U << hand[i];
		assert_int_equal(__builtin_popcount(drawn), HAND);
		assert_int_equal(drawn & last, 0);
		last = drawn;
		ever |= drawn;
	}
	assert_int_equal(ever, (1U << SIZE) - 1);
	deck_finish(&deck);
}

static int unlike(const struct pairs_round *round, int card)
{
	int other = 0;

	while (round->cards[other].is_matched ||
	       round->cards[other].pair == round->cards[card].pair)
		other++;
	return other;
}

TEST(a_miss_passes_the_turn_and_a_match_keeps_it)
{
	struct pairs_round round = {.has_two_players = true};

	round_deal(&round, (const int[]){7, 8, 9}, 3, &(struct random){.state = 1});

	int other = unlike(&round, 0);

	assert_int_equal(round_turn_card(&round, 0, 0), TURN_FIRST);
	assert_int_equal(round_turn_card(&round, 0, 0), TURN_NOTHING);
	assert_int_equal(round_turn_card(&round, other, 0), TURN_WRONG);
	assert_int_equal(round.player, 1);
	assert_int_equal(round_turn_card(&round, round.cards[other].twin, seconds(1)), TURN_MATCH);
	assert_int_equal(round_turn_card(&round, round.cards[0].twin, seconds(2)), TURN_FIRST);
	assert_int_equal(round_turn_card(&round, 0, seconds(2)), TURN_MATCH);
	assert_int_equal(round_score(&round, 0), 0);
	assert_int_equal(round_score(&round, 1), 2);
	round_set_players(&round, 1);
	assert_int_equal(round_score(&round, 0), 2);
}

TEST(percentages_add_up_and_are_each_within_one)
{
	struct random random = {.state = 1};

	for (int trial = 0; trial < 2000; trial++) {
		int count = random_between(&random, 2, MAX_ANSWERS);
		int64_t votes[MAX_ANSWERS];
		int64_t total = 0;
		int percents[MAX_ANSWERS];
		int sum = 0;

		for (int i = 0; i < count; i++)
			total += votes[i] = (int64_t)random_below(&random, 5) << trial % 38;
		share_out_percent(votes, count, percents);
		for (int i = 0; i < count; i++) {
			sum += percents[i];
			assert_true(llabs(percents[i] * total - votes[i] * 100) < MAX(total, 1));
		}
		assert_int_equal(sum, total ? 100 : 0);
	}
}

static int make_exhibit(void **state)
{
	char *folder = scratch_create();
	g_autofree char *birds = g_build_filename(folder, "birds.pairs", NULL);
	g_autofree char *ini = g_build_filename(folder, INI_NAME, NULL);
	g_autoptr(GString) text = g_string_new("[birds/b1]\nmatch = b2\n[tides]\ntype = quiz\n");
	struct bitmap picture = bitmap_create((struct size){30, 20});

	bitmap_fill(&picture, rect_of(picture.size), 0xff336699);
	g_mkdir_with_parents(birds, 0755);
	for (int i = 0; i < PICTURES; i++) {
		g_autofree char *path = g_strdup_printf("%s/b%d.png", birds, i);

		assert_true(png_file_write(&picture, path, &(struct error){0}));
	}
	for (int i = 0; i < QUESTIONS; i++)
		g_string_append_printf(
			text, "[tides/q%d]\nanswer1 = Yes\nanswer2 = birds.pairs/b3.png\n%s", i,
			i % 3 ? "right = 1\nwhy = Because\n" : "");
	bitmap_finish(&picture);
	*state = folder;
	return !g_file_set_contents(ini, text->str, -1, NULL);
}

static int remove_exhibit(void **state)
{
	scratch_destroy(*state);
	return 0;
}

static void count_load(void *count, const struct asset *asset G_GNUC_UNUSED,
		       struct picture_request *request G_GNUC_UNUSED)
{
	g_atomic_int_inc((int *)count);
}

static void ignore_load(void *data G_GNUC_UNUSED, const struct asset *asset G_GNUC_UNUSED,
			const struct error *failure G_GNUC_UNUSED)
{
}

static const char *const games[] = {"birds", "tides"};
static const struct ui_rig_options small_screen = {.size = {320, 240}, .diagonal = 5};

static void only_the_pictures_in_play_are_loaded(void **state)
{
	for (int game = 0; game < COUNT_OF(games); game++) {
		int loads = 0;
		struct asset_auditor auditor = {
			.data = &loads, .will_load = count_load, .has_loaded = ignore_load};

		asset_audit(&auditor);

		struct game_rig *rig = game_rig_open(*state, games[game], small_screen);

		game_rig_start(rig, 1, false);
		game_rig_wait(rig, seconds(1));
		game_rig_destroy(rig);
		asset_audit(NULL);
		assert_in_range(loads, 1, 7);
	}
}

static void crowd_round(struct game_rig *rig, uint64_t seed)
{
	struct random random = {.state = seed};

	for (int step = 0; step < 300; step++) {
		game_rig_fidget(rig, &random, RIG_FINGERS);
		game_rig_advance(rig, millis(random_below(&random, 80)));
		if (!random_below(&random, 100))
			game_rig_restyle(rig, (struct ui_style){.language = step % 2 ? "ar" : "en",
								.large_text = step % 3,
								.reduced_motion = step % 5 == 0});
	}
}

static void after_ten_random_fingers_each_game_is_won_once(void **state)
{
	for (int game = 0; game < COUNT_OF(games); game++) {
		struct game_rig *rig = game_rig_open(*state, games[game], small_screen);

		for (uint64_t seed = 1; seed <= 12; seed++) {
			game_rig_start(rig, seed, false);
			crowd_round(rig, seed);
			for (int move = 0; move < 40 && !rig->wins; move++) {
				shell_make_move(rig->shell, rig->now);
				rig->wake = rig->now;
				game_rig_advance(rig, millis(20));
				game_rig_advance(rig, millis(500));
			}
			assert_int_equal(rig->wins, 1);
			crowd_round(rig, ~seed);
			assert_int_equal(rig->wins + rig->other_ends, 1);
		}
		game_rig_destroy(rig);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_deck_repeats_nothing_from_the_last_hand_and_reaches_everything),
		cmocka_unit_test(a_miss_passes_the_turn_and_a_match_keeps_it),
		cmocka_unit_test(percentages_add_up_and_are_each_within_one),
		cmocka_unit_test(only_the_pictures_in_play_are_loaded),
		cmocka_unit_test(after_ten_random_fingers_each_game_is_won_once),
	};

	return cmocka_run_group_tests(tests, make_exhibit, remove_exhibit);
}
