/* The end of a quiz: the score, a mark for each question, and a button to play again. */
#pragma once

#include "activities/quiz/parts.h"

/* Whether it deserves praise, and not only thanks. */
static inline bool score_is_good(struct quiz_score score)
{
	return score.right && 2 * score.right >= score.out_of;
}

/* `again` may destroy the sheet. */
void score_show(struct quiz_sheet *sheet, const struct quiz_round *round,
		void (*again)(void *data, int tag, moment now), void *data);
