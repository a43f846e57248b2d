#include "sheet/file.h"

#include "sheet/xlsx_reader.h"
#include "sheet/xlsx_writer.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* It may be a pipe, whose size is not known beforehand. */
static bool read_bytes(const char *path, GString *bytes, struct error *error)
{
	FILE *file = fopen(path, "re");
	char block[1 << 14];
	size_t count;

	if (!file)
		return error_set(error, "%s", g_strerror(errno));
	while (bytes->len <= SHEET_MAX_MEGABYTES << 20 &&
	       (count = fread(block, 1, sizeof block, file)))
		g_string_append_len(bytes, block, (gssize)count);

	int failure = ferror(file) ? errno : 0;

	fclose(file);
	if (failure)
		return error_set(error, "%s", g_strerror(failure));
	return bytes->len <= SHEET_MAX_MEGABYTES << 20 ||
	       error_set(error, "the file is over %d MB: remove its pictures, or split it",
			 SHEET_MAX_MEGABYTES);
}

static struct workbook *read_any(const char *path, struct header_test test, struct error *error)
{
	g_autoptr(GString) bytes = g_string_new(NULL);

	if (!read_bytes(path, bytes, error))
		return NULL;
	if (g_str_has_prefix(bytes->str, "PK\3\4"))
		return xlsx_read(path, error);
	if (!g_str_has_prefix(bytes->str, "\xd0\xcf\x11\xe0"))
		return delimited_read(bytes->str, bytes->len, test, error);
	error_describe(
		error,
		"this is an old .xls workbook, or one with a password: save it as .xlsx, with none");
	return NULL;
}

struct workbook *sheet_file_read(const char *path, struct header_test test, struct error *error)
{
	struct workbook *book = read_any(path, test, error);

	if (!book)
		error_locate(error, "%s", path);
	return book;
}

static bool write_delimited(const struct worksheet *sheet, const char *path, char separator,
			    struct error *error)
{
	g_autoptr(GString) text = delimited_print(sheet, separator);
	g_autoptr(GError) failure = NULL;

	return g_file_set_contents(path, text->str, (gssize)text->len, &failure) ||
	       error_set(error, "%s", failure->message);
}

static bool write_workbook(const struct worksheet *sheet, const char *path, struct error *error)
{
	g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
	int file = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);

	if (file < 0)
		return error_set(error, "%s: choose a folder that you may write in",
				 g_strerror(errno));
	close(file);

	bool is_written = xlsx_write(sheet, draft, error) &&
			  (rename(draft, path) == 0 || error_set(error, "%s", g_strerror(errno)));

	if (!is_written)
		unlink(draft);
	return is_written;
}

static bool write_any(const struct worksheet *sheet, const char *path, struct error *error)
{
	g_autofree char *name = g_ascii_strdown(path, -1);

	if (g_str_has_suffix(name, ".xlsx"))
		return write_workbook(sheet, path, error);
	if (g_str_has_suffix(name, ".csv"))
		return write_delimited(sheet, path, ',', error);
	if (g_str_has_suffix(name, ".tsv") || g_str_has_suffix(name, ".tab") ||
	    g_str_has_suffix(name, ".txt"))
		return write_delimited(sheet, path, '\t', error);
	return error_set(error, "expected a name that ends in .xlsx, .csv or .tsv");
}

bool sheet_file_write(const struct worksheet *sheet, const char *path, struct error *error)
{
	return write_any(sheet, path, error) || error_prefix(error, "%s", path);
}
