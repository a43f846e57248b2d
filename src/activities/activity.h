/* What a kind of activity is: its rules and its look. The shell (shell.h) does the rest.
 *
 *	load (on a worker)  deal  show  { touch | select | press | update }...  finish  unload
 *
 * The view is shown afresh whenever the language, the text size or the screen changes, and with new
 * art for a new screen. So the game's state holds no pixels, and no positions in pixels. */
#pragma once

#include "ui/finale.h"

/* What loading may know: the same for every language and text size. */
struct art_request {
	const struct exhibit *exhibit;
	const struct activity *activity;
	struct screen screen;
	struct rect room; /* as on the stage */
};

struct layered_art;

/* What an activity tells `vitrine check` about the art that it has loaded for one screen. */
struct review {
	/* Visitors touch these layers where they are painted. That covers their size, their
	 * transparency, and objects that are covered, too small or too high. */
	void (*layers)(struct review *review, const struct layered_art *art);
	/* After `layers`: the game cannot be won without a touch on this object. */
	void (*needs)(struct review *review, const struct object *object);
	/* Anything else that must be touched, apart from widgets. `what` is a plural, such as "the
	 * bins", and of all the areas that are given for it, the hardest to reach counts. */
	void (*target)(struct review *review, const char *what, struct rect area);
	/* Any other picture: the whole of it would be this large on the screen. */
	void (*picture)(struct review *review, const struct asset *asset, struct size shown);
	/* This picture ought to have a transparent ground. */
	void (*cutout)(struct review *review, const struct asset *asset);
	/* What only the game can know. Each is a line of cause and remedy, without the activity's
	 * name. The first is for what spoils a visit, such as a game that cannot be won. */
	void (*spoils)(struct review *review, const char *format, ...) PRINTF_LIKE(2, 3);
	void (*advise)(struct review *review, const char *format, ...) PRINTF_LIKE(2, 3);
};

/* Filled in with what suits most games. */
struct ending {
	struct finale_spec finale; /* its `near` is also where the confetti comes from */
	bool has_own_card;         /* in place of the finale */
	bool has_confetti;
};

/* How far a game has gone with an object. */
enum showing {
	SHOWING_IN_VIEW, /* a wall has been scrolled to it */
	SHOWING_OPEN,    /* its card, its picture or its question shows */
	SHOWING_OUTCOME, /* it has been answered; or, with no object, the game has ended */
};

/* What a game is showing. All of it is optional. */
struct whereabouts {
	const struct object *subject; /* by default that of the latest card */
	enum showing showing;
	bool fills_screen;     /* the whole view is about the subject */
	struct camera *camera; /* these two lie in the game's state */
	struct article_place *story;
};

/* Only `kind`, `invitation`, `size`, `show`, `targets` and `select` are needed. */
struct activity_type {
	struct activity_kind kind; /* first, so that activity_type_of can get back here */
	const char *invitation;    /* the label on its menu card */
	const char *(*invitation_for)(const struct activity *activity); /* if that depends on it */
	const char *praise; /* the label for a win; NULL if it has no end */
	enum icon icon;
	enum icon (*icon_for)(const struct activity *activity); /* if that depends on it */
	/* The attract loop's pause before its first move and between moves, and how long one takes.
	 * With no `step_ms`, it makes none. */
	struct {
		int first_ms, step_ms, move_ms;
		bool is_calm; /* it shows its pictures whole, so it plays in the plain look too */
	} attract;
	/* If not 0, `check` and a trial show only about so many objects, evenly spread. */
	int most_checked;

	/* On a worker thread: decodes and prepares every picture. NULL on failure. */
	void *(*load)(const struct art_request *request, struct error *error);
	void (*unload)(void *art);
	/* On a worker thread: a picture for the menu, of the activity's own shape, fitted into
	 * `room`. By default it is the activity's layers, flattened. */
	bool (*poster)(const struct exhibit *exhibit, const struct activity *activity,
		       struct size room, struct bitmap *poster, struct error *error);
	/* For a collection: the size at which it loads each picture with `is_thumbnail`, so that an
	 * update can fill the cache ahead. */
	struct size (*thumbnail_size)(const struct screen *screen, struct size picture);
	void (*review)(const struct activity *activity, const void *art, struct review *review);

	/* Of the game's state, which starts zeroed but for its first member, a `struct shell *`. */
	size_t size;
	/* Starts a game: the first, or one after another. By default the state is zeroed again. */
	void (*deal)(void *game, moment now);
	void (*finish)(void *game); /* frees what the state holds */

	/* These build the view from the state, on the shell's stage and in this order. The attract
	 * loop leaves out `show_controls`, which adds what there is to read or press. `tell` opens
	 * again each callout that the last view had.
	 *
	 * A worker also runs `deal` and the first three on a game of its own, to draw ahead
	 * whatever they keep by a key (ui/images.h). So they change nothing but the game and the
	 * stage, and start no job if the ui is offscreen. */
	void (*show)(void *game, moment now);
	void (*show_controls)(void *game, moment now);
	void (*show_ending)(void *game, struct ending *ending, moment now);
	void (*tell)(void *game, int id, moment now);
	/* Before each frame, as an animation's step is. `now` is when the frame will show. */
	void (*update)(void *game, moment now);

	/* Adds what can be touched now, apart from widgets. */
	void (*targets)(void *game, struct target_list *targets);
	/* A finger, the select key or the attract loop has chosen the target whose id is the tap's
	 * item. That is NO_ITEM for a miss. */
	void (*select)(void *game, const struct gesture *tap);
	/* For games with dragging: takes every gesture that no panel took, in place of `select`. */
	void (*touch)(void *game, struct gesture *gesture);
	/* Is offered each key before the focus is, and returns whether it took it. */
	bool (*press)(void *game, enum press key, moment now);

	/* For the studio's preview (whereabouts.h). The first adds what the shell cannot know. The
	 * second is for a new game that `featured` the object, if selecting that would not do. */
	void (*locate)(void *game, struct whereabouts *where);
	void (*turn_to)(void *game, const struct object *object, enum showing showing, moment now);

	/* For Read aloud. The shell describes the activity's own words, callouts and the praise,
	 * and the first adds the rest, such as a prompt. The second is for targets that an object's
	 * title or a label of the same name would not describe, and returns whether this is one. */
	void (*describe)(void *game, struct description *description);
	bool (*describe_target)(void *game, const struct touch_target *target,
				struct description *description);
	bool has_story_last; /* its `text` is the reward for a win */
};

/* Every kind, ending with NULL. */
extern const struct activity_type *const activity_types[];

static inline const struct activity_type *activity_type_of(const struct activity *activity)
{
	return (const struct activity_type *)activity->kind;
}

/* The label on its menu card. */
static inline const char *activity_invitation(const struct activity *activity)
{
	const struct activity_type *type = activity_type_of(activity);

	return type->invitation_for ? type->invitation_for(activity) : type->invitation;
}
