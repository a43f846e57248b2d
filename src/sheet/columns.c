#include "sheet/columns.h"

#include <string.h>

char *column_word(const char *heading)
{
	char *word = name_fold(heading);
	char *end = word;

	for (const char *at = word; *at; at++)
		if (!strchr(" \t\r\n-_", *at))
			*end++ = *at;
	*end = '\0';
	return word;
}

int column_find(struct sheet_row header, const char *word)
{
	enum { LONGEST_HEADING = 60 };

	for (int i = 0; i < header.count; i++) {
		const char *text = header.cells[i].text;
		g_autofree char *own = strlen(text) <= LONGEST_HEADING ? column_word(text) : NULL;

		if (g_strcmp0(own, word) == 0)
			return header.cells[i].column;
	}
	return -1;
}

void column_add(struct importer *importer, GArray *columns, struct sheet_place heading,
		struct sheet_column column)
{
	if (g_strcmp0(column.language, importer->inventory->exhibit->languages[0]) == 0)
		column.language = NULL;
	for (guint i = 0; i < columns->len; i++) {
		const struct sheet_column *other = &g_array_index(columns, struct sheet_column, i);
		const char *code = column.language ? column.language
						   : importer->inventory->exhibit->languages[0];

		if (g_strcmp0(other->key, column.key) ||
		    g_strcmp0(other->language, column.language))
			continue;
		importer_report(importer, SEVERITY_ERROR, heading,
				"column %s is also for %s in %s: remove or rename one of the two",
				column_letters(other->index).text,
				column.key ? column.key : "texts", code);
		return;
	}
	g_array_append_val(columns, column);
}

static bool is_same_row(struct sheet_row a, struct sheet_row b)
{
	for (int i = 0; i < a.count && a.count == b.count; i++)
		if (strcmp(a.cells[i].text, b.cells[i].text) != 0)
			return false;
	return a.count == b.count;
}

/* In a text file, a cell past the last heading is most likely the rest of the one before it. */
static void report_headless(struct importer *importer, const struct worksheet *sheet,
			    struct sheet_row header, const struct sheet_cell *cell)
{
	struct sheet_place place = {sheet, cell->row, cell->column};
	g_autofree char *excerpt = name_excerpt(cell->text);

	if (!sheet->name && cell->column > header.cells[header.count - 1].column)
		importer_report(
			importer, SEVERITY_ERROR, place,
			"\"%s\" has no heading above it: give it one, or if it belongs to the cell before, put that whole text in quotation marks",
			excerpt);
	else
		importer_report(importer, SEVERITY_ADVICE, place,
				"\"%s\" is left out, as it has no heading above it", excerpt);
}

bool column_next_row(struct importer *importer, const struct worksheet *sheet,
		     struct sheet_row header, struct sheet_row *row)
{
	do {
		if (!worksheet_next_row(sheet, row))
			return false;
	} while (is_same_row(*row, header));
	for (int i = 0, above = 0; i < row->count; i++) {
		while (above + 1 < header.count &&
		       header.cells[above].column < row->cells[i].column)
			above++;
		if (header.cells[above].column != row->cells[i].column)
			report_headless(importer, sheet, header, &row->cells[i]);
	}
	return true;
}

bool columns_have_text(const GArray *columns, struct sheet_row row)
{
	for (guint i = 0; i < columns->len; i++)
		if (sheet_row_text(row, g_array_index(columns, struct sheet_column, i).index))
			return true;
	return false;
}

bool column_has(const struct worksheet *sheet, struct sheet_row header, int index,
		bool (*test)(const char *text))
{
	for (struct sheet_row row = header; worksheet_next_row(sheet, &row);) {
		const char *text = sheet_row_text(row, index);

		if (text && (!test || test(text)))
			return true;
	}
	return false;
}
