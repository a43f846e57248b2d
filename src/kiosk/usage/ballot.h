/* The totals of polls: those in the usage file, and the votes that have been cast since. */
#pragma once

#include "kiosk/usage/visit_counter.h"

/* Starts a job that reads the counter's file, if it has one. Until that ends, the totals hold only
 * the votes that are not in the file. */
struct ballot *ballot_create(const struct visit_counter *counter);
void ballot_destroy(struct ballot *ballot); /* accepts NULL */

/* `poll` is such as "tides/favourite". The vote also goes to the counter. Every one counts, since
 * children who take turns are one visit. */
void ballot_cast(struct ballot *ballot, struct visit_counter *counter, const char *poll,
		 int answer);
int64_t ballot_total(const struct ballot *ballot, const char *poll, int answer);
