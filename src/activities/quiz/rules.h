/* One game of a quiz: what is asked, and what was answered. */
#pragma once

#include "activities/quiz/question.h"
#include "base/random.h"

enum { MAX_ASKED = 50 };

struct asked {
	const struct object *question;
	int answers[MAX_ANSWERS], answer_count; /* their numbers, in the order that they show */
	int right;                              /* 0 in a poll */
	int given;                              /* 0 until it is answered */
};

static inline const char *verdict_label(const struct asked *asked)
{
	return !asked->right                  ? "quiz-votes"
	       : asked->given == asked->right ? "quiz-right"
					      : "quiz-wrong";
}

struct quiz_round {
	struct asked all[MAX_ASKED];
	int count;
	int current; /* `count` once it is over */
};

struct quiz_score {
	int right, out_of; /* without polls */
};

/* Polls come last and keep the order in which they were written, as do their answers, which are
 * often a scale. */
void quiz_round_deal(struct quiz_round *round, const struct object *const *questions, int count,
		     struct random *random);

/* Each of these returns false, and does nothing, if it is not the time for it. */
bool quiz_round_answer(struct quiz_round *round, int answer);
bool quiz_round_advance(struct quiz_round *round);

struct quiz_score quiz_round_score(const struct quiz_round *round);

/* Whole percentages that add up to 100, unless there are no votes. */
void share_out_percent(const int64_t *votes, int count, int *percents);
