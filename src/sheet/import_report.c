#include "sheet/import_report.h"

#include "sheet/import.h"

enum { MAX_REPORTED = 200 };

static GVariant *pack_ini(const char *path)
{
	g_autofree char *text = NULL;

	ini_load(path, &text, &(struct error){0});
	return g_variant_new_bytestring(text ? text : "");
}

static GVariant *pack_text(const char *text)
{
	return g_variant_new_take_string(g_utf8_make_valid(text, -1));
}

static GVariant *pack_findings(struct findings *findings, enum severity severity)
{
	GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_STRING_ARRAY);

	for (const char *const *line = findings_messages(findings, severity); *line; line++)
		g_variant_builder_add_value(&list, pack_text(*line));
	return g_variant_builder_end(&list);
}

GVariant *sheet_import_reporting(const char *folder, const struct exhibit_schema *schema,
				 const struct import_request *request, struct error *error)
{
	struct inventory *inventory = inventory_open(folder, schema, error);

	if (!inventory)
		return NULL;

	g_autoptr(GPtrArray) languages = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GString) old_texts = g_string_new(NULL);
	struct import_outcome outcome = {.languages = languages, .old_texts = old_texts};
	GVariant *before = pack_ini(inventory->ini_path);
	struct findings findings;

	findings_init(&findings, MAX_REPORTED);
	sheet_import(inventory, request, &outcome, &findings);

	GVariant *report = g_variant_new(
		"(@ay@ay@as@asiii@as@s)", before, pack_ini(inventory->ini_path),
		pack_findings(&findings, SEVERITY_ERROR), pack_findings(&findings, SEVERITY_ADVICE),
		outcome.added, outcome.replaced, outcome.unmatched,
		g_variant_new_strv((const char **)languages->pdata, languages->len),
		pack_text(old_texts->str));

	findings_finish(&findings);
	inventory_close(inventory);
	return g_variant_ref_sink(report);
}
