/* A question's answers, as tiles with words or a picture. */
#pragma once

#include "activities/quiz/parts.h"

struct answer_tile {
	struct rect area;
	struct rect content, mark;
	struct rect bar, percent; /* in a poll */
	struct sprite *fill;      /* of the bar, while there are results */
	int share;                /* in percent */
};

struct answer_tiles {
	struct quiz_sheet *sheet;
	struct answer_tile all[MAX_ANSWERS];
	int count;
	int frame; /* its width, round one that is marked */
	struct panel *frames, *faces, *marks, *results;
	struct tween growth; /* of the bars */
};

bool answers_have_pictures(const struct ui *ui, const struct asked *asked);

/* The height that they would like at this width, if they are all words. */
int answers_height(const struct ui *ui, const struct asked *asked, int width);

/* Fills in `tiles`, which must last as long as the sheet. */
void answers_show(struct answer_tiles *tiles, struct quiz_sheet *sheet, const struct asked *asked,
		  struct rect area);

/* Marks the answer that was given, and the right one. */
void answers_mark(struct answer_tiles *tiles, const struct asked *asked);

/* Call it before each frame of a poll that has been answered. `votes` are by tile. */
void answers_show_votes(struct answer_tiles *tiles, const int64_t *votes, moment now);
