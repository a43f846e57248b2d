#include "activities/runner/race.h"

#include "base/memory.h"
#include "pick/pick.h"

#include <math.h>
#include <stdlib.h>

enum { EARLY_TAP_MS = 160, SET_OFF_MS = 500, SLOW_DOWN_MS = 900, FRAME_MS = 125, BOB_MS = 1100 };
enum { STRIDE = 480, HOP = 14, BOB = 12 };

/* No actor is wider than this, so items further off than this need no look. */
enum { NEAR = 400 };

/* The picker compares masks; it only needs the two on a scene, which is never drawn. */
struct collider {
	struct scene *scene;
	struct layer *layer;
};

struct collider *collider_create(void)
{
	struct collider *collider = memory_create(1, sizeof *collider);

	collider->scene = scene_create((struct size){NEAR, NEAR}, ROTATE_0);
	collider->layer = scene_add_layer(collider->scene, 0);
	return collider;
}

void collider_destroy(struct collider *collider)
{
	scene_destroy(collider->scene);
	free(collider);
}

static struct rect box_of(struct actor_pose pose, double from)
{
	struct size size = pose.actor->size;

	return rect_at((struct point){(int)lround(pose.x - from) - size.width / 2,
				      (int)lround(-pose.y) - size.height},
		       size);
}

static bool collider_touches(struct collider *collider, struct actor_pose player,
			     struct actor_pose other)
{
	struct rect own = box_of(player, player.x);
	struct rect box = box_of(other, player.x);

	if (!rect_overlaps(own, box))
		return false;

	bool touch = sprites_collide(
		layer_add_sprite(collider->layer, player.actor->shapes[player.frame],
				 (struct point){0}),
		layer_add_sprite(collider->layer, other.actor->shapes[other.frame],
				 point_subtract(rect_origin(box), rect_origin(own))));

	layer_clear(collider->layer);
	return touch;
}

void race_init(struct race *race, double distance, bool plays_itself)
{
	*race = (struct race){.phase = plays_itself ? RACE_RUNNING : RACE_WARMING_UP,
			      .plays_itself = plays_itself,
			      .distance = distance,
			      .start = distance,
			      .jumped = -millis(JUMP_MS),
			      .stumbled = -millis(STUMBLE_MS)};
}

/* How much of `milliseconds` has gone by since `then`, from 0 to 1. */
static double share_since(const struct race *race, moment then, int milliseconds)
{
	return fmin((double)(race->time - then) / (double)millis(milliseconds), 1);
}

bool race_is_airborne(const struct race *race)
{
	return race->time - race->jumped < millis(JUMP_MS);
}

double race_speed(const struct race *race, const struct course *course)
{
	double speed = course_pace(course, race->distance - race->start) *
		       share_since(race, 0, SET_OFF_MS) *
		       (0.35 + 0.65 * share_since(race, race->stumbled, STUMBLE_MS));

	return race->phase < RACE_SLOWING
		       ? speed
		       : speed * (1 - share_since(race, race->finished, SLOW_DOWN_MS));
}

/* From 0 up to 1 and back, once for each whole `turns`. */
static double bounce(double turns)
{
	double part = turns - floor(turns);

	return 4 * part * (1 - part);
}

struct actor_pose race_player(const struct race *race, const struct actor_set *actors)
{
	struct actor_pose pose = {.actor = &actors->by_part[PART_PLAYER][0], .x = race->distance};
	double strides = race->distance / STRIDE;

	if (race_is_airborne(race))
		pose.y = jump_height(share_since(race, race->jumped, JUMP_MS));
	else if (pose.actor->frame_count > 1)
		pose.frame = (int)((strides - floor(strides)) * pose.actor->frame_count);
	else if (race->phase < RACE_SLOWING)
		pose.y = HOP * bounce(2 * strides);
	return pose;
}

struct actor_pose race_item(const struct race *race, const struct racetrack *track, int index)
{
	const struct course_item *item = &track->course->items[index];
	const struct actor *actor = &track->actors->by_part[item->part][item->actor];
	double bob = BOB * bounce((double)race->time / (double)millis(BOB_MS) + index * 0.3);
	moment frame_length = actor->cycle ? actor->cycle / actor->frame_count : millis(FRAME_MS);

	return (struct actor_pose){.actor = actor,
				   .frame = (int)(race->time / frame_length % actor->frame_count),
				   .x = race->start + item->x,
				   .y = item->y + (item->part == PART_PRIZE ? bob : 0)};
}

void race_jump(struct race *race)
{
	if (race->phase == RACE_WARMING_UP)
		race->phase = RACE_RUNNING;
	if (race->phase != RACE_RUNNING)
		return;
	race->jump_waits = race_is_airborne(race) &&
			   race->time - race->jumped >= millis(JUMP_MS - EARLY_TAP_MS);
	if (race_is_airborne(race))
		return;
	race->jumped = race->time;
	race->jumps++;
}

static void settle_item(struct race *race, enum actor_part part, int index, enum item_state state)
{
	race->outcomes[index].state = state;
	race->outcomes[index].time = race->time;
	if (state == (part == PART_PRIZE ? ITEM_MET : ITEM_PASSED))
		race->score += POINTS;
	if (state == ITEM_MET && part == PART_PRIZE)
		race->prizes++;
	if (state == ITEM_MET && part == PART_OBSTACLE) {
		race->stumbled = race->time;
		race->stumbles++;
	}
}

static void meet_items(struct race *race, const struct racetrack *track)
{
	const struct course *course = track->course;
	double x = race->distance - race->start;

	for (int i = race->first_item; i < course->item_count && course->items[i].x < x + NEAR;
	     i++) {
		bool behind = course->items[i].x < x - NEAR;

		if (behind)
			race->first_item = i + 1;
		if (race->outcomes[i].state != ITEM_AHEAD)
			continue;
		if (behind)
			settle_item(race, course->items[i].part, i, ITEM_PASSED);
		else if (collider_touches(track->collider, race_player(race, track->actors),
					  race_item(race, track, i)))
			settle_item(race, course->items[i].part, i, ITEM_MET);
	}
}

static void follow_course(struct race *race, const struct racetrack *track)
{
	const struct course *course = track->course;
	double x = race->distance - race->start;

	if (race->next_takeoff < course->jump_count && x >= course->takeoffs[race->next_takeoff]) {
		race->next_takeoff++;
		race->jump_waits |= race->plays_itself;
	}
	if (race->jump_waits && !race_is_airborne(race))
		race_jump(race);
	meet_items(race, track);
	if (x >= course->length) {
		race->phase = RACE_SLOWING;
		race->finished = race->time;
	}
}

void race_run(struct race *race, const struct racetrack *track, moment time)
{
	while (race->phase != RACE_OVER && race->time + millis(STEP_MS) <= time) {
		race->time += millis(STEP_MS);
		race->distance += race_speed(race, track->course) * STEP_MS / 1000;
		if (race->phase == RACE_WARMING_UP)
			race->start = race->distance;
		else if (race->phase == RACE_RUNNING)
			follow_course(race, track);
		else if (race->time - race->finished >= millis(SLOW_DOWN_MS) &&
			 !race_is_airborne(race))
			race->phase = RACE_OVER;
	}
}
