/* What the runner tells the visitor: how to play, the score, and how far there is to go. */
#pragma once

#include "activities/runner/art.h"

/* It follows the race by itself. Returns where the score's icon is. */
struct rect hud_show(struct stage *stage, const struct runner_art *art, const struct race *race,
		     const struct course *course, const char *words);
