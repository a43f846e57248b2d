/* How one picture and its words share a room. The words are beside it or below, never over it. */
#pragma once

#include "ui/article_text.h"

struct mount {
	struct rect window;        /* all that the picture may fill when it is zoomed */
	struct rect picture;       /* whole, within the window and next to the words */
	struct picture_point lean; /* the same, for a camera */
	struct rect words;         /* empty if there are none */
	enum align down;           /* of the words, in their area */
};

/* With `has_more`, other words will take their turn in the same area, so it is a generous one. */
struct mount mount_plan(const struct ui *ui, struct rect room, struct size shape,
			const struct article_words *words, bool has_more);
