/* What a touch or a key on the board leads to. A move changes the rules at once, and the view
 * catches up. */
#pragma once

#include "activities/puzzle/state.h"

void puzzle_report_board(struct puzzle *puzzle);
void puzzle_forget_board(struct puzzle *puzzle);

/* Everything that follows from a change of the board. */
void puzzle_catch_up(struct puzzle *puzzle, moment now);

void puzzle_set_peek(struct puzzle *puzzle, bool peeking, moment now);

/* Ends a peek, and stops the board finishing itself. */
void puzzle_take_back(struct puzzle *puzzle, moment now);

void puzzle_uncover_picture(struct puzzle *puzzle);

/* A touch on tiles that are hidden, or moving by themselves, only takes the board back. */
void puzzle_touch(void *game, struct gesture *finger);

/* A target's id is its tile's home, so that the focus travels with it. The focus stops only beside
 * the gap, from where every board can be solved. */
void puzzle_targets(void *game, struct target_list *targets);

bool puzzle_describe_target(void *game, const struct touch_target *target,
			    struct description *description);
void puzzle_select(void *game, const struct gesture *tap);

/* An arrow slides a tile that way. Swaps leave the arrows to the focus. */
bool puzzle_press(void *game, enum press key, moment now);
