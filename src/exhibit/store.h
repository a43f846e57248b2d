/* What one reading produces: memory that is released all at once, and a list of messages. */
#pragma once

#include "base/error.h"

#include <glib.h>

enum { MAX_MESSAGES = 200 };

struct store {
	GPtrArray *memory;
	GPtrArray *problems; /* mistakes; always followed by a NULL */
	GPtrArray *advice;   /* what is odd, but may be meant; likewise */
};

void store_init(struct store *store);
void store_finish(struct store *store);

/* Takes over memory from GLib, and returns it. */
void *store_keep(struct store *store, void *memory);
void *store_create(struct store *store, size_t count, size_t size); /* zeroed */

void store_problem(struct store *store, const char *format, ...) PRINTF_LIKE(2, 3);
void store_advise(struct store *store, const char *format, ...) PRINTF_LIKE(2, 3);

/* Past MAX_MESSAGES, problems are dropped, so there is no point in working on their wording. */
bool store_is_full(const struct store *store);

/* By file, then line. */
void store_sort_messages(struct store *store);
