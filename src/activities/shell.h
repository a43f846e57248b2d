/* Runs one activity, and owns what all of them share: the life of the view, taps, callouts, the
 * ending, playing again, and the pace of the attract loop. */
#pragma once

#include "activities/activity.h"
#include "base/random.h"
#include "media/sound.h"
#include "ui/lightbox.h"
#include "ui/player.h"

/* A field of an event. A list of them ends with one that has no name. */
struct event_field {
	const char *name;
	enum { EVENT_TEXT, EVENT_FLAG, EVENT_NUMBER, EVENT_NUMBERS } kind;
	int number;       /* also a flag, or how many `numbers` there are */
	const char *text; /* NULL for null */
	const int *numbers;
};

/* What a shell tells the kiosk: each is as the function below of the same name. */
struct shell_host {
	void (*event)(struct shell_host *host, const char *name, const struct event_field *fields);
	void (*pick)(struct shell_host *host, const struct activity *activity,
		     const struct object *object);
	void (*answer)(struct shell_host *host, const struct object *question, int answer,
		       bool is_vote);
	int64_t (*votes)(struct shell_host *host, const struct object *question, int answer);
	void (*end)(struct shell_host *host, const struct activity *activity, bool earned);
	void (*effect)(struct shell_host *host, enum effect effect);
	void (*narrate)(struct shell_host *host, const struct settings *settings);
	void (*allow_reading)(struct shell_host *host, const struct settings *settings);
	/* These two are as for a player_listener. */
	void (*play_track)(void *host, struct track *track);
	void (*playback)(struct shell_host *host, enum playback_state state, moment position);
};

/* Gives the id of the target that a finger at a point would reach, or NO_ITEM. */
struct picker {
	int (*pick)(void *data, struct point at);
	void *data;
};

enum { MAX_MARKS = 8 };

struct shell {
	/* For the game. These five change with each view, and `ui` is NULL between two. */
	const void *art;
	struct ui *ui;
	struct stage stage;
	struct callouts *callouts;
	struct picker picker; /* for `show` to set, if the targets' areas will not do */

	const struct activity *activity;
	void *game;
	struct lightbox lightbox;
	struct player *player;
	struct random random;
	bool ended;
	/* If not NULL, a deal that draws only some objects starts with this one. */
	const struct object *featured;

	bool shows_focus; /* for the kiosk to set */

	/* The shell's own. */
	const struct activity_type *type;
	struct shell_host *host;
	uint64_t seed;
	const char *praise; /* the label that the ending shows */
	bool is_dealt, is_updated;
	moment next_move, attract_end;
	struct target_list targets;
	int told[MAX_CALLOUTS], told_count;
	struct layer *mark_layer;
	struct sprite *marks[MAX_MARKS];
	int mark_count;
};

/* For games. The attract loop is silent and unrecorded, so a game need not ask who is playing. */

/* A tap chose this object, or nothing if NULL. */
void shell_pick(struct shell *shell, const struct object *object);
void shell_event(struct shell *shell, const char *name, const struct event_field *fields);
void shell_effect(struct shell *shell, enum effect effect);

/* The `view` event: a viewer has come to rest, sharp, with the whole picture lying in `rect`. */
void view_event_send(struct shell *shell, const char *name, struct rect rect);

/* Plays the `sound` of these settings, if any, and shows its `caption`. Whatever was being narrated
 * stops, so NULL only stops it. It also allows for reading. */
void shell_narrate(struct shell *shell, const struct settings *settings);

/* The `text` of these settings is now on show, and the countdown waits for a slow reader. */
void shell_allow_reading(struct shell *shell, const struct settings *settings);

/* Counts an answer to a question; and gives how many visitors have voted for one, in all. */
void shell_answer(struct shell *shell, const struct object *question, int answer, bool is_vote);
int64_t shell_votes(struct shell *shell, const struct object *question, int answer);

/* For a `touch` hook: does with a gesture what the shell does for a game that has none. */
void shell_select_on_lifting(struct shell *shell, struct gesture *gesture);

/* Leaves an icon on a disc for a moment. */
void shell_mark(struct shell *shell, struct point at, enum icon icon, moment now);

/* How long a move should take: longer when it is there to be watched. */
int shell_move_ms(const struct shell *shell, int usual_ms);

/* Shows the ending. A game that was not `earned` came to its end by itself, and is no win. */
void shell_end(struct shell *shell, bool earned, moment now);

/* Starts another game; builds the view again; and does both, as the finale's button does. */
void shell_deal(struct shell *shell, moment now);
void shell_show_again(struct shell *shell, moment now);
void shell_play_again(struct shell *shell, moment now);

/* The game's own, good until the next call of a function here. Empty between two views. */
const struct target_list *shell_targets(struct shell *shell);

/* For the kiosk. Between shell_hide and shell_show, input does nothing. */

/* With no `host` it is the attract loop's, and plays itself. */
struct shell *shell_create(const struct activity *activity, struct shell_host *host, uint64_t seed,
			   moment now);
void shell_destroy(struct shell *shell); /* accepts NULL */

/* `art` must last until shell_hide. Of `stage`, it takes `ui`, `jobs`, `room` and `bar`. */
void shell_show(struct shell *shell, const void *art, const struct stage *stage, moment now);
void shell_hide(struct shell *shell);

/* Builds a new game's view on an offscreen stage, and then its ending, for the sake of their
 * images. Safe on a worker thread. */
void shell_prerender(const struct activity *activity, const void *art, const struct stage *stage,
		     uint64_t seed);

/* Takes a gesture that no panel took. */
void shell_touch(struct shell *shell, struct gesture *gesture);
bool shell_press(struct shell *shell, enum press key, moment now);
int shell_target_at(struct shell *shell, struct point at);
void shell_select(struct shell *shell, struct touch_target target, moment now);

/* For Read aloud. The second is as an activity's `describe_target`. */
void shell_describe(struct shell *shell, struct description *description);
bool shell_describe_target(struct shell *shell, const struct touch_target *target,
			   struct description *description);

/* Selects any target at random, if there is one. */
void shell_select_any(struct shell *shell, struct random *random, moment now);

/* Selects at random a target that takes the game on, and then its destination if it has one.
 * Returns whether there was any. */
bool shell_make_move(struct shell *shell, moment now);

/* Call it before ui_advance. While it is `covered`, only a new view is brought up to date, and the
 * player. */
void shell_update(struct shell *shell, bool covered, moment now);
