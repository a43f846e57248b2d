#include "sheet/delimited.h"

#include "base/geometry.h"
#include "base/library.h"

#include <csv.h>
#include <string.h>

/* clang-format off */
#define CSV_CALLS(X) \
	X(csv_init) X(csv_parse) X(csv_fini) X(csv_free) \
	X(csv_set_delim) X(csv_set_quote) X(csv_set_opts) X(csv_set_blk_size)
/* clang-format on */
LIBRARY(csv, "libcsv.so." G_STRINGIFY(CSV_MAJOR), "libcsv" G_STRINGIFY(CSV_MAJOR), CSV_CALLS);

#define UTF8_MARK "\xef\xbb\xbf"
#define SAVE_AS_UTF8 "choose Save As, and then \"CSV UTF-8\" or an Excel workbook (.xlsx)"

enum { LENIENT = CSV_REPALL_NL | CSV_APPEND_NULL, STRICT = LENIENT | CSV_STRICT | CSV_STRICT_FINI };
enum { HEADER_WITHIN_BYTES = 64 << 10, BUFFER_STEP = 1 << 20 };

struct delimited_reader {
	struct workbook *book;
	int row, column;
	bool is_full;
};

static void take_cell(void *text, size_t length, void *data)
{
	struct delimited_reader *reader = data;

	if (length && !reader->is_full)
		reader->is_full = reader->column >= SHEET_MAX_COLUMNS ||
				  !workbook_put(reader->book, reader->row, reader->column,
						workbook_keep(reader->book, text));
	reader->column++;
}

static void end_row(int ending, void *data)
{
	struct delimited_reader *reader = data;

	(void)ending;
	reader->row++;
	reader->column = 0;
}

/* A quotation mark within an unquoted cell, as in 5" shell, is only text. Any other stray one would
 * swallow the rows below it. */
static bool feed(struct csv_parser *parser, const char *text, size_t length,
		 struct delimited_reader *reader)
{
	for (size_t done = 0;;) {
		done += csv.csv_parse(parser, text + done, length - done, take_cell, end_row,
				      reader);
		if (done == length)
			return csv.csv_fini(parser, take_cell, end_row, reader) == 0;
		if (parser->quoted)
			return false;
		csv.csv_set_opts(parser, LENIENT);
		if (csv.csv_parse(parser, text + done++, 1, take_cell, end_row, reader) != 1)
			return false;
		csv.csv_set_opts(parser, STRICT);
	}
}

/* Adds a worksheet, which after a failure has the cells up to that. */
static bool parse(struct workbook *book, const char *text, size_t length, char separator,
		  char quote, struct error *error)
{
	struct delimited_reader reader = {.book = book};
	struct csv_parser parser;

	workbook_add_sheet(book, NULL);
	csv.csv_init(&parser, STRICT);
	csv.csv_set_delim(&parser, separator);
	csv.csv_set_quote(&parser, quote);
	csv.csv_set_blk_size(&parser, BUFFER_STEP);

	bool is_whole = feed(&parser, text, length, &reader);

	csv.csv_free(&parser);
	if (reader.is_full)
		return error_set(error, "it has over %d cells or %d columns: remove some",
				 SHEET_MAX_CELLS, SHEET_MAX_COLUMNS);
	return is_whole ||
	       error_set(
		       error,
		       "row %d, column %s: a cell that starts with a quotation mark must end with one, and have any others doubled: mend it, or save the sheet as .xlsx",
		       reader.row + 1, column_letters(reader.column).text);
}

static int rate_row(struct header_test test, struct sheet_row row)
{
	return (int)test.match(test.data, row) * HEADER_WITHIN_BYTES - row.cells->row;
}

/* Zero if there is no header. */
static int rate_separator(const char *text, size_t length, char separator, struct header_test test)
{
	g_autoptr(workbook) start = workbook_create();
	const char *end;
	int best = 0;

	g_utf8_validate_len(text, MIN(length, HEADER_WITHIN_BYTES), &end);
	if (!parse(start, text, (size_t)(end - text), separator, '"', &(struct error){0}))
		parse(start, text, (size_t)(end - text), separator, '\0', &(struct error){0});
	for (guint i = 0; i < start->worksheets->len; i++)
		for (struct sheet_row row = {0};
		     worksheet_next_row(start->worksheets->pdata[i], &row);)
			best = int_max(best, rate_row(test, row));
	return best;
}

