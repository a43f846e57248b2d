/* What the buttons and the slider lead to. */
#pragma once

#include "activities/puzzle/state.h"

bool puzzle_hint_is_shown(const struct puzzle *puzzle);
bool puzzle_can_bring_back(const struct puzzle *puzzle);

/* The story's buttons come up where the tools were, under a finger that may still be tapping. */
void puzzle_obey_button(void *game, int command, moment now);

/* A board that is won keeps its story, which is about to come. */
void puzzle_choose_level(void *game, int level, moment now);

/* A long solution takes several steps a frame, with one sound between them. */
void puzzle_finish_itself(struct puzzle *puzzle, moment now);
