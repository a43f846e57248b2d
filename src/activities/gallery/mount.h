/* How one picture and its words share a room. The words are beside it or below, never over it. */
#pragma once

#include "ui/article_text.h"

struct mount {
	struct rect window;  /* the picture's side of the room, while it is whole */
	struct rect picture; /* whole, within the window and next to the words */
	struct point slack;  /* how far the words can draw back, to let a zoomed picture grow */
	struct rect words;   /* empty if there are none */
	enum align down;     /* of the words, in their area */
	bool has_player;     /* there is a row for its controls beneath the picture */
};

/* With `has_more`, other words will take their turn in the same area, so it is a generous one. */
struct mount mount_plan(const struct ui *ui, struct rect room, struct size shape,
			const struct article_words *words, bool has_more);

/* The `bare` mount of a film, planned again with a row for the player's controls. It stays as it is
 * if that would leave too little of the film. */
struct mount mount_add_player(const struct ui *ui, struct rect room, struct mount bare,
			      const struct article_words *words);

/* How far the words have drawn back when the picture lies at `rect`. */
struct point mount_retreat(const struct mount *mount, struct rect rect);

/* The window once they have. With all the slack, the whole picture is in its middle. */
struct rect mount_window(const struct mount *mount, struct point retreat);
