/* A file of records that is only appended to, or cut short. A record that a power cut has torn
 * counts as never written. Failures set errno. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct journal {
	int top;        /* the exhibit's folder */
	int file;       /* -1 until it is written to */
	int64_t length; /* of its whole records */
};

/* Returns its records, as GVariants of `type`, in an array that frees them; NULL on failure. It
 * writes nothing, so a folder that is only looked at stays as it is. */
GPtrArray *journal_open(struct journal *journal, int top, const char *type);
void journal_close(struct journal *journal);

/* What a record adds to `length`. */
int64_t journal_length_of(GVariant *record);

/* Consumes a floating record. It is not durable until journal_sync. */
bool journal_append(struct journal *journal, GVariant *record);
bool journal_sync(struct journal *journal);

/* Back to an earlier `length`, durably. It needs no room on the disk. */
bool journal_cut(struct journal *journal, int64_t length);

/* Replaces every record, atomically. */
bool journal_rewrite(struct journal *journal, const GPtrArray *records);
