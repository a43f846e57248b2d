#include "sheet/import.h"

#include "sheet/file.h"
#include "sheet/table.h"
#include "sheet/texts.h"

#include <string.h>

/* Above the header there may be a title, notes and the like. */
enum { MAX_ROWS_ABOVE_HEADER = 100, MAX_HEADINGS = 500 };

static enum header_match match_header(void *importer, struct sheet_row row)
{
	if (texts_is_header(row))
		return HEADER_CERTAIN;
	if (!table_is_header(row))
		return HEADER_NONE;
	return table_has_keys(importer, row) ? HEADER_CERTAIN : HEADER_POSSIBLE;
}

/* It has no cells if there is none. A note such as "Name, Ann" passes for a table's header, so one
 * that also has a key is preferred. */
static struct sheet_row find_header(struct importer *importer, const struct worksheet *sheet,
				    bool of_table)
{
	struct sheet_row found = {0};
	struct sheet_row row = {0};

	for (int i = 0; i <= MAX_ROWS_ABOVE_HEADER && worksheet_next_row(sheet, &row); i++) {
		if (of_table ? !table_is_header(row) : !texts_is_header(row))
			continue;
		if (!of_table || table_has_keys(importer, row))
			return row;
		found = found.count ? found : row;
	}
	return found;
}

/* Where one worksheet has the activity's name, the others are for other activities. */
static bool is_named_for_activity(const struct importer *importer, const struct worksheet *sheet)
{
	const char *into = importer->request->into;
	const struct inventory_item *item = into ? inventory_find(importer->inventory, into) : NULL;

	if (!into || !sheet->name)
		return false;

	g_autofree char *own = name_fold(sheet->name);
	g_autofree char *wanted = name_fold(item ? item->name : into);

	return strcmp(own, wanted) == 0;
}

/* NULL if the worksheet is to be imported. */
static const char *why_left_out(const struct importer *importer, const struct worksheet *sheet,
				struct sheet_row header, bool has_named)
{
	if (has_named && !is_named_for_activity(importer, sheet))
		return "another has the activity's name";
	if (sheet->is_hidden)
		return "it is hidden";
	if (header.count > MAX_HEADINGS)
		return "it has over 500 columns";
	return header.count ? NULL : "it has no header";
}

static void report_no_header(struct importer *importer, const struct workbook *book)
{
	bool into = importer->request->into;
	bool is_other_kind = false;
	const char *message =
		into ? "no row is a header: expected one with a column \"file\" or \"name\", and keys such as title and text[cy]"
		     : "no row is a header: expected one with the columns \"section\" and \"key\", and a language's code such as en";

	for (guint i = 0; i < book->worksheets->len; i++)
		is_other_kind |= find_header(importer, book->worksheets->pdata[i], !into).count > 0;
	if (is_other_kind)
		message =
			into ? "this sheet has the columns \"section\" and \"key\": leave out --into"
			     : "this table has a row for each object: say whose, with --into ACTIVITY";
	importer_report(importer, SEVERITY_ERROR, WHOLE_FILE, "%s",
			book->cell_count ? message : "the sheet is empty");
}

static void read_book(struct importer *importer, const struct workbook *book)
{
	bool of_table = importer->request->into;
	bool has_named = false;
	bool has_any = false;

	importer->has_several_sheets = book->worksheets->len > 1;
	for (guint i = 0; i < book->worksheets->len; i++)
		has_named |= is_named_for_activity(importer, book->worksheets->pdata[i]);
	for (guint i = 0; i < book->worksheets->len; i++) {
		const struct worksheet *sheet = book->worksheets->pdata[i];
		struct sheet_row header = find_header(importer, sheet, of_table);
		const char *reason = why_left_out(importer, sheet, header, has_named);

		has_any |= !reason;
		if (!reason)
			(of_table ? table_import : texts_import)(importer, sheet, header);
		else if (sheet->cells->len && (importer->has_several_sheets || header.count))
			importer_report(importer, SEVERITY_ADVICE,
					(struct sheet_place){sheet, -1, -1}, "left out, as %s",
					reason);
	}
	if (!has_any)
		report_no_header(importer, book);
	if (importer->blank_count)
		importer_report(importer, SEVERITY_ADVICE, importer->first_blank,
				"a blank cell removes nothing, so what " INI_NAME
				" has for %s stays",
				importer->blank_count > 1 ? "this and others" : "this one");
}

bool sheet_import(struct inventory *inventory, const struct import_request *request,
		  struct import_outcome *outcome, struct findings *findings)
{
	struct error error;
	g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) changes =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) new_languages = g_ptr_array_new();
	g_autoptr(GHashTable) language_names =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct importer importer = {.inventory = inventory,
				    .request = request,
				    .outcome = outcome,
				    .findings = findings,
				    .values = values,
				    .changes = changes,
				    .new_languages = new_languages,
				    .language_names = language_names};
	g_autoptr(workbook) book = sheet_file_read(
		request->path, (struct header_test){match_header, &importer}, &error);

	if (!book) {
		findings_add(findings, SEVERITY_ERROR,
			     (struct source_location){.file = request->path}, "%s", error.message);
		return false;
	}
	read_book(&importer, book);
	if (outcome->added || outcome->replaced)
		importer_save(&importer);
	return !findings->counts[SEVERITY_ERROR];
}
