#include "sheet/texts.h"

#include "sheet/columns.h"

#include <string.h>

bool texts_is_header(struct sheet_row row)
{
	return column_find(row, "section") >= 0 && column_find(row, "key") >= 0;
}

static bool has_letter(const char *text)
{
	while (*text && !g_unichar_isalpha(g_utf8_get_char(text)))
		text = g_utf8_next_char(text);
	return *text;
}

/* "ID" and "No" are also Indonesian and Norwegian, but those columns hold only numbers. */
static void read_heading(struct importer *importer, const struct worksheet *sheet,
			 struct sheet_row header, const struct sheet_cell *cell, GArray *columns)
{
	struct sheet_place place = {sheet, cell->row, cell->column};
	const char *code = importer_language(importer, cell->text);
	g_autofree char *excerpt = name_excerpt(cell->text);

	if (code && (inventory_has_language(importer->inventory, code) ||
		     !column_has(sheet, header, cell->column, NULL) ||
		     column_has(sheet, header, cell->column, has_letter)))
		column_add(importer, columns, place,
			   (struct sheet_column){.index = cell->column, .language = code});
	else
		importer_report(
			importer, SEVERITY_ADVICE, place,
			"the column \"%s\" is left out: if it is a language, put its code in square brackets, as in \"Welsh [cy]\"",
			excerpt);
}

/* A section that a quiz lacks is a new question. */
static const struct inventory_item *find_section(struct importer *importer, char *name)
{
	const struct inventory_item *item = inventory_find(importer->inventory, name);
	char *slash = strchr(name, '/');

	if (item || !slash)
		return item;
	*slash = '\0';
	item = inventory_find(importer->inventory, name);
	*slash = '/';
	if (!item || !item->activity || !item->activity->kind->has_section_objects)
		return NULL;
	importer->outcome->new_objects++;
	return inventory_add_object(importer->inventory, item->activity, g_strchug(slash + 1));
}

static const struct key *find_key(struct importer *importer, struct sheet_place place,
				  const struct inventory_item *item, const char *written)
{
	g_autofree char *name = name_fold(written);
	const struct key *key = inventory_find_key(importer->inventory, item, name);
	struct nearest nearest = {.wanted = name};

	if (key || findings_are_full(importer->findings))
		return key;
	for (int i = 0; (key = inventory_key(importer->inventory, item, i)); i++)
		nearest_offer(&nearest, key->name);

	g_autofree char *excerpt = name_excerpt(written);
	g_autofree char *hint = nearest_hint(&nearest);

	importer->outcome->unmatched++;
	importer_report(importer,
			importer->request->skips_unmatched ? SEVERITY_ADVICE : SEVERITY_ERROR,
			place, "\"%s\" is no key of [%s]%s", excerpt, item->name, hint);
	return NULL;
}

static void take_row(struct importer *importer, struct sheet_place place, struct sheet_row row,
		     const GArray *columns, char *section, const char *key_name)
{
	if (*section == '[' && g_str_has_suffix(section, "]") &&
	    !inventory_find(importer->inventory, section))
		*strrchr(section++, ']') = '\0';

	const struct inventory_item *item = find_section(importer, section);
	const struct key *key = item ? find_key(importer, place, item, key_name) : NULL;

	if (!item)
		importer_report_unmatched(importer, place, section, NULL);
	for (guint i = 0; key && i < columns->len; i++) {
		const struct sheet_column *column = &g_array_index(columns, struct sheet_column, i);

		place.column = column->index;
		importer_take(importer, item, key->name, column->language,
			      (struct sheet_value){place, sheet_row_text(row, column->index)});
	}
}

void texts_import(struct importer *importer, const struct worksheet *sheet, struct sheet_row header)
{
	g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(struct sheet_column));
	int section_column = column_find(header, "section");
	int key_column = column_find(header, "key");

	for (const struct sheet_cell *cell = header.cells; cell < header.cells + header.count;
	     cell++)
		if (cell->column != section_column && cell->column != key_column)
			read_heading(importer, sheet, header, cell, columns);
	if (!columns->len) {
		importer_report(
			importer, SEVERITY_ERROR,
			(struct sheet_place){sheet, header.cells->row, -1},
			"no column is headed by a language's code, such as en, fr or pt-BR");
		return;
	}
	for (struct sheet_row row = header; column_next_row(importer, sheet, header, &row);) {
		struct sheet_place place = {sheet, row.cells->row, -1};
		g_autofree char *section = cell_as_name(sheet_row_text(row, section_column));
		g_autofree char *key = cell_as_name(sheet_row_text(row, key_column));

		if (!columns_have_text(columns, row) &&
		    !(section && key && inventory_find(importer->inventory, section)))
			importer_report_empty(importer, place, row);
		else if (section && key)
			take_row(importer, place, row, columns, section, key);
		else
			importer_report_nameless(importer, place, row, section ? "key" : "section");
	}
}
