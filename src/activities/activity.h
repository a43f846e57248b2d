/* What a game is: its rules and its look. The kiosk owns time, seeds, loading, menus and devices.
 *
 *	load (on a worker)  start  layout  { touch | select | press | advance }  hide  stop  unload
 *
 * When the language or the text size changes, the kiosk calls hide and layout again; when the
 * screen changes it also loads new art in between. So state holds no pixels, and no positions in
 * pixels. Input and `advance` come only while the game is laid out. */
#pragma once

#include "activities/review.h"
#include "base/jobs.h"
#include "base/random.h"
#include "media/sound.h"
#include "ui/shape.h"
#include "ui/ui.h"

/* What a game tells the kiosk. */
struct activity_host {
	struct jobs *jobs;
	/* Nobody is there. The game plays itself, with no controls, cards or titles, calls `won`
	 * if it comes to an end, and gets no input. */
	bool attract;
	/* During `touch`: this UP ends the rest of a hand beside someone who is playing. It may be
	 * a slow press too, so take it as one only where that costs the player nothing. */
	bool hand_rested;

	/* A tap chose this object, or nothing if NULL. */
	void (*picked)(struct activity_host *host, const struct object *object);
	/* A puzzle was dealt or laid out somewhere new, or a move was made. */
	void (*board)(struct activity_host *host, int columns, int rows, const uint8_t *tiles,
		      struct rect area);
	/* The game has ended. The first is a visitor's win, and is counted. The second is for an
	 * end that it came to by itself. */
	void (*won)(struct activity_host *host);
	void (*played_out)(struct activity_host *host);
	void (*effect)(struct activity_host *host, enum effect effect);
	/* Plays the `sound` of these settings, if any, and shows its `caption`. Whatever was being
	 * narrated stops, so NULL only stops it. It also allows for reading, as below. */
	void (*narrate)(struct activity_host *host, const struct settings *settings);
	/* The `text` of these settings is now on show, and the countdown waits for a slow reader.
	 */
	void (*allow_reading)(struct activity_host *host, const struct settings *settings);
};

/* Where a game may put its controls. Art may fill the whole screen, beneath the kiosk's own. */
struct stage {
	struct ui *ui;
	struct rect room; /* the screen above the bar */
	struct rect bar;  /* the free middle of the bar, one control high; may be narrow or empty */
};

/* What loading may know: the same for every language and text size. */
struct art_request {
	const struct exhibit *exhibit;
	const struct activity *activity;
	struct screen screen;
	struct rect room; /* as in the stage */
};

struct activity_type {
	struct activity_kind kind; /* first, so that activity_type_of can get back here */
	const struct label *labels;
	const struct label *invitation; /* on its menu card, such as "Slide the tiles" */
	enum icon icon;

	/* On a worker thread: decodes and prepares every picture. NULL on failure. */
	void *(*load)(const struct art_request *request, struct error *error);
	void (*unload)(void *art);
	/* On a worker thread: a picture for the menu, of the activity's own shape, fitted into
	 * `room`. Optional: by default it is the activity's layers, flattened. */
	bool (*poster)(const struct activity *activity, struct size room, struct bitmap *poster,
		       struct error *error);
	/* Optional. For `vitrine check`. */
	void (*review)(const struct activity *activity, const void *art, struct review *review);

	/* A fresh game. `art` is the one that the first layout will get. */
	void *(*start)(struct activity_host *host, const struct activity *activity, const void *art,
		       uint64_t seed, moment now);
	void (*stop)(void *game);

	/* Builds the view from the state, in layers from Z_GAME up to Z_KIOSK, over the kiosk's
	 * plain backdrop. `art` and `stage` stay good until `hide`, which destroys the view and
	 * forgets any fingers that are down. */
	void (*layout)(void *game, const void *art, const struct stage *stage, moment now);
	void (*hide)(void *game);

	/* Contacts that no panel took, with ids below MAX_CONTACTS. A ghost tap never arrives, or
	 * ends in CANCEL, as a resting palm does; so act on UP, and only acknowledge on DOWN. */
	void (*touch)(void *game, const struct contact *contact);

	/* Brings the view to `now`, the time at which the frame will be shown, which is never
	 * earlier than in the call before. Returns when to call it next: `now` for every frame, or
	 * NEVER while nothing moves. It is also called after any input and any finished job. */
	moment (*advance)(void *game, moment now);

	/* Play by previous, next and select. Lists what the focus can rest on, apart from widgets,
	 * and returns how many. */
	int (*stops)(void *game, struct stop *stops, int capacity);
	void (*select)(void *game, intptr_t id, moment now);
	/* Optional. Offered each key before the focus is; returns whether the game took it. */
	bool (*press)(void *game, enum press key, moment now);

	/* Optional. For `vitrine check`, which pictures what each call leads to. Shows the next
	 * thing that visitors may read about `object`, or returns false if there is no more. After
	 * all objects comes NULL: it then ends the game as a win would, if there is an end. */
	bool (*rehearse)(void *game, const struct object *object, moment now);
};

/* Every game, ending with NULL. */
extern const struct activity_type *const activity_types[];

static inline const struct activity_type *activity_type_of(const struct activity *activity)
{
	return (const struct activity_type *)activity->kind;
}
