#include "sheet/export.h"

#include <string.h>

enum { FIRST_LANGUAGE_COLUMN = 2 };

struct exporter {
	const struct catalogue *catalogue;
	struct workbook *book;
	GPtrArray *columns; /* the languages' codes */
	GPtrArray *offered; /* those that visitors get, or are about to */
	int row;
};

static void add_once(GPtrArray *codes, const char *code)
{
	if (!g_ptr_array_find_with_equal_func(codes, code, g_str_equal, NULL))
		g_ptr_array_add(codes, (char *)code);
}

static bool is_lacking(const struct exporter *exporter, const char *label)
{
	for (guint i = 0; i < exporter->offered->len; i++)
		if (catalogue_lacks_label(exporter->catalogue, label, exporter->offered->pdata[i]))
			return true;
	return false;
}

static void choose_columns(struct exporter *exporter, char *const *further)
{
	const struct catalogue *catalogue = exporter->catalogue;
	const struct exhibit *exhibit = catalogue->exhibit;

	g_ptr_array_extend(exporter->columns, catalogue->languages, NULL, NULL);
	for (int i = 0; i < exhibit->language_count; i++)
		add_once(exporter->offered, exhibit->languages[i]);
	for (; further && *further; further++) {
		add_once(exporter->offered, *further);
		add_once(exporter->columns, *further);
	}
	/* A translator needs something to translate from. */
	for (const char *const *label = catalogue->schema->labels; *label; label++)
		if (catalogue_lacks_label(catalogue, *label, exhibit->languages[0]))
			add_once(exporter->columns, "en");
}

/* A lone picture goes by its activity's words, and nobody sees the name of scenery. */
static bool shows_title(const struct catalogue_item *item)
{
	const struct activity *activity = item->activity;

	if (!item->is_object)
		return true;
	if (activity->kind->is_collection)
		return activity->object_count > 1;
	return activity->loose || !activity->piece_count ||
	       activity->pieces->object->settings != item->settings ||
	       activity->pieces->object->role != ROLE_SCENERY;
}

static bool needs_row(const struct exporter *exporter, const struct catalogue_item *item,
		      const struct key *key)
{
	const struct catalogue *catalogue = exporter->catalogue;

	if (key->kind != VALUE_TEXT)
		return false;
	for (guint i = 0; i < catalogue->languages->len; i++)
		if (catalogue_value(catalogue, item, key->name, catalogue->languages->pdata[i]))
			return catalogue_find_key(catalogue, item, key->name) == key;
	if (item->settings == catalogue->exhibit->labels)
		return is_lacking(exporter, key->name);
	return catalogue_default(catalogue, item, key->name, NULL) && shows_title(item);
}

static void add_row(struct exporter *exporter, const struct catalogue_item *item, const char *key)
{
	int row = ++exporter->row;

	workbook_put(exporter->book, row, 0, item->name);
	workbook_put(exporter->book, row, 1, key);
	for (guint i = 0; i < exporter->columns->len; i++) {
		const char *language = exporter->columns->pdata[i];
		const char *text = catalogue_value(exporter->catalogue, item, key, language);

		workbook_put(exporter->book, row, FIRST_LANGUAGE_COLUMN + (int)i,
			     text ? text
				  : catalogue_default(exporter->catalogue, item, key, language));
	}
}

struct workbook *sheet_export(const struct catalogue *catalogue, char *const *further)
{
	g_autoptr(GPtrArray) columns = g_ptr_array_new();
	g_autoptr(GPtrArray) offered = g_ptr_array_new();
	struct exporter exporter = {catalogue, workbook_create(), columns, offered};
	const struct key *key;

	choose_columns(&exporter, further);
	workbook_add_sheet(exporter.book, "Texts");
	workbook_put(exporter.book, 0, 0, "section");
	workbook_put(exporter.book, 0, 1, "key");
	for (guint i = 0; i < columns->len; i++)
		workbook_put(exporter.book, 0, FIRST_LANGUAGE_COLUMN + (int)i, columns->pdata[i]);
	for (guint i = 0; i < catalogue->items->len; i++)
		for (int k = 0; (key = catalogue_key(catalogue, catalogue->items->pdata[i], k));
		     k++)
			if (needs_row(&exporter, catalogue->items->pdata[i], key))
				add_row(&exporter, catalogue->items->pdata[i], key->name);
	return exporter.book;
}
