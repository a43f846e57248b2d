/* Presents usage counts: as totals over all time, or as CSV for a spreadsheet. */
#pragma once

#include "kiosk/usage/usage.h"

#include <glib.h>

enum { TOP_OBJECTS = 10 };

struct usage_summary {
	char *first, *last; /* the periods with a visit; NULL if none is dated */
	int64_t visits, seconds, seconds_a_visit, plays, wins, answers, votes;

	struct usage *all_time;
	struct usage_row *rows; /* by measure, and then as usage_summary_table says */
	int row_count;
};

struct usage_summary usage_summarise(const struct usage *usage);
void usage_summary_finish(struct usage_summary *summary);

/* The rows of one measure, the highest first; of touches, only the TOP_OBJECTS. Answers and votes
 * are by name, which keeps those to one question together. */
const struct usage_row *usage_summary_table(const struct usage_summary *summary,
					    enum measure measure, int *count);
int64_t usage_summary_wins(const struct usage_summary *summary, const char *activity);

/* CSV, with a row for every count. */
GString *usage_print_csv(const struct usage *usage);

/* A kiosk's own counts, which are empty if `path` is NULL or no file yet. NULL on failure. */
struct usage *usage_read_own(const char *path, struct error *error);
