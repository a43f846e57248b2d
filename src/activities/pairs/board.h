/* The cards of pairs on the screen. They follow the round, and flip as it changes. */
#pragma once

#include "activities/pairs/art.h"

/* The stage owns it. The round and the art are borrowed. */
struct pairs_board *pairs_board_show(struct stage *stage, const struct pairs_art *art,
				     const struct pairs_round *round, moment now);

/* Starts to load every picture, which otherwise waits until its card is turned. */
void pairs_board_preload(struct pairs_board *board);

/* Call it before each frame. */
void pairs_board_follow(struct pairs_board *board, moment now);

struct rect pairs_board_area(const struct pairs_board *board);
struct rect pairs_board_card_area(const struct pairs_board *board, int card);

/* The card at a point or in the gap beside it, or NO_ITEM. */
int pairs_board_card_at(void *board, struct point at);
