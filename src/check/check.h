/* `vitrine check`: reads an exhibit, plays it on a simulated screen, and says what to mend. */
#pragma once

#include "platform/sim.h"

struct check_options {
	const char *folder;
	struct sim_options sim; /* without its steps */
	uint64_t seed;
	bool has_height;
	double height;      /* of the picture's lower edge above the floor, in millimetres */
	double tilt;        /* degrees back from upright; 90 for a table */
	const char *report; /* the HTML file to write, or NULL */
};

/* Prints its findings on standard error, and its verdict on standard output. Returns whether
 * the exhibit is ready for visitors and the report, if one was asked for, was written. */
bool check_exhibit(const struct check_options *options);
