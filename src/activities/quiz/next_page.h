/* Draws a quiz's page in a job, and then builds it out of sight, where its pictures load. */
#pragma once

#include "activities/quiz/page.h"
#include "ui/drawn_ahead.h"

/* Zeroed, it holds nothing. */
struct next_page {
	const struct stage *stage;
	struct quiz_page *page; /* NULL until it is ready, and once it is taken */
	struct drawn_ahead coming, shown;
};

/* Drops whichever was being prepared. */
void next_page_prepare(struct next_page *next, const struct stage *stage,
		       const struct quiz_page_spec *spec);

/* The same for a page that the loop has built itself: draws only what an answer may bring. */
void next_page_draw_verdicts(struct next_page *next, const struct stage *stage,
			     const struct quiz_page_spec *spec);

/* Shows it and hands it over, if it is ready. Its verdicts stay drawn until another is taken. */
struct quiz_page *next_page_take(struct next_page *next);

void next_page_finish(struct next_page *next);
