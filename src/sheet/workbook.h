/* A spreadsheet's cells, as the text that they show. */
#pragma once

#include "exhibit/arena.h"

#include <stdbool.h>

/* The rows and columns are Excel's own limits. */
enum { SHEET_MAX_MEGABYTES = 64, SHEET_MAX_ROWS = 1 << 20, SHEET_MAX_COLUMNS = 1 << 14 };
enum { SHEET_MAX_CELLS = 4000000 };

/* Stands for a formula that was saved without its result. */
#define SHEET_NO_RESULT "#NO-RESULT!"

struct sheet_cell {
	int row, column;  /* from 0 */
	const char *text; /* valid UTF-8, and never blank */
};

struct worksheet {
	const char *name; /* NULL for a text file */
	bool is_hidden;
	GArray *cells; /* struct sheet_cell, a row at a time; blank ones are left out */
};

/* Some of a worksheet's cells. */
struct sheet_row {
	const struct sheet_cell *cells;
	int count;
};

struct workbook {
	GPtrArray *worksheets;
	struct arena arena;
	int cell_count;
};

typedef struct workbook workbook;

struct workbook *workbook_create(void);
void workbook_destroy(struct workbook *book); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workbook, workbook_destroy)

/* The workbook owns it. `name` is copied, and may be NULL. */
struct worksheet *workbook_add_sheet(struct workbook *book, const char *name);

/* To the latest worksheet. `text` must last as long as the workbook, and may be NULL or blank.
 * False past SHEET_MAX_CELLS. */
bool workbook_put(struct workbook *book, int row, int column, const char *text);

/* Cells that were merged down a column. */
struct merged_cells {
	int column, first_row, last_row;
};

/* Gives each row of the latest worksheet the text that it shows in such cells. False past
 * SHEET_MAX_CELLS. */
bool workbook_fill_merged(struct workbook *book, const GArray *merges);

/* A copy that lasts as long as the workbook. */
const char *workbook_keep(struct workbook *book, const char *text);

/* Steps to the next row that has cells. Start with a zeroed one. */
bool worksheet_next_row(const struct worksheet *sheet, struct sheet_row *row);

/* NULL if that cell is blank. */
const char *sheet_row_text(struct sheet_row row, int column);

/* "A" for 0, and "AB" for 27. */
struct column_letters {
	char text[8];
};

struct column_letters column_letters(int column);

/* A spreadsheet would run a cell that starts like a formula, so an apostrophe goes before it. One
 * also goes before a text that already looks so guarded, so that removing it is always right. */
bool cell_needs_guard(const char *text);
const char *cell_without_guard(const char *text);
