/* Hosts one game, and keeps the order of calls that activity.h promises: each function here does
 * nothing at a time when its call would be out of turn. */
#pragma once

#include "activities/activity.h"

/* A zeroed play has no game. */
struct play {
	const struct activity *activity;
	void *game;
	const void *art; /* NULL unless it is laid out */
	struct stage stage;
	bool is_under_way;       /* a visitor has acted in it, and so has something to lose */
	bool advanced;           /* since it was laid out */
	bool down[MAX_CONTACTS]; /* by id: the contacts whose landing this layout saw */
};

void play_start(struct play *play, struct activity_host *host, const struct activity *activity,
		const void *art, uint64_t seed, moment now);
void play_stop(struct play *play);

void play_show(struct play *play, const void *art, const struct stage *stage, moment now);
void play_hide(struct play *play);

void play_touch(struct play *play, const struct contact *contact);
bool play_press(struct play *play, enum press key, moment now);
int play_stops(struct play *play, struct stop *stops, int capacity);
void play_select(struct play *play, intptr_t id, moment now);

/* While it is `covered`, the game is advanced only to complete a new layout. */
moment play_advance(struct play *play, bool covered, moment now);
