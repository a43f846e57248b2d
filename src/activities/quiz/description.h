/* A quiz's page in words, for Read aloud. */
#pragma once

#include "activities/quiz/rules.h"
#include "activities/shell.h"

/* The question, or its verdict, or the score. */
void quiz_round_describe(const struct quiz_round *round, struct shell *shell,
			 struct description *description);

/* The answer that shows in this place. */
void answer_describe(const struct asked *asked, int place, struct description *description);
