/* One deal, from the shuffle to the win: its moves, their undoing, and the way home. */
#pragma once

#include "activities/puzzle/likeness.h"
#include "base/random.h"

enum { UNDO_DEPTH = 1024 };

/* Cells. A slide takes the run from `from` towards the gap at `to`; a swap exchanges the two. */
struct move {
	int from, to;
};

/* Read these freely; only the functions below write them. A zeroed match is ready to deal. */
struct match {
	struct board board;
	struct likeness likeness;
	bool swapping; /* any two tiles change places, and tile 0 is the picture's last corner */
	int move_count;
	struct move history[UNDO_DEPTH]; /* a ring, by move_count */
	int undoable;
	int dealt_disorder, helped; /* how much there was to put right, and how much help did */
	/* Kept for as long as it is followed. A fresh search after each step could lead in circles,
	 * since its solutions are not the shortest. */
	struct path plan;
	int plan_done;
};

/* A full shuffle; and what a passer-by can finish, which is 6 to 14 moves by the board's size. */
enum { DEAL_SHUFFLE = 0, DEAL_GENTLE = -1 };

struct deal_spec {
	struct size grid;
	const struct likeness *likeness;
	int moves; /* from solved, or one of the two above */
	bool swapping;
};

/* The deal can be solved, and does not look finished. */
void match_deal(struct match *match, const struct deal_spec *spec, struct random *random);
void match_finish(struct match *match);

/* Whether it looks finished. */
bool match_is_won(const struct match *match);

/* Whether a visitor might think it finished when it is not, and which tiles are then to blame. */
bool match_is_nearly_won(const struct match *match);
bool match_is_astray(const struct match *match, int cell);

/* The move must be legal. */
void match_move(struct match *match, struct move move);
void match_undo(struct match *match); /* only while `undoable` */

/* Keeps the board, but for two tiles if swaps have left it impossible to slide home. */
void match_set_swapping(struct match *match, bool swapping);

/* Takes over a solution of the board as it stands. */
void match_set_plan(struct match *match, struct path plan);

/* How many steps the known way home has: 0 if it takes a plan to say. */
int match_steps_left(const struct match *match);
struct move match_next_step(const struct match *match); /* only while steps are left */

/* Takes that step on the visitor's behalf. */
void match_help(struct match *match);

/* Whether help has put right less than half of what the deal had out of place. */
bool match_is_own_work(const struct match *match);
