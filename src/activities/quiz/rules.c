#include "activities/quiz/rules.h"

#include <stdlib.h>

static int compare_written(const void *left, const void *right)
{
	return ((const struct asked *)left)->question->index -
	       ((const struct asked *)right)->question->index;
}

static void add_questions(struct quiz_round *round, const struct object *const *questions,
			  int count, bool polls, struct random *random)
{
	for (int i = 0; i < count; i++) {
		struct asked asked = {.question = questions[i],
				      .right = question_right(questions[i])};

		if (!asked.right != polls)
			continue;
		asked.answer_count = question_answers(asked.question, asked.answers);
		if (!polls)
			random_shuffle(random, asked.answers, asked.answer_count,
				       sizeof *asked.answers);
		round->all[round->count++] = asked;
	}
}

void quiz_round_deal(struct quiz_round *round, const struct object *const *questions, int count,
		     struct random *random)
{
	*round = (struct quiz_round){0};
	add_questions(round, questions, count, false, random);

	int first_poll = round->count;

	add_questions(round, questions, count, true, random);
	qsort(round->all + first_poll, count - first_poll, sizeof *round->all, compare_written);
}

bool quiz_round_answer(struct quiz_round *round, int answer)
{
	if (round->current == round->count || round->all[round->current].given)
		return false;
	round->all[round->current].given = answer;
	return true;
}

bool quiz_round_advance(struct quiz_round *round)
{
	if (round->current == round->count || !round->all[round->current].given)
		return false;
	round->current++;
	return true;
}

struct quiz_score quiz_round_score(const struct quiz_round *round)
{
	struct quiz_score score = {0};

	for (const struct asked *asked = round->all; asked < round->all + round->count; asked++) {
		score.out_of += asked->right != 0;
		score.right += asked->right && asked->given == asked->right;
	}
	return score;
}

/* By the largest remainders. */
void share_out_percent(const int64_t *votes, int count, int *percents)
{
	int64_t total = 0;
	int left = 100;

	for (int i = 0; i < count; i++)
		total += votes[i];
	for (int i = 0; i < count; i++) {
		percents[i] = total ? (int)(votes[i] * 100 / total) : 0;
		left -= percents[i];
	}
	for (; total && left > 0; left--) {
		int best = 0;

		for (int i = 1; i < count; i++)
			if (votes[i] * 100 - percents[i] * total >
			    votes[best] * 100 - percents[best] * total)
				best = i;
		percents[best]++;
	}
}
