/* Anonymous counts, and the file that keeps them.
 *
 * A record is one line: the format's version, a period, its counts, and a checksum.
 *	1 2031-05-17 visits=1 seconds=83 plays:harbour=1 languages:fr=1 #5c1e09aa
 * Records add up, and a negative count takes an earlier one back. A line that fails its checksum is
 * passed over, so a torn write costs only itself. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { USAGE_MAX_BYTES = 2 * 1024 * 1024 };

enum measure {
	MEASURE_VISITS,
	MEASURE_SECONDS,
	MEASURE_PLAYS,     /* by activity */
	MEASURE_WINS,      /* by activity */
	MEASURE_LANGUAGES, /* visits that ended in each */
	MEASURE_TOUCHES,   /* by "activity/object" */
	MEASURE_ANSWERS,   /* by "activity/question/answer2" */
	MEASURE_VOTES,     /* the same, in a poll */
	MEASURE_COUNT,
};

extern const char *const measure_names[MEASURE_COUNT];

struct usage_row {
	/* A day such as "2031-05-17". Old counts are merged into a month or a year, and it is empty
	 * if the date is unknown. */
	const char *period;
	enum measure measure;
	const char *name; /* empty for visits and seconds */
	int64_t count;
};

struct usage *usage_create(void);
void usage_destroy(struct usage *usage); /* accepts NULL */

/* Adds to the row with the same period, measure and name. Copies the strings. */
void usage_add(struct usage *usage, struct usage_row row);

int64_t usage_count(const struct usage *usage, const char *period, enum measure measure,
		    const char *name);

/* What an answer or a vote is counted under. The caller's, to g_free. */
char *usage_answer_name(const char *question, int answer);

/* In order of period, measure and name, without the names whose counts have come to nothing. The
 * array is the caller's to free, and borrows names. */
struct usage_row *usage_rows(const struct usage *usage, int *count);

/* Adds a file's counts, and says how many of its lines were unreadable. */
bool usage_read(struct usage *usage, const char *path, int *skipped, struct error *error);

/* Appends the counts and waits for the disk. Rather than let the file outgrow USAGE_MAX_BYTES, it
 * first merges old records, atomically, and never drops a vote. Safe from any thread. */
bool usage_append(const struct usage *usage, const char *path, struct error *error);
