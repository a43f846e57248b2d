/* A question as its section of exhibit.ini gives it, and the mistakes that it may hold. */
#pragma once

#include "exhibit/exhibit.h"

enum { MAX_ANSWERS = 6 };

extern const struct key question_keys[];

/* Answers are numbered from 1, as in their keys. */
const char *answer_key(int answer);

/* Gives the numbers of those that it has, in order, and returns how many. */
int question_answers(const struct object *question, int answers[MAX_ANSWERS]);

/* 0 in a poll. */
int question_right(const struct object *question);

/* The objects that can be asked, in an array that is the caller's. The others' mistakes go to
 * `findings`, which may be NULL. */
GPtrArray *questions_of(const struct activity *activity, struct findings *findings);
