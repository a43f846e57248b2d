/* What is the same in every game of pairs on one screen: the layout, and the cards' two sides. The
 * pictures themselves are loaded only once they are dealt. */
#pragma once

#include "activities/activity.h"
#include "activities/pairs/pairing.h"
#include "activities/pairs/rules.h"

struct pairs_art {
	GArray *pairs; /* struct pair */
	int count;     /* of those in one game */

	/* Both are as for a language that runs from left to right. */
	struct grid_layout grid;
	struct rect side;     /* for the story and the scores */
	bool has_label_strip; /* beneath the cards */
	bool is_cramped;      /* the cards are smaller than a control */

	struct image *back, *blank; /* with their shadows */
	struct size picture_room;
	int picture_radius;
	struct image *tokens[MAX_PLAYERS]; /* for the corner of a matched card */
};

void *pairs_art_load(const struct art_request *request, struct error *error);
void pairs_art_unload(void *art);
void pairs_art_review(const struct activity *activity, const void *art, struct review *review);

static inline const struct pair *pairs_art_pair(const struct pairs_art *art, int index)
{
	return &g_array_index(art->pairs, struct pair, index);
}

/* Each player has a sign of a different shape. */
struct bitmap player_badge(const struct theme *theme, int player, int side);
