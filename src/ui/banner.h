/* A line or two that say what to do: in a margin of the stage's picture, or else on a plate at the
 * top or the foot of the screen. It keeps out of the scene's middle, and touches pass through it.
 * At a table it is shown to both sides, and its areas are as the near side sees them. */
#pragma once

#include "ui/callouts.h"

struct banner_spec {
	enum icon icon;
	const char *words; /* it is made to fit these */
	const char *aside; /* optional, in small type; left out where the words have little room */
	int places;        /* squares after the words, for the game to fill; as many as will fit */
	const struct footprint *avoid; /* NULL keeps it at the top */
	struct rect scene;             /* optional */
	bool is_task;                  /* the words are bold, and all is as large as will fit */
};

/* Read these freely. */
struct banner {
	struct layer *layer;
	struct rect area;
	int place_count;

	const struct ui *ui;
	struct panel *panel;
	struct sprite *words, *progress;
	struct rect words_area;
	enum text_role role;
	int place_side, places_x;
};

/* Fills in `banner`, which is zeroed or in use: the old one goes. Whatever it holds last goes with
 * the stage, which zeroes it. */
void banner_show(struct banner *banner, struct stage *stage, const struct banner_spec *spec);
void banner_remove(void *data);

void banner_set_words(struct banner *banner, const char *words);

/* Fills the last place with a ring and a count. */
void banner_set_progress(struct banner *banner, int done, int total);

/* Whether it lies over this part of the screen. */
bool banner_overlaps(const struct banner *banner, struct rect area);

/* To let something show through it. */
void banner_set_faint(struct banner *banner, bool faint);

/* For each frame: it goes while a card lies on it, rather than show half a sentence. */
void banner_give_way(struct banner *banner, const struct callouts *callouts);

/* The lowest that one at the top can reach, known before there is a ui. */
int banner_foot(const struct screen *screen);

/* The part of a stage's room that a banner with no `avoid` leaves free. */
struct rect banner_free_room(const struct screen *screen, struct rect room);

/* The side of a place, known before there is a ui. */
int banner_place_side(const struct screen *screen);
struct rect banner_place(const struct banner *banner, int index);

/* The activity's own `text`, or else the game's label. */
const char *banner_words(const struct ui *ui, const struct activity *activity, const char *label);
