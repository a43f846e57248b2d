#include "sheet/xlsx_writer.h"

#include "base/library.h"

#include <xlsxwriter.h>

/* clang-format off */
#define XLSX_CALLS(X) \
	X(workbook_new) X(workbook_add_worksheet) X(workbook_add_format) \
	X(workbook_close) X(worksheet_write_string) X(worksheet_set_column) \
	X(worksheet_freeze_panes) X(format_set_bold) X(format_set_text_wrap) \
	X(format_set_align) X(format_set_num_format_index) X(lxw_strerror)
/* clang-format on */
LIBRARY(xlsx, "libxlsxwriter.so." LXW_SOVERSION, "libxlsxwriter", XLSX_CALLS);

enum { TEXT_FORMAT = 49, NAME_COLUMNS = 2, LAST_COLUMN = 63 };
enum { SECTION_WIDTH = 30, KEY_WIDTH = 18, TEXT_WIDTH = 55 };

/* The library passes on what only looks like an escape, and characters that XML forbids. */
static char *escape(const char *text)
{
	GString *escaped = g_string_new(*text == '\'' && cell_needs_guard(text) ? "'" : "");

	for (; *text; text = g_utf8_next_char(text)) {
		gunichar letter = g_utf8_get_char(text);

		if ((letter == '_' && text[1] == 'x' && g_ascii_isxdigit(text[2])) ||
		    letter == 0xfffe || letter == 0xffff)
			g_string_append_printf(escaped, "_x%04X_", letter);
		else
			g_string_append_unichar(escaped, letter);
	}
	return g_string_free(escaped, FALSE);
}

static lxw_format *add_text_format(lxw_workbook *book)
{
	lxw_format *format = xlsx.workbook_add_format(book);

	xlsx.format_set_num_format_index(format, TEXT_FORMAT);
	xlsx.format_set_text_wrap(format);
	xlsx.format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
	return format;
}

static bool fill(lxw_workbook *book, const struct worksheet *sheet, struct error *error)
{
	lxw_worksheet *page = xlsx.workbook_add_worksheet(book, sheet->name);
	lxw_format *body = add_text_format(book);
	lxw_format *header = add_text_format(book);

	xlsx.format_set_bold(header);
	xlsx.worksheet_set_column(page, 0, 0, SECTION_WIDTH, body);
	xlsx.worksheet_set_column(page, 1, 1, KEY_WIDTH, body);
	xlsx.worksheet_set_column(page, NAME_COLUMNS, LAST_COLUMN, TEXT_WIDTH, body);
	xlsx.worksheet_freeze_panes(page, 1, NAME_COLUMNS);
	for (struct sheet_row row = {0}; worksheet_next_row(sheet, &row);)
		for (const struct sheet_cell *cell = row.cells; cell < row.cells + row.count;
		     cell++) {
			g_autofree char *text = escape(cell->text);

			if (xlsx.worksheet_write_string(page, cell->row, cell->column, text,
							cell->row ? body : header))
				return error_set(
					error,
					"[%s] %s is longer than a cell of Excel's can be: shorten it, or export a .csv file",
					sheet_row_text(row, 0), sheet_row_text(row, 1));
		}
	return true;
}

bool xlsx_write(const struct worksheet *sheet, const char *path, struct error *error)
{
	if (!library_load(&xlsx_library, error))
		return false;

	lxw_workbook *book = xlsx.workbook_new(path);

	if (!book)
		return error_set(error, "there is not enough memory to write it");

	bool is_filled = fill(book, sheet, error);
	lxw_error failure = xlsx.workbook_close(book);

	return is_filled && (!failure || error_set(error, "%s", xlsx.lxw_strerror(failure)));
}
