/* What checking an exhibit has found. */
#pragma once

#include "exhibit/exhibit.h"

#include <glib.h>

enum severity { SPOILS, ADVICE };

/* Where a finding belongs. Zeroed, it is about the whole exhibit. */
struct location {
	const struct activity *activity;
	int shot;         /* the picture that shows it, counting from 1; 0 for none */
	struct rect area; /* on the screen; empty for none */
};

struct finding {
	enum severity severity;
	char *message; /* one line: place, cause and remedy */
	struct location spot;
};

struct findings {
	GArray *list; /* struct finding, in the order of finding */
	GHashTable *messages;
	int counts[ADVICE + 1];
};

void findings_init(struct findings *findings);
void findings_finish(struct findings *findings);

/* A message that is there already is not added again. */
void findings_add(struct findings *findings, enum severity severity, struct location spot,
		  const char *format, ...) PRINTF_LIKE(4, 5);

static inline struct finding *findings_at(const struct findings *findings, guint index)
{
	return &g_array_index(findings->list, struct finding, index);
}

/* "2 problems and 1 piece of advice". The caller's, to g_free. */
char *findings_summary(const struct findings *findings);

/* Puts what spoils a visit first, and otherwise keeps the order. */
void findings_sort(struct findings *findings);
