#include "sheet/export.h"

#include <string.h>

enum { FIRST_LANGUAGE_COLUMN = 2 };

struct exporter {
	const struct inventory *inventory;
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
		if (inventory_lacks_label(exporter->inventory, label, exporter->offered->pdata[i]))
			return true;
	return false;
}

static void choose_columns(struct exporter *exporter, char *const *further)
{
	const struct inventory *inventory = exporter->inventory;
	const struct exhibit *exhibit = inventory->exhibit;

	g_ptr_array_extend(exporter->columns, inventory->languages, NULL, NULL);
	for (int i = 0; i < exhibit->language_count; i++)
		add_once(exporter->offered, exhibit->languages[i]);
	for (; further && *further; further++) {
		add_once(exporter->offered, *further);
		add_once(exporter->columns, *further);
	}
	/* A translator needs something to translate from. */
	for (const char *const *label = inventory->schema->labels; *label; label++)
		if (inventory_lacks_label(inventory, *label, exhibit->languages[0]))
			add_once(exporter->columns, "en");
}

/* A lone picture goes by its activity's words, and nobody sees the name of scenery. */
static bool shows_title(const struct inventory_item *item)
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

static bool needs_row(const struct exporter *exporter, const struct inventory_item *item,
		      const struct key *key)
{
	const struct inventory *inventory = exporter->inventory;

	if (key->kind != VALUE_TEXT)
		return false;
	for (guint i = 0; i < inventory->languages->len; i++)
		if (inventory_value(inventory, item, key->name, inventory->languages->pdata[i]))
			return inventory_find_key(inventory, item, key->name) == key;
	if (item->settings == inventory->exhibit->labels)
		return is_lacking(exporter, key->name);
	return inventory_default(inventory, item, key->name, NULL) && shows_title(item);
}

static void add_row(struct exporter *exporter, const struct inventory_item *item, const char *key)
{
	int row = ++exporter->row;

	workbook_put(exporter->book, row, 0, item->name);
	workbook_put(exporter->book, row, 1, key);
	for (guint i = 0; i < exporter->columns->len; i++) {
		const char *language = exporter->columns->pdata[i];
		const char *text = inventory_value(exporter->inventory, item, key, language);

		workbook_put(exporter->book, row, FIRST_LANGUAGE_COLUMN + (int)i,
			     text ? text
				  : inventory_default(exporter->inventory, item, key, language));
	}
}

struct workbook *sheet_export(const struct inventory *inventory, char *const *further)
{
	g_autoptr(GPtrArray) columns = g_ptr_array_new();
	g_autoptr(GPtrArray) offered = g_ptr_array_new();
	struct exporter exporter = {inventory, workbook_create(), columns, offered};
	const struct key *key;

	choose_columns(&exporter, further);
	workbook_add_sheet(exporter.book, "Texts");
	workbook_put(exporter.book, 0, 0, "section");
	workbook_put(exporter.book, 0, 1, "key");
	for (guint i = 0; i < columns->len; i++)
		workbook_put(exporter.book, 0, FIRST_LANGUAGE_COLUMN + (int)i, columns->pdata[i]);
	for (guint i = 0; i < inventory->items->len; i++)
		for (int k = 0; (key = inventory_key(inventory, inventory->items->pdata[i], k));
		     k++)
			if (needs_row(&exporter, inventory->items->pdata[i], key))
				add_row(&exporter, inventory->items->pdata[i], key->name);
	return exporter.book;
}
