/* A line or two that say what to do, on a plate at the top or the foot of the screen, or under a
 * scene that leaves room there. It keeps out of the scene's middle, and touches pass through it. */
#pragma once

#include "activities/activity.h"
#include "activities/layered/footprint.h"

struct banner_spec {
	enum icon icon;
	const char *words; /* it is made to fit these */
	const char *aside; /* optional, in small type; left out where the words have little room */
	int places;        /* squares after the words, for the game to fill; as many as will fit */
	const struct footprint *avoid; /* NULL keeps it at the top */
	struct rect scene;             /* optional */
	bool is_task;                  /* the words are bold, and all is as large as will fit */
};

struct banner *banner_create(const struct stage *stage, const struct banner_spec *spec);
void banner_destroy(struct banner *banner); /* accepts NULL */

void banner_set_words(struct banner *banner, const char *words);

/* Fills the last place with a ring and a count. */
void banner_set_progress(struct banner *banner, int done, int total);

/* To let something show through it. */
void banner_set_faint(struct banner *banner, bool faint);

struct rect banner_area(const struct banner *banner);
struct layer *banner_layer(const struct banner *banner);

/* The lowest that one at the top can reach, known before there is a ui. */
int banner_foot(const struct screen *screen);

/* What is left for a title above a scene, wherever its banner goes. May be empty. */
struct rect banner_title_room(const struct stage *stage, struct rect scene);

/* The side of a place, known before there is a ui. */
int banner_place_side(const struct screen *screen);
int banner_place_count(const struct banner *banner);
struct rect banner_place(const struct banner *banner, int index);

/* The activity's own `text`, or else the game's label. */
const char *banner_words(const struct ui *ui, const struct activity *activity,
			 const struct label *label);
