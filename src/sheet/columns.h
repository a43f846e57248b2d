/* What a header's cells mean, and the cells of the rows beneath it. */
#pragma once

#include "sheet/importer.h"

/* A column whose cells are values. */
struct sheet_column {
	int index;
	const char *key;      /* NULL in a sheet of texts */
	const char *language; /* NULL for the first */
};

/* A heading, folded and without spaces, hyphens or underscores: "Answer 1" is "answer1". The
 * result is the caller's, to g_free. */
char *column_word(const char *heading);

/* The first column with that word, or -1. */
int column_find(struct sheet_row header, const char *word);

/* Appends to `columns`, unless one there means the same, which is reported. */
void column_add(struct importer *importer, GArray *columns, struct sheet_place heading,
		struct sheet_column column);

/* Steps to the next row with cells, passing over a header that is printed again. A cell with no
 * heading above it is reported. */
bool column_next_row(struct importer *importer, const struct worksheet *sheet,
		     struct sheet_row header, struct sheet_row *row);

/* Whether any of these columns has text in the row. */
bool columns_have_text(const GArray *columns, struct sheet_row row);

/* Whether any cell below the header in this column passes the test, or is there at all if `test` is
 * NULL. */
bool column_has(const struct worksheet *sheet, struct sheet_row header, int index,
		bool (*test)(const char *text));
