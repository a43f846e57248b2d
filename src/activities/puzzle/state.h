/* All that a sliding puzzle keeps during a visit. */
#pragma once

#include "activities/puzzle/board_event.h"
#include "activities/puzzle/controls.h"
#include "activities/puzzle/drag.h"
#include "activities/puzzle/planner.h"

enum { SLIDE_MS = 150 };

struct puzzle {
	struct shell *shell;
	int level;
	struct match match;
	/* A game that the slider broke off, which Undo brings back. */
	struct match set_aside;
	int set_aside_level;
	bool has_set_aside;
	bool shows_tools;
	enum rotation tools_facing;
	moment strays_due; /* 0 unless the board is nearly won */
	struct planner planner;
	struct tile_marks marks;
	enum { HELP_NONE, HELP_HINT, HELP_FINISH } help;
	bool is_won; /* from the last move; the ending comes once the picture has been seen whole */
	bool is_unaided;
	moment now;         /* of the last frame, which may be later than a touch */
	moment presses_end; /* of a run of presses that has gone on past the win */
	moment next_step;   /* while it finishes itself */
	int step_ms;        /* likewise; 0 until the plan is known */
	struct board_event reported;

	struct rect area;
	struct tiles *tiles;
	struct drag drag;
	struct controls controls;
	moment peek_ends, story_due; /* 0 unless it waits for them */
};