/* Excel does not count the line that names the separator as a row, so that is taken out. */
static char choose_separator(GString *text, struct header_test test)
{
	const char *hint = text->str + (text->str[0] == '"');
	char named = g_ascii_strncasecmp(hint, "sep=", 4) == 0 ? hint[4] : '\0';

	if (named == '\t' || g_ascii_ispunct(named)) {
		g_string_erase(text, 0, (gssize)MIN(strcspn(text->str, "\n") + 1, text->len));
		return named;
	}

	char chosen = ',';
	int best = 0;

	for (const char *separator = ",;\t|"; *separator; separator++) {
		int rating = rate_separator(text->str, text->len, *separator, test);

		if (rating > best) {
			best = rating;
			chosen = *separator;
		}
	}
	return chosen;
}

static bool check_encoding(const char *bytes, size_t length, struct error *error)
{
	const char *end;
	int line = 1;

	if (g_utf8_validate_len(bytes, length, &end))
		return true;
	if (length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 ||
			    memcmp(bytes, "\xfe\xff", 2) == 0 || !bytes[0] != !bytes[1]))
		return error_set(error, "this text is UTF-16, not UTF-8: " SAVE_AS_UTF8);
	for (const char *at = bytes; at < end; at++)
		line += *at == '\n' || (*at == '\r' && at[1] != '\n');
	if (!*end)
		return error_set(error,
				 "line %d has a NUL byte, so it is not UTF-8 text: " SAVE_AS_UTF8,
				 line);
	return error_set(
		error,
		"line %d is not UTF-8, but in an encoding such as Windows-1252: " SAVE_AS_UTF8,
		line);
}

/* Without a byte-order mark, and with "\n" for every line ending, so that rows can be counted. */
static GString *plain_text(const char *bytes, size_t length)
{
	GString *text = g_string_sized_new(length);

	for (size_t i = length >= 3 && memcmp(bytes, UTF8_MARK, 3) == 0 ? 3 : 0; i < length; i++)
		if (bytes[i] != '\r')
			g_string_append_c(text, bytes[i]);
		else if (i + 1 == length || bytes[i + 1] != '\n')
			g_string_append_c(text, '\n');
	return text;
}

static struct workbook *read_with(const GString *text, char separator, char quote,
				  struct error *error)
{
	g_autoptr(workbook) book = workbook_create();

	return parse(book, text->str, text->len, separator, quote, error) ? g_steal_pointer(&book)
									  : NULL;
}

struct workbook *delimited_read(const char *bytes, size_t length, struct header_test test,
				struct error *error)
{
	if (!check_encoding(bytes, length, error) || !library_load(&csv_library, error))
		return NULL;

	g_autoptr(GString) text = plain_text(bytes, length);
	char separator = choose_separator(text, test);
	struct workbook *book = read_with(text, separator, '"', error);

	/* Databases write tab-separated text with no quoting at all. */
	return book || separator != '\t' ? book : read_with(text, separator, '\0', error);
}

static void print_cell(GString *out, const char *text)
{
	bool is_quoted = strpbrk(text, "\",;\t\r\n");

	g_string_append(out, is_quoted ? "\"" : "");
	g_string_append(out, cell_needs_guard(text) ? "'" : "");
	for (; *text; text++) {
		if (*text == '"')
			g_string_append_c(out, '"');
		g_string_append_c(out, *text);
	}
	g_string_append(out, is_quoted ? "\"" : "");
}

GString *delimited_print(const struct worksheet *sheet, char separator)
{
	GString *out = g_string_new(UTF8_MARK);
	int width = 0;

	for (struct sheet_row row = {0}; worksheet_next_row(sheet, &row);) {
		width = MAX(width, row.cells[row.count - 1].column + 1);
		for (int column = 0, i = 0; column < width; column++) {
			if (column)
				g_string_append_c(out, separator);
			if (i < row.count && row.cells[i].column == column)
				print_cell(out, row.cells[i++].text);
		}
		g_string_append(out, "\r\n");
	}
	return out;
}
