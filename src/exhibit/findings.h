/* A list of errors and advice, from reading or checking an exhibit or from reading kiosk.ini. */
#pragma once

#include "base/error.h"
#include "base/geometry.h"
#include "exhibit/arena.h"

/* An error fails `vitrine check`. Advice is for what is odd, but may be deliberate. */
enum severity { SEVERITY_ERROR, SEVERITY_ADVICE };

/* The limit for each severity, when reading one exhibit or kiosk.ini. */
enum { MAX_READING_FINDINGS = 200 };

struct finding {
	enum severity severity;
	const char *message; /* one line: place, cause and remedy */
	struct source_location source;
	int screenshot;   /* the one in check's report that shows it, from 1; 0 for none */
	struct rect area; /* within that; empty for none */
};

struct findings {
	GArray *list; /* struct finding */
	int counts[SEVERITY_ADVICE + 1];
	int limit; /* for each of the counts; later findings are dropped */
	struct arena arena;
};

void findings_init(struct findings *findings, int limit);
void findings_finish(struct findings *findings);

/* Copies every string. The result is good until the next call, and NULL past the limit. */
struct finding *findings_add(struct findings *findings, enum severity severity,
			     struct source_location source, const char *format, ...)
	PRINTF_LIKE(4, 5);

static inline struct finding *findings_at(const struct findings *findings, guint index)
{
	return &g_array_index(findings->list, struct finding, index);
}

/* Whether errors are now dropped, so that there is no point in working on their wording. */
static inline bool findings_are_full(const struct findings *findings)
{
	return findings->counts[SEVERITY_ERROR] >= findings->limit;
}

/* Call after reading: sorts by file and line, and adds an error if some may have been dropped. */
void findings_close(struct findings *findings);

/* Ends with NULL, and lasts as long as the findings. */
const char *const *findings_messages(struct findings *findings, enum severity severity);
