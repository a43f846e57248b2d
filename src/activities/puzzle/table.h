/* A puzzle in progress: what each thing that a visitor does leads to. */
#pragma once

#include "activities/puzzle/controls.h"
#include "activities/puzzle/fingers.h"
#include "activities/puzzle/planner.h"

enum phase {
	PHASE_PLAYING,
	PHASE_WHOLE, /* won, and the picture has the screen to itself */
	PHASE_STORY,
};

enum help { HELP_NONE, HELP_HINT, HELP_FINISH };

/* Zeroed while the game is hidden. */
struct puzzle_view {
	const struct puzzle_art *art;
	const struct stage *stage;
	struct tiles *tiles;
	struct board_fingers fingers;
	struct controls *controls; /* NULL in the attract loop */
	struct confetti *confetti;
	moment peek_ends; /* 0 unless peeking */
	moment story_due; /* 0 until the whole picture has been shown */
};

struct puzzle {
	struct activity_host *host;
	const struct settings *settings;
	struct random random;
	int size;
	bool numbers;
	struct match match;
	/* A game that the slider broke off, which Undo brings back; its size is 0 if there is none.
	 */
	struct match set_aside;
	int set_aside_size;
	struct planner planner;
	enum phase phase;
	enum help help;
	bool unaided;
	int chosen;         /* the first cell of a swap, or NO_CELL */
	moment now;         /* of the last frame */
	moment presses_end; /* of a run of presses that has gone on past the win */
	moment next_step,
		pace; /* while it finishes itself; the pace is 0 until the plan is known */
	/* What the host last heard. The area is empty until it hears of this deal. */
	struct rect announced;
	uint8_t announced_tiles[GRID_MAX_CELLS];
	struct puzzle_view view;
};

void table_deal(struct puzzle *puzzle, const struct puzzle_art *art, bool swapping);

/* Builds the view, once `art` and `stage` are set in it. */
void table_show(struct puzzle *puzzle, moment now);
void table_hide(struct puzzle *puzzle);

void table_touch(struct puzzle *puzzle, const struct contact *contact);
void table_gesture(struct puzzle *puzzle, struct gesture gesture, moment now);

/* Goes straight to the story, as if the visitor had won. */
void table_skip_to_story(struct puzzle *puzzle, moment now);

moment table_advance(struct puzzle *puzzle, moment now);
