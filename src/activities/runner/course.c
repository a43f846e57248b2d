#include "activities/runner/course.h"

#include <math.h>

enum { FIRST_PACE = 840, LAST_PACE = 1080, JUMP_APEX = 400, RUN_UP = 2200 };

/* The pace rises over a short course only as fast as over one of this many jumps. */
enum { GENTLEST_JUMPS = 16, USUAL_STRIDE = 2350 };

/* From one takeoff to the next. Even the shortest leaves time to land late, stumble and recover. */
static const double first_gap = 2.5, last_gap = 1.9, gap_spread = 0.6;

static double progress_at(const struct course *course, double x)
{
	int jumps = int_max(course->jump_count, GENTLEST_JUMPS);

	return fmin(fmax(x / (jumps * USUAL_STRIDE), 0), 1);
}

double course_pace(const struct course *course, double x)
{
	return FIRST_PACE + (LAST_PACE - FIRST_PACE) * progress_at(course, x);
}

/* Flatter on top than a thrown stone, which forgives an early or a late tap. */
double jump_height(double progress)
{
	double square = (2 * progress - 1) * (2 * progress - 1);

	return JUMP_APEX * (1 - (square + square * square) / 2);
}

/* In the way of the middle of a player whose feet are at `height`. */
static void add_prize(struct course *course, const struct actor_set *actors, int actor, double x,
		      double height)
{
	int player = actors->by_part[PART_PLAYER][0].size.height;
	int own = actors->by_part[PART_PRIZE][actor].size.height;

	course->items[course->item_count++] =
		(struct course_item){.part = PART_PRIZE,
				     .actor = actor,
				     .x = (int)x,
				     .y = (int)height + int_max((player - own) / 2, 0)};
}

/* Prizes trace the best jump, so following them teaches its timing. */
static void add_jump(struct course *course, const struct actor_set *actors, int takeoff,
		     bool blocked, struct random *random)
{
	double reach = course_pace(course, takeoff) * JUMP_MS / 1000;
	int prize = random_below(random, actors->counts[PART_PRIZE]);
	bool arc = !blocked || random_below(random, 2);

	if (arc)
		add_prize(course, actors, prize, takeoff + 0.24 * reach, jump_height(0.24));
	add_prize(course, actors, prize, takeoff + reach / 2, jump_height(0.5));
	if (blocked)
		course->items[course->item_count++] = (struct course_item){
			.part = PART_OBSTACLE,
			.actor = random_below(random, actors->counts[PART_OBSTACLE]),
			.x = (int)(takeoff + reach / 2)};
	if (arc)
		add_prize(course, actors, prize, takeoff + 0.76 * reach, jump_height(0.76));
}

void course_lay(struct course *course, const struct actor_set *actors, int jumps,
		struct random *random)
{
	int x = RUN_UP;

	*course = (struct course){.jump_count = jumps};
	for (int i = 0; i < jumps; i++) {
		double gap = first_gap + (last_gap - first_gap) * progress_at(course, x) +
			     gap_spread * random_unit(random);
		double pace = course_pace(course, x);

		/* The first jump, and one now and then, is only for prizes. */
		add_jump(course, actors, x, i % 6 != 0, random);
		course->takeoffs[i] = x;
		if (random_below(random, 3) == 0)
			add_prize(course, actors, random_below(random, actors->counts[PART_PRIZE]),
				  x + pace * (gap + JUMP_MS / 1000.0) / 2, 0);
		x += (int)(pace * gap);
	}
	course->length = x;
}
