/* What stands beside the picture: its title and credit, the tools, and at the end its story. */
#pragma once

#include "activities/puzzle/art.h"

enum puzzle_command {
	/* The tools, in the order that they are shown. */
	COMMAND_PEEK,
	COMMAND_NUMBERS,
	COMMAND_SWAP,
	COMMAND_UNDO,
	COMMAND_HINT,
	COMMAND_FINISH,
	/* After the win. */
	COMMAND_AGAIN,
	COMMAND_HARDER,
};

/* Everything is borrowed. The callbacks may destroy the controls. */
struct controls_spec {
	struct ui *ui;
	const struct settings *settings;
	const struct puzzle_art *art;
	struct rect room; /* which the layout is mirrored in, for right-to-left languages */
	int size;
	void (*command)(void *data, int command, moment now);
	void (*step_chosen)(void *data, int step, moment now); /* 0 is SIZE_EASY */
	void *data;
};

struct controls_state {
	int move_count;
	bool can_undo;
	bool lit[TOOL_COUNT];
};

extern const struct label puzzle_labels[];

struct controls *controls_create(const struct controls_spec *spec);

/* In place of the tools. `unaided` earns praise. */
struct controls *controls_create_story(const struct controls_spec *spec, int move_count,
				       bool unaided, moment now);
void controls_destroy(struct controls *controls); /* accepts NULL */

/* Returns when to call it next. Accepts NULL. */
moment controls_advance(struct controls *controls, const struct controls_state *state, moment now);
