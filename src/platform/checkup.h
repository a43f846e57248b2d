/* What `vitrine doctor` prints, and how many problems it has found. */
#pragma once

#include "base/error.h"

#include <stdio.h>

#define PROBLEM_PREFIX "  problem: "

struct checkup {
	FILE *out;
	int problems;
};

/* A line of cause and remedy. */
void checkup_problem(struct checkup *checkup, const char *format, ...) PRINTF_LIKE(2, 3);
