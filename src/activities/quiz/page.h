/* One screen of a quiz: its current question or, after the last, the score. */
#pragma once

#include "activities/quiz/answers.h"
#include "activities/quiz/prompt.h"

/* Ids as targets. Those of the answers are their places, from 0. */
enum quiz_control { QUIZ_NEXT = MAX_ANSWERS, QUIZ_PHOTO, QUIZ_LISTEN, QUIZ_TURN, QUIZ_TARGETS };

/* Plain values, which a job can copy. */
struct quiz_page_spec {
	const struct activity *activity;
	struct quiz_round round;
	struct rect room;
	enum rotation facing;
	void (*again)(void *data, int tag, moment now);
	void *data;
};

struct quiz_page {
	struct quiz_sheet sheet;
	struct answer_tiles answers;
	struct quiz_prompt prompt;
	struct rect controls[QUIZ_TARGETS];
};

/* Where pages go on the screen, with a strip of this height left above them. */
struct rect quiz_page_room(const struct stage *stage, int above);

/* It is on a stage of its own, like `stage`. */
struct quiz_page *quiz_page_create(const struct stage *stage, const struct quiz_page_spec *spec);
void quiz_page_destroy(struct quiz_page *page); /* accepts NULL */

void quiz_page_set_visible(struct quiz_page *page, bool visible);

/* Shows the outcome of an answer, and the way on. */
void quiz_page_explain(struct quiz_page *page, const struct asked *asked);

/* Where an answer or a control lies on the screen; empty if the page has no such thing now. */
struct rect quiz_page_target(const struct quiz_page *page, int id);
