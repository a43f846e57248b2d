#include "support/test.h"

#include "activities/runner/actor.h"
#include "activities/runner/rollback.h"
#include "base/memory.h"

/* How early or late a tap may be and still clear any obstacle. */
enum { LEEWAY_MS = 110 };

static struct actor_set actors;
static struct course course;
static struct racetrack track = {&course, &actors};

static void clear_cast(void)
{
	for (int part = 0; part < PART_STRIP; part++)
		for (int i = 0; i < actors.counts[part]; i++)
			actor_finish(&actors.by_part[part][i]);
	actors = (struct actor_set){0};
}

static void add_actor(enum actor_part part, struct size size, struct rect painted)
{
	struct bitmap bitmap = bitmap_create(size);

	bitmap_fill(&bitmap, painted, 0xff000000);
	actors.by_part[part][actors.counts[part]++] = (struct actor){
		.size = size, .frame_count = 1, .shapes = {image_create(&bitmap, ROTATE_0)}};
}

/* Solid boxes, since any other shape of that size is easier to clear. One in four is the largest.
 */
static void deal(uint64_t seed, int jumps)
{
	struct random random = {seed};

	clear_cast();
	for (int part = 0; part < PART_STRIP; part++) {
		struct size size = largest_actor[part];

		if (seed % 4)
			size = (struct size){random_between(&random, 40, size.width),
					     random_between(&random, 40, size.height)};
		add_actor((enum actor_part)part, size, rect_of(size));
	}
	course_lay(&course, &actors, jumps, &random);
}

static void run_step(struct race *race)
{
	race_run(race, &track, race->time + millis(STEP_MS));
}

static void start(struct race *race)
{
	race_init(race, 0, false);
	race_jump(race);
}

/* Runs to the next takeoff, give or take, and jumps. */
static void take_jump(struct race *race, int index, int late_ms)
{
	double x = course.takeoffs[index];

	while (race->distance - race->start < x + course_pace(&course, x) * late_ms / 1000)
		run_step(race);
	race_jump(race);
}

TEST(every_course_can_be_cleared_with_time_to_spare)
{
	struct race race;

	for (uint64_t seed = 0; seed < 60; seed++) {
		struct random random = {seed};

		deal(seed, seed % 20 ? random_between(&random, MIN_JUMPS, 20) : MAX_JUMPS);
		start(&race);
		for (int i = 0; i < course.jump_count; i++)
			take_jump(&race, i, random_between(&random, -1, 1) * LEEWAY_MS);
		race_run(&race, &track, NEVER);
		assert_int_equal(race.stumbles, 0);
		assert_int_equal(race.jumps, course.jump_count + 1);
		assert_int_equal(race.phase, RACE_OVER);
	}
}

TEST(a_stumble_never_spoils_the_next_jump)
{
	struct race race;

	for (uint64_t seed = 0; seed < 24; seed++) {
		deal(seed, 30);
		start(&race);
		for (int i = 1; i + 1 < course.jump_count; i += 2) {
			int before = race.stumbles;

			take_jump(&race, i, 500);
			take_jump(&race, i + 1, -LEEWAY_MS);
			race_run(&race, &track, race.time + millis(JUMP_MS));
			assert_in_range(race.stumbles, before, before + 1);
			assert_true(race.stumbled < race.jumped);
		}
		assert_true(race.stumbles > 0);
	}
}

TEST(playing_itself_it_scores_every_point)
{
	struct race race;

	for (uint64_t seed = 0; seed < 24; seed++) {
		deal(seed, 20);
		race_init(&race, 12345, true);
		race_run(&race, &track, NEVER);
		assert_int_equal(race.score, course.item_count * POINTS);
	}
}

TEST(the_pace_rises_gently)
{
	deal(1, MIN_JUMPS);
	assert_true(course_pace(&course, course.length) > course_pace(&course, 0));
	for (int x = 0; x < 50000; x += 1000) {
		double rise = course_pace(&course, x + 1000) / course_pace(&course, x);

		assert_true(rise >= 1 && rise < 1.02);
	}
}

