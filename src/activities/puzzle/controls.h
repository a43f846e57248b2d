/* What stands beside the picture: its title and credit, the tools, and at the end its story. */
#pragma once

#include "activities/puzzle/art.h"
#include "activities/shell.h"

/* The tools, in the order that they are shown; then the story's buttons. */
enum puzzle_command {
	COMMAND_PEEK,
	COMMAND_NUMBERS,
	COMMAND_SWAP,
	COMMAND_UNDO,
	COMMAND_HINT,
	COMMAND_FINISH,
	COMMAND_AGAIN,
	COMMAND_HARDER,
};

/* Set the first three, and zero the rest for each new view. The callbacks get the shell's game. */
struct controls {
	struct shell *shell;
	void (*command)(void *game, int command, moment now);
	void (*step_chosen)(void *game, int step, moment now); /* 0 is SIZE_EASY */

	struct panel *panel;
	struct button *tools[TOOL_COUNT]; /* NULL unless they are shown */
	struct rect count_area;
	struct sprite *count;
	int count_shown;
};

void controls_show_tools(struct controls *controls, int size);
void controls_show_count(struct controls *controls, int move_count);

/* In place of the tools. */
void controls_show_story(struct controls *controls, int size, bool praises, int move_count,
			 moment now);
