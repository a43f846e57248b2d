/* The activities that can play: the exhibit's, less those whose pictures have failed to load. */
#pragma once

#include "exhibit/exhibit.h"

struct roster {
	const struct exhibit *exhibit;
	const struct activity **playable; /* in menu order */
	int count;
	char **faults; /* for each of the exhibit's activities: why it cannot play, or NULL */
};

void roster_init(struct roster *roster, const struct exhibit *exhibit);
void roster_finish(struct roster *roster);

/* Leaves the activity out from now on, and logs why, once. */
void roster_strike(struct roster *roster, const struct activity *activity, const char *why);

/* NULL if it can play. */
const char *roster_fault(const struct roster *roster, const struct activity *activity);

/* Says that the exhibit has no such activity, and which it has. Yields false. */
bool roster_reject_name(const struct roster *roster, const char *name, struct error *error);

/* The first few reasons why nothing plays, a line each. The caller's to g_free. */
char *roster_explain(const struct roster *roster);
