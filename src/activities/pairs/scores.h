/* Who is playing pairs, whose turn it is and how they stand, all without words. */
#pragma once

#include "activities/pairs/art.h"

/* Takes its room from the foot of `side`. Its buttons change the round's number of players. The
 * stage owns it. */
struct scores *scores_show(struct stage *stage, struct pairs_round *round, struct rect *side);

/* Call it before each frame. */
void scores_follow(struct scores *scores);
