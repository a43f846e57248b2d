/* The output of `vitrine doctor`: where it is printed, and a count of the problems found. */
#pragma once

#include "base/error.h"

#include <stdio.h>

#define PROBLEM_PREFIX "  problem: "

struct checkup {
	FILE *out;
	int problems;
};

/* Prints and counts one problem. The text should give the cause and the remedy. */
void checkup_problem(struct checkup *checkup, const char *format, ...) PRINTF_LIKE(2, 3);
