/* What there is to press and to read: the tools during a game, and the story after it. */
#pragma once

#include "activities/shell.h"

/* The tags of the buttons. */
enum jigsaw_command { JIGSAW_HINT, JIGSAW_PEEK, JIGSAW_AGAIN, JIGSAW_MORE };

struct jigsaw_controls {
	struct shell *shell;
	void (*obey)(void *game, int command, moment now);
	struct panel *tools, *story;
	moment drawing_due, story_due; /* 0 unless the win is news */
	enum rotation winner;          /* the way to face them */
	bool offers_more;
};

void jigsaw_controls_show(struct jigsaw_controls *controls);

/* In place of the tools. It stays away until `due`, so that it takes no tap meant for a piece. */
void jigsaw_controls_show_story(struct jigsaw_controls *controls, bool offers_more, moment due,
				moment now);

void jigsaw_controls_update(struct jigsaw_controls *controls, moment now);
