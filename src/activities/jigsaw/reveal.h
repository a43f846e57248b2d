/* The whole picture, without seams: for a peek, and at the end. */
#pragma once

#include "activities/jigsaw/pieces.h"

/* Read these freely. */
struct jigsaw_reveal {
	const struct ui *ui;
	struct sprite *sprite;
	struct rect board, goal;
	struct tween opacity;
	struct tween growth; /* from 0 on the board to 1 at the goal */
	moment peek_ends;    /* 0 unless it is peeking */
};

/* Unseen at first. `picture` has the size of `goal`. */
void reveal_show(struct jigsaw_reveal *reveal, struct stage *stage, struct image *picture,
		 struct rect board, struct rect goal);

/* Shows it on the board for a few seconds, or ends that. */
void reveal_peek(struct jigsaw_reveal *reveal, bool peeks, moment now);

/* The seams fade, and then it grows to its goal. Returns when it is nearly there. */
moment reveal_finish(struct jigsaw_reveal *reveal, int piece_count, bool is_news, moment now);

/* Before each frame. Returns whether it has left the board, which is then to be hidden. */
bool reveal_update(struct jigsaw_reveal *reveal, moment now);
