/* One game with no kiosk around it, on a simulated clock. */
#pragma once

#include "activities/shell.h"
#include "support/ui_rig.h"

enum { RIG_FINGERS = 10 };

struct game_rig {
	struct shell_host host; /* first, so that callbacks can get back here */
	struct exhibit *exhibit;
	const struct activity *activity;
	const struct activity_type *type;
	struct ui_rig *screen;
	struct stage stage;
	void *art;
	struct shell *shell;
	moment now, wake;
	bool down[RIG_FINGERS];
	struct point fingers[RIG_FINGERS];

	int wins, other_ends, picks, answers, narrations;
	const struct object *picked; /* the latest */
	enum effect effect;          /* likewise */
	int effects[EFFECT_COUNT];
	moment ended_at;
};

/* These load the art. Nothing plays until game_rig_start. The first is of the bundled exhibit. */
struct game_rig *game_rig_create(const char *activity, struct ui_rig_options options);
struct game_rig *game_rig_open(const char *folder, const char *activity,
			       struct ui_rig_options options);
void game_rig_destroy(struct game_rig *rig);

/* Afresh, and with the counts at zero. */
void game_rig_start(struct game_rig *rig, uint64_t seed, bool attract);

/* Builds the view again in another style, on a screen of the same size. Lifts every finger. */
void game_rig_restyle(struct game_rig *rig, struct ui_style style);

/* The clock moves on, with no frame drawn. */
void game_rig_advance(struct game_rig *rig, moment length);

/* A sixtieth of a second passes, and a frame is drawn if one is needed. Returns whether it was. */
bool game_rig_step(struct game_rig *rig);
void game_rig_wait(struct game_rig *rig, moment length);

void game_rig_touch(struct game_rig *rig, enum contact_phase phase, int finger, struct point at);

/* As the select key does. */
void game_rig_select(struct game_rig *rig, struct touch_target target);

/* One of the first `fingers` lands, slides a little or a long way, lifts or is cancelled. */
void game_rig_fidget(struct game_rig *rig, struct random *random, int fingers);
