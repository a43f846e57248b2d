#include "sheet/workbook.h"

#include <stdlib.h>
#include <string.h>

static void destroy_sheet(void *sheet)
{
	g_array_unref(((struct worksheet *)sheet)->cells);
}

struct workbook *workbook_create(void)
{
	struct workbook *book = g_new0(struct workbook, 1);

	book->worksheets = g_ptr_array_new_with_free_func(destroy_sheet);
	arena_init(&book->arena);
	return book;
}

void workbook_destroy(struct workbook *book)
{
	if (!book)
		return;

	g_ptr_array_unref(book->worksheets);
	arena_finish(&book->arena);
	g_free(book);
}

const char *workbook_keep(struct workbook *book, const char *text)
{
	return text ? g_string_chunk_insert(book->arena.texts, text) : NULL;
}

struct worksheet *workbook_add_sheet(struct workbook *book, const char *name)
{
	struct worksheet *sheet = arena_allocate(&book->arena, 1, sizeof *sheet);

	sheet->name = workbook_keep(book, name);
	sheet->cells = g_array_new(FALSE, FALSE, sizeof(struct sheet_cell));
	g_ptr_array_add(book->worksheets, sheet);
	return sheet;
}

static bool is_blank(const char *text)
{
	while (text && g_unichar_isspace(g_utf8_get_char(text)))
		text = g_utf8_next_char(text);
	return !text || !*text;
}

bool workbook_put(struct workbook *book, int row, int column, const char *text)
{
	struct worksheet *sheet = book->worksheets->pdata[book->worksheets->len - 1];
	struct sheet_cell cell = {row, column, text};

	if (is_blank(text))
		return true;
	if (book->cell_count == SHEET_MAX_CELLS)
		return false;
	book->cell_count++;
	g_array_append_val(sheet->cells, cell);
	return true;
}

static int compare_places(const void *first, const void *second)
{
	const struct sheet_cell *a = first;
	const struct sheet_cell *b = second;

	return a->row != b->row ? a->row - b->row : a->column - b->column;
}

/* LibreOffice keeps the texts that a merge covers. The sort is stable, so those come first. */
static void drop_covered(GArray *cells)
{
	struct sheet_cell *each = &g_array_index(cells, struct sheet_cell, 0);
	guint kept = 0;

	g_array_sort(cells, compare_places);
	for (guint i = 0; i < cells->len; i++)
		if (i + 1 == cells->len || compare_places(&each[i], &each[i + 1]))
			each[kept++] = each[i];
	g_array_set_size(cells, kept);
}

bool workbook_fill_merged(struct workbook *book, const GArray *merges)
{
	GArray *cells =
		((struct worksheet *)book->worksheets->pdata[book->worksheets->len - 1])->cells;
	guint count = cells->len;

	if (!count || !merges->len)
		return true;

	int last_row = g_array_index(cells, struct sheet_cell, count - 1).row;

	for (guint i = 0; i < merges->len; i++) {
		struct merged_cells merge = g_array_index(merges, struct merged_cells, i);
		const struct sheet_cell *top =
			bsearch(&(struct sheet_cell){merge.first_row, merge.column}, cells->data,
				count, sizeof *top, compare_places);
		const char *text = top ? top->text : NULL;

		for (int row = merge.first_row + 1; text && row <= MIN(merge.last_row, last_row);
		     row++)
			if (!workbook_put(book, row, merge.column, text))
				return false;
	}
	drop_covered(cells);
	return true;
}

bool worksheet_next_row(const struct worksheet *sheet, struct sheet_row *row)
{
	if (!sheet->cells->len)
		return false;

	const struct sheet_cell *first = &g_array_index(sheet->cells, struct sheet_cell, 0);
	const struct sheet_cell *end = first + sheet->cells->len;

	*row = (struct sheet_row){.cells = row->cells ? row->cells + row->count : first};
	while (row->cells + row->count < end && row->cells[row->count].row == row->cells->row)
		row->count++;
	return row->count;
}

const char *sheet_row_text(struct sheet_row row, int column)
{
	for (int i = 0; i < row.count; i++)
		if (row.cells[i].column == column)
			return row.cells[i].text;
	return NULL;
}

struct column_letters column_letters(int column)
{
	struct column_letters letters = {""};

	for (int i = 0; column >= 0; column = column / 26 - 1)
		letters.text[i++] = (char)('A' + column % 26);
	g_strreverse(letters.text);
	return letters;
}

bool cell_needs_guard(const char *text)
{
	char first = text[strspn(text, "'")];

	return first && strchr("=+-@", first);
}

const char *cell_without_guard(const char *text)
{
	return text + (*text == '\'' && cell_needs_guard(text));
}
