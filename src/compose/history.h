/* What changed in each of the last few frames, from which a buffer's age gives what it missed. */
#pragma once

#include "compose/frame.h"
#include "scene/damage.h"

/* A buffer older than this is painted in full. */
enum { HISTORY_FRAMES = 4 };

struct frame_change {
	cell_set *tiles;
	struct rect bounds; /* on the panel; no cell outside it is set */
};

struct history {
	struct size panel;
	int across;                                 /* tiles */
	struct frame_change frames[HISTORY_FRAMES]; /* the newest first */
	int known;                                  /* how many of them have happened */
};

void history_init(struct history *history, struct size panel);
void history_finish(struct history *history);

/* Makes an empty frames[0]. */
void history_begin_frame(struct history *history, struct rect bounds);

/* Covers the newest change with a few rectangles. */
void history_clips(const struct history *history, struct frame *frame);
