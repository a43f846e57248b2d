/* The rules of the runner, in fixed steps of time. A race is a plain value, so it can be copied and
 * played again from an earlier moment. */
#pragma once

#include "activities/runner/course.h"
#include "base/moment.h"

enum { STEP_MS = 4, STUMBLE_MS = 600, POINTS = 10 };

enum item_state { ITEM_AHEAD, ITEM_MET, ITEM_PASSED };

/* The player runs over open ground until the first jump, which lays the course ahead. */
enum race_phase { RACE_WARMING_UP, RACE_RUNNING, RACE_SLOWING, RACE_OVER };

/* Times are from the race's own beginning, and are whole steps. */
struct race {
	enum race_phase phase;
	bool plays_itself;
	moment time;
	double distance; /* of the player's middle */
	double start;    /* the distance at which the course begins */
	moment jumped, stumbled, finished;
	bool jump_waits; /* for the landing */
	int jumps, stumbles, prizes, score;
	int first_item, next_takeoff; /* of those still to come */
	struct {
		enum item_state state;
		moment time;
	} outcomes[MAX_ITEMS];
};

/* What a race is run on. It is not changed by running. */
struct racetrack {
	const struct course *course;
	const struct actor_set *actors;
	struct collider *collider;
};

/* Tells whether two shapes touch. */
struct collider *collider_create(void);
void collider_destroy(struct collider *collider);

void race_init(struct race *race, double distance, bool plays_itself);

/* Takes every whole step up to `time`. */
void race_run(struct race *race, const struct racetrack *track, moment time);

/* A little before landing counts as on landing. */
void race_jump(struct race *race);

bool race_is_airborne(const struct race *race);

/* In units a second. */
double race_speed(const struct race *race, const struct course *course);

/* An actor as it is now. */
struct actor_pose {
	const struct actor *actor;
	int frame;
	double x, y; /* of the middle of its foot: a distance, and a height above the ground */
};

struct actor_pose race_player(const struct race *race, const struct actor_set *actors);
struct actor_pose race_item(const struct race *race, const struct racetrack *track, int index);
