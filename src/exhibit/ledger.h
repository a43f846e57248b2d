/* What one reading produces: memory that is released all at once, and a list of messages. */
#pragma once

#include "base/error.h"

#include <glib.h>

enum { MAX_MESSAGES = 200 };

struct ledger {
	GPtrArray *memory;
	GPtrArray *problems; /* mistakes; always followed by a NULL */
	GPtrArray *advice;   /* what is odd, but may be meant; likewise */
};

void ledger_init(struct ledger *ledger);
void ledger_finish(struct ledger *ledger);

/* Takes over memory from GLib, and returns it. */
void *ledger_keep(struct ledger *ledger, void *memory);
void *ledger_create(struct ledger *ledger, size_t count, size_t size); /* zeroed */

void ledger_problem(struct ledger *ledger, const char *format, ...) PRINTF_LIKE(2, 3);
void ledger_advise(struct ledger *ledger, const char *format, ...) PRINTF_LIKE(2, 3);

/* Past MAX_MESSAGES, problems are dropped, so there is no point in working on their wording. */
bool ledger_is_full(const struct ledger *ledger);

/* By file, then line. */
void ledger_sort_messages(struct ledger *ledger);
