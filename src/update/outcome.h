/* What came of an update, and how to say it. */
#pragma once

#include "exhibit/exhibit.h"
#include "update/filenames.h"

#include <glib.h>

struct kiosk;

enum verdict {
	VERDICT_FAILED,  /* through no fault of the exhibit, so trying again may work */
	VERDICT_REFUSED, /* the exhibit has mistakes */
	VERDICT_UNCHANGED,
	VERDICT_UPDATED,
	VERDICT_WITHDRAWN, /* the card's folder was emptied */
};

struct outcome {
	enum verdict verdict;
	GPtrArray *problems; /* a line each */
	GPtrArray *notes;    /* likewise, for what the report should say but refuses nothing */
	/* To switch to, or NULL; closed with the outcome unless taken. */
	struct exhibit *exhibit;
};

struct outcome *outcome_create(void);
void outcome_destroy(struct outcome *outcome); /* accepts NULL */

struct outcome *outcome_copy(const struct outcome *outcome); /* shares its lines; has no exhibit */

void outcome_fail(struct outcome *outcome, const struct error *error);

const char *outcome_headline(const struct outcome *outcome); /* in English */

/* The headline and at most that many problems and then notes, as lines. It is in the language of
 * the kiosk's staff, or with no kiosk in English, as problems always are. The caller's to g_free.
 */
char *outcome_describe(const struct outcome *outcome, guint most, const struct kiosk *kiosk);

/* Puts it, with the machine's name and the time, at the top of a report in this folder, which may
 * be a stick. The oldest entries make way. */
bool outcome_report(const struct outcome *outcome, const char *folder);