TEST(the_course_waits_for_the_first_jump_and_ends_even_without_another)
{
	struct race race;

	deal(1, 6);
	race_init(&race, 0, false);
	race_run(&race, &track, seconds(100));
	assert_int_equal(race.phase, RACE_WARMING_UP);
	assert_int_equal(race.stumbles, 0);
	race_jump(&race);
	race_run(&race, &track, seconds(130));
	assert_int_equal(race.phase, RACE_OVER);
	assert_int_equal(race.stumbles, 5);
}

TEST(only_painted_pixels_collide)
{
	struct race race;

	/* Two frames of a player that fills the lower 60, so that it does not hop; and a bar whose
	 * box reaches the ground but whose paint starts at `clearance`. */
	for (int clearance = 59; clearance <= 60; clearance++) {
		clear_cast();
		add_actor(PART_PLAYER, (struct size){100, 100}, (struct rect){0, 40, 100, 100});
		add_actor(PART_OBSTACLE, (struct size){100, 100},
			  (struct rect){0, 0, 100, 100 - clearance});

		struct actor *player = &actors.by_part[PART_PLAYER][0];

		player->shapes[player->frame_count++] = image_retain(player->shapes[0]);
		course = (struct course){{{PART_OBSTACLE, 0, 2000}}, 1, .length = 3000};
		start(&race);
		race_run(&race, &track, NEVER);
		assert_int_equal(race.stumbles, clearance < 60);
	}
}

TEST(a_tap_just_before_landing_is_kept)
{
	struct race race;

	deal(1, 6);
	for (int early = 100; early <= 400; early += 300) {
		start(&race);
		race_run(&race, &track, millis(JUMP_MS - early));
		race_jump(&race);
		race_run(&race, &track, millis(JUMP_MS + 20));
		assert_int_equal(race_is_airborne(&race), early == 100);
	}
}

/* As the kiosk does, it draws each frame one period before the frame is shown. */
static struct race play_at(moment period, uint64_t seed)
{
	static struct rollback rollback;
	struct random random = {seed};
	moment tap = millis(700);

	rollback_init(&rollback, 0, false, 0);
	for (moment now = 0; rollback.race.phase != RACE_OVER; now += period) {
		for (; tap <= now; tap += random_between(&random, 20000, 1800000))
			rollback_tap(&rollback, &track, tap);
		rollback_advance(&rollback, &track, now + period);
	}
	return rollback.race;
}

TEST(play_is_the_same_at_any_frame_rate)
{
	const moment periods[] = {6944, 20000, 33333, 100000};

	for (uint64_t seed = 0; seed < 6; seed++) {
		deal(seed, 12);

		struct race usual = play_at(16667, seed);

		assert_true(usual.prizes > 0 && usual.stumbles > 0);
		for (int i = 0; i < COUNT_OF(periods); i++) {
			struct race other = play_at(periods[i], seed);

			assert_int_equal(other.score, usual.score);
			assert_int_equal(other.finished, usual.finished);
			for (int item = 0; item < course.item_count; item++)
				assert_int_equal(other.outcomes[item].time,
						 usual.outcomes[item].time);
		}
	}
}

TEST(time_out_of_sight_does_not_count)
{
	static struct rollback rollback;

	deal(1, 6);
	rollback_init(&rollback, 0, true, seconds(5));
	rollback_advance(&rollback, &track, seconds(6));
	rollback_resume(&rollback, seconds(7));
	rollback_advance(&rollback, &track, seconds(8));
	rollback_advance(&rollback, &track, seconds(9000));
	assert_int_equal(rollback.race.time, seconds(2));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_course_can_be_cleared_with_time_to_spare),
		cmocka_unit_test(a_stumble_never_spoils_the_next_jump),
		cmocka_unit_test(playing_itself_it_scores_every_point),
		cmocka_unit_test(the_pace_rises_gently),
		cmocka_unit_test(the_course_waits_for_the_first_jump_and_ends_even_without_another),
		cmocka_unit_test(only_painted_pixels_collide),
		cmocka_unit_test(a_tap_just_before_landing_is_kept),
		cmocka_unit_test(play_is_the_same_at_any_frame_rate),
		cmocka_unit_test(time_out_of_sight_does_not_count),
	};

	track.collider = collider_create();

	int failed = cmocka_run_group_tests(tests, NULL, NULL);

	collider_destroy(track.collider);
	clear_cast();
	return failed;
}
