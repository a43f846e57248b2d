/* The bundled runner, driven as the kiosk drives a game. */
#include "support/test.h"

#include "activities/activity.h"
#include "kiosk/kiosk.h"
#include "support/ui_rig.h"

#include <string.h>

static const struct size size = {480, 270};
static const struct rect room = {0, 0, 480, 216}, bar = {60, 222, 380, 264};
static const struct activity *activity;
static const struct activity_type *type;
static void *art;

struct sitting {
	struct activity_host host;
	struct ui_rig *rig;
	struct stage stage;
	void *game;
	moment now, won_at;
	int effects[EFFECT_COUNT];
};

static void note_win(struct activity_host *host)
{
	struct sitting *sitting = (struct sitting *)host;

	assert_int_equal(sitting->won_at, 0);
	sitting->won_at = sitting->now;
}

static void note_effect(struct activity_host *host, enum effect effect)
{
	((struct sitting *)host)->effects[effect]++;
}

static void show(struct sitting *sitting, struct ui_style style)
{
	sitting->rig = ui_rig_create((struct ui_rig_options){size, .style = style});
	sitting->stage = (struct stage){sitting->rig->ui, room, bar};
	type->layout(sitting->game, art, &sitting->stage, sitting->now);
}

static void hide(struct sitting *sitting)
{
	type->hide(sitting->game);
	ui_rig_destroy(sitting->rig);
}

static void start(struct sitting *sitting, bool attract, struct ui_style style)
{
	*sitting = (struct sitting){{.attract = attract,
				     .won = note_win,
				     .played_out = note_win,
				     .effect = note_effect}};
	sitting->game = type->start(&sitting->host, activity, art, 1, 0);
	show(sitting, style);
}

static void stop(struct sitting *sitting)
{
	hide(sitting);
	type->stop(sitting->game);
}

static moment play(struct sitting *sitting, int length_seconds)
{
	moment wake = 0;

	for (int frame = 0; frame < 10 * length_seconds; frame++)
		wake = type->advance(sitting->game, sitting->now += millis(100));
	return wake;
}

TEST(with_nobody_there_it_plays_itself_to_the_end_and_rests)
{
	struct sitting sitting;

	start(&sitting, true, (struct ui_style){0});
	assert_true(play(&sitting, 50) == NEVER);
	assert_in_range(sitting.won_at, seconds(35), seconds(45));
	assert_int_equal(sitting.effects[EFFECT_JUMP], 16);
	assert_int_equal(sitting.effects[EFFECT_REFUSE], 0);
	stop(&sitting);
}

TEST(another_language_carries_on_the_same_run)
{
	struct sitting sittings[2];

	for (int changes = 0; changes < 2; changes++) {
		struct sitting *sitting = &sittings[changes];

		start(sitting, false, (struct ui_style){0});
		type->select(sitting->game, 0, 0);
		for (int i = 0; i < 4; i++) {
			play(sitting, 13);
			if (changes) {
				hide(sitting);
				show(sitting, (struct ui_style){i % 2 ? "fr" : "ar"});
			}
		}
		stop(sitting);
	}
	assert_true(sittings[0].won_at > 0 && sittings[0].won_at == sittings[1].won_at);
	assert_memory_equal(sittings[0].effects, sittings[1].effects, sizeof sittings[0].effects);
}

static bool row_moves(bool reduced_motion, int y)
{
	struct sitting sitting;
	struct bitmap rows[2];

	start(&sitting, false, (struct ui_style){.reduced_motion = reduced_motion});
	for (int i = 0; i < 2; i++) {
		play(&sitting, 1);
		rows[i] = bitmap_crop(ui_rig_draw(sitting.rig, sitting.now),
				      (struct rect){0, y, size.width, y + 1});
	}

	bool moves = memcmp(rows[0].pixels, rows[1].pixels, (size_t)size.width * 4) != 0;

	bitmap_finish(&rows[0]);
	bitmap_finish(&rows[1]);
	stop(&sitting);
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
	struct error error;
	struct exhibit *exhibit = exhibit_open("assets/exhibit", kiosk_schema(), &error);

	activity = exhibit_find(exhibit, "otter-run");
	type = activity_type_of(activity);
	art = type->load(&(struct art_request){exhibit, activity,
					       screen_from_panel(size, ROTATE_0, 21.5), room},
			 &error);

	int failed = cmocka_run_group_tests(tests, NULL, NULL);

	type->unload(art);
	exhibit_close(exhibit);
	return failed;
}
