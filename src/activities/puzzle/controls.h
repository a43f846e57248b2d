/* What stands beside the picture: its title and credit, Hint, the tools that More opens, and at the
 * end its story. */
#pragma once

#include "activities/puzzle/art.h"
#include "activities/puzzle/words.h"

/* The tools, in the order that they are shown; the two buttons; and those of the story. */
enum puzzle_command {
	COMMAND_PEEK,
	COMMAND_NUMBERS,
	COMMAND_SWAP,
	COMMAND_UNDO,
	COMMAND_FINISH,
	COMMAND_HINT,
	COMMAND_MORE,
	COMMAND_AGAIN,
	COMMAND_HARDER,
};

/* Set the first three, and zero the rest for each new view. The callbacks get the shell's game. */
struct controls {
	struct shell *shell;
	void (*command)(void *game, int command, moment now);
	void (*level_chosen)(void *game, int level, moment now);

	struct puzzle_words words;
	struct panel *pair, *tools;
	struct button *buttons[COMMAND_MORE + 1]; /* NULL where they are not shown */
};

void controls_show(struct controls *controls, int level);

/* These do nothing to a button that is not shown. */
void controls_set_lit(const struct controls *controls, enum puzzle_command command, bool lit);
void controls_set_enabled(const struct controls *controls, enum puzzle_command command,
			  bool enabled);

/* Shows the tools for that side of a table, or hides them. */
void controls_open_tools(const struct controls *controls, bool open, enum rotation facing);
bool controls_tools_cover_picture(const struct controls *controls);

/* In place of all the rest. */
void controls_show_story(struct controls *controls, bool offers_harder, bool praises,
			 int move_count, moment now);
