/* What the steps of an import share. Private to this folder. */
#pragma once

#include "sheet/import_request.h"
#include "sheet/workbook.h"

/* Where in the workbook something is. `row` and `column` are -1 where there is none. */
struct sheet_place {
	const struct worksheet *sheet;
	int row, column;
};

#define WHOLE_FILE ((struct sheet_place){NULL, -1, -1})

/* A value that the sheet gives. */
struct sheet_value {
	struct sheet_place place;
	const char *text;
};

struct importer {
	struct inventory *inventory;
	const struct import_request *request;
	struct import_outcome *outcome;
	struct findings *findings;
	bool has_several_sheets;

	GHashTable *values;       /* struct sheet_value, by folded section, key and language */
	GHashTable *changes;      /* of those, by section, key and language, and by section alone */
	GPtrArray *new_languages; /* in which a value has changed, and that the exhibit does not
				     list */
	GHashTable *language_names;     /* empty until a heading needs it */
	struct sheet_place repeated;    /* the last row that was found to repeat another */
	struct sheet_place first_blank; /* of the blank cells whose key has a value */
	int blank_count;
};

/* Adds a finding that starts with the file and the place. */
void importer_report(struct importer *importer, enum severity severity, struct sheet_place place,
		     const char *format, ...) PRINTF_LIKE(4, 5);

/* For a row that has values, and whose `name` is no item. `within` may be NULL. */
void importer_report_unmatched(struct importer *importer, struct sheet_place place,
			       const char *name, const struct activity *within);

/* For a row that names no item and has no values, such as a subheading or a total; and for one
 * that has values, but a blank cell under `heading`. */
void importer_report_empty(struct importer *importer, struct sheet_place place,
			   struct sheet_row row);
void importer_report_nameless(struct importer *importer, struct sheet_place place,
			      struct sheet_row row, const char *heading);

/* Sets a key from a cell, whose text is NULL if it is blank. A NULL `language` is the first. */
void importer_take(struct importer *importer, const struct inventory_item *item, const char *key,
		   const char *language, struct sheet_value cell);

/* Lists any new languages, tries the result, and saves it if it has no new mistakes. */
void importer_save(struct importer *importer);

/* The code that "cy", "pt_BR", "Welsh" or "Welsh (cy)" gives, to last as long as the inventory.
 * NULL for what only looks like a code, as "ref" does. */
const char *importer_language(struct importer *importer, const char *written);

/* A cell as a name: without its guard, or space at its ends. NULL for NULL; else to g_free. */
char *cell_as_name(const char *text);
