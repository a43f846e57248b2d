#include "sheet/importer.h"

#include "exhibit/values.h"
#include "sheet/language_names.h"
#include "ui/labels.h"

#include <pango/pango.h>
#include <string.h>

/* Each hint compares a name with every item, so only the first few rows get one. */
enum { MAX_HINTS = 10 };

static char *describe_place(const struct importer *importer, struct sheet_place place)
{
	GString *text = g_string_new(NULL);

	if (place.sheet && importer->has_several_sheets)
		g_string_append_printf(text, "worksheet \"%s\"", place.sheet->name);
	if (place.row >= 0)
		g_string_append_printf(text, "%srow %d", text->len ? ", " : "", place.row + 1);
	if (place.column >= 0)
		g_string_append_printf(text, "%scolumn %s", text->len ? ", " : "",
				       column_letters(place.column).text);
	return g_string_free(text, FALSE);
}

void importer_report(struct importer *importer, enum severity severity, struct sheet_place place,
		     const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *text = g_strdup_vprintf(format, arguments);
	g_autofree char *where = describe_place(importer, place);

	va_end(arguments);
	findings_add(
		importer->findings, severity,
		(struct source_location){.file = importer->request->path, .line = place.row + 1},
		"%s: %s%s%s", importer->request->path, where, *where ? ": " : "", text);
}

static void report_on_file(struct importer *importer, enum severity severity, const char *message)
{
	importer_report(importer, severity, WHOLE_FILE, "%s", message);
}

void importer_report_unmatched(struct importer *importer, struct sheet_place place,
			       const char *name, const struct activity *within)
{
	const GPtrArray *items = importer->inventory->items;
	bool gets_hint = importer->outcome->unmatched++ < MAX_HINTS;
	struct nearest nearest = {.wanted = name};

	for (guint i = 0; gets_hint && i < items->len; i++) {
		const struct inventory_item *item = items->pdata[i];

		if (!within)
			nearest_offer(&nearest, item->name);
		else if (item->activity == within && item->is_object)
			nearest_offer(&nearest, item->name + strlen(within->name) + 1);
	}

	g_autofree char *excerpt = name_excerpt(name);
	g_autofree char *hint = nearest_hint(&nearest);

	importer_report(importer,
			importer->request->skips_unmatched ? SEVERITY_ADVICE : SEVERITY_ERROR,
			place, "\"%s\" matches nothing in %s%s", excerpt,
			within ? within->shown : "the exhibit", hint);
}

void importer_report_empty(struct importer *importer, struct sheet_place place,
			   struct sheet_row row)
{
	g_autofree char *excerpt = name_excerpt(row.cells->text);

	importer_report(importer, SEVERITY_ADVICE, place,
			"\"%s\" is left out, as it matches nothing and has no values", excerpt);
}

void importer_report_nameless(struct importer *importer, struct sheet_place place,
			      struct sheet_row row, const char *heading)
{
	g_autofree char *excerpt = name_excerpt(row.cells->text);

	importer->outcome->unmatched++;
	importer_report(
		importer, importer->request->skips_unmatched ? SEVERITY_ADVICE : SEVERITY_ERROR,
		place, "the row with \"%s\" matches nothing, as it has no %s", excerpt, heading);
}

/* FileMaker and Word end a line within a cell with a vertical tab, and Numbers with U+2028.
 * FileMaker also puts U+001D between the values of a repeating field. */
static char *clean_text(const char *text)
{
	static const char *const line_ends[] = {"\v",     "\f",     "\x1d", "\xc2\x85",
						"\u2028", "\u2029", NULL};
	g_autoptr(GString) lines = g_string_sized_new(strlen(text));

	while (*text) {
		const char *const *end = line_ends;

		while (*end && (**end != *text || strncmp(text, *end, strlen(*end)) != 0))
			end++;
		g_string_append_c(lines, *end ? '\n' : *text);
		text += *end ? strlen(*end) : 1;
	}
	return ini_clean_value(lines->str);
}

char *cell_as_name(const char *text)
{
	return text ? clean_text(cell_without_guard(text)) : NULL;
}

static const char *language_by_code(struct importer *importer, const char *written)
{
	g_autofree char *folded = name_fold(written);
	char *bracket = strpbrk(folded, "([");
	char *inside = bracket ? g_strstrip(g_strdelimit(bracket + 1, ")]", ' ')) : folded;
	char *code = arena_keep_text(&importer->inventory->arena, language_code(inside));

	/* "Title (old)" and "Length (max)" name no language. */
	if (!code || (bracket && *bracket == '[') || strcspn(code, "-") == 2 ||
	    inventory_has_language(importer->inventory, code) ||
	    label_built_in("language-name", code) ||
	    pango_language_get_scripts(pango_language_from_string(code), NULL))
		return code;
	return NULL;
}

static const char *language_by_name(struct importer *importer, const char *written)
{
	static const char *const plain_words[] = {"", "title", "text", "translation", NULL};
	GHashTable *names = importer->language_names;
	g_autofree char *folded = g_strstrip(name_fold(written));
	char *bracket = strpbrk(folded, "([");

	if (!g_hash_table_size(names))
		language_names_fill(names, importer->inventory->exhibit);
	if (!bracket || g_hash_table_contains(names, folded))
		return g_hash_table_lookup(names, folded);
	*bracket = '\0';

	const char *code =
		g_hash_table_lookup(names, g_strstrip(g_strdelimit(bracket + 1, ")]", ' ')));

	/* "Welsh (Cymraeg)" holds translations, but "Notes (Welsh)" does not. */
	g_strchomp(folded);
	return g_strv_contains(plain_words, folded) ||
			       g_strcmp0(g_hash_table_lookup(names, folded), code) == 0
		       ? code
		       : NULL;
}

const char *importer_language(struct importer *importer, const char *written)
{
	const char *code = language_by_code(importer, written);

	return code ? code : language_by_name(importer, written);
}

static char *identity_of(const struct importer *importer, const char *section, const char *key,
			 const char *language)
{
	g_autofree char *folded = ini_fold_heading(section);

	return g_strconcat(folded, key ? "\n" : NULL, key, "\n",
			   language ? language : importer->inventory->exhibit->languages[0], NULL);
}

static void report_repeat(struct importer *importer, const struct inventory_item *item,
			  const char *key, struct sheet_value cell,
			  const struct sheet_value *earlier)
{
	bool differs = strcmp(cell.text, earlier->text) != 0;
	bool is_told = importer->repeated.sheet == cell.place.sheet &&
		       importer->repeated.row == cell.place.row;
	g_autofree char *where = describe_place(importer, earlier->place);

	importer->repeated = cell.place;
	if (differs)
		importer_report(importer, SEVERITY_ERROR, cell.place,
				"[%s] %s is also in %s, with other words: remove one of the two",
				item->name, key, where);
	else if (!is_told)
		importer_report(importer, SEVERITY_ADVICE, cell.place, "[%s] %s repeats %s",
				item->name, key, where);
}

static bool is_failed_formula(const char *text)
{
	static const char *const failures[] = {"#NAME?", "#REF!",  "#VALUE!", "#N/A",   "#DIV/0!",
					       "#NUM!",  "#NULL!", "#SPILL!", "#CALC!", NULL};

	return g_strv_contains(failures, text);
}

static bool can_be_value(struct importer *importer, struct sheet_value cell)
{
	if (strcmp(cell.text, SHEET_NO_RESULT) == 0)
		importer_report(
			importer, SEVERITY_ERROR, cell.place,
			"this formula was saved without its result: open the file in a spreadsheet program, and save it again");
	else if (is_failed_formula(cell.text))
		importer_report(importer, SEVERITY_ERROR, cell.place,
				"%s is a formula that failed: type the words that belong here",
				cell.text);
	else if (strlen(cell.text) > INI_MAX_VALUE_BYTES)
		importer_report(importer, SEVERITY_ERROR, cell.place,
				"the text is over %d bytes long: shorten it", INI_MAX_VALUE_BYTES);
	else
		return true;
	return false;
}

static bool is_as_now(const struct importer *importer, const struct inventory_item *item,
		      const char *key, const char *language, const char *text)
{
	const char *now = inventory_value(importer->inventory, item, key, language);

	/* A sheet of texts shows the defaults, but a table's title is meant even if it is the same.
	 */
	if (!now && !importer->request->into)
		now = inventory_default(importer->inventory, item, key, language);

	g_autofree char *clean = now ? clean_text(now) : NULL;

	return g_strcmp0(clean, text) == 0;
}

/* The sheet may be older than exhibit.ini, or Excel may have turned 1987.10 into 1987.1. */
static void note_replaced(struct import_outcome *outcome, const struct inventory_item *item,
			  const char *key, const char *language, const char *old)
{
	g_autofree char *quoted = quote_setting(key, language, old);
	g_autofree char *line = name_of_file(quoted);

	outcome->replaced++;
	if (outcome->old_texts)
		g_string_append_printf(outcome->old_texts, "Replaced in [%s]: %s\n", item->name,
				       line);
}

static void change(struct importer *importer, const struct inventory_item *item, const char *key,
		   const char *language, struct sheet_value *value)
{
	struct inventory *inventory = importer->inventory;
	const char *old = inventory_value(inventory, item, key, language);

	if (old)
		note_replaced(importer->outcome, item, key, language, old);
	else
		importer->outcome->added++;
	ini_editor_set(inventory->editor, inventory_address(inventory, item, key, language),
		       value->text);
	g_hash_table_insert(importer->changes, identity_of(importer, item->name, key, language),
			    value);
	g_hash_table_insert(importer->changes, identity_of(importer, item->name, NULL, NULL),
			    value);
	if (language && !g_strv_contains(inventory->exhibit->languages, language) &&
	    importer->new_languages->len <= MAX_LANGUAGES &&
	    !g_ptr_array_find_with_equal_func(importer->new_languages, language, g_str_equal, NULL))
		g_ptr_array_add(importer->new_languages, (char *)language);
}

void importer_take(struct importer *importer, const struct inventory_item *item, const char *key,
		   const char *language, struct sheet_value cell)
{
	struct arena *arena = &importer->inventory->arena;

	cell.text = arena_keep_text(arena, cell_as_name(cell.text));
	if (!cell.text || !*cell.text) {
		if (inventory_value(importer->inventory, item, key, language) &&
		    !importer->blank_count++)
			importer->first_blank = cell.place;
		return;
	}

	g_autofree char *identity = identity_of(importer, item->name, key, language);
	struct sheet_value *value = g_hash_table_lookup(importer->values, identity);

	if (value) {
		report_repeat(importer, item, key, cell, value);
		return;
	}
	value = arena_keep(arena, g_memdup2(&cell, sizeof cell));
	g_hash_table_insert(importer->values, g_steal_pointer(&identity), value);
	if (!is_as_now(importer, item, key, language, cell.text) && can_be_value(importer, cell))
		change(importer, item, key, language, value);
}

static void list_language(struct importer *importer, const char *code)
{
	struct inventory *inventory = importer->inventory;
	const struct inventory_item *top = inventory->items->pdata[0];
	const char *listed = inventory_value(inventory, top, "languages", NULL);
	g_autofree char *bare = value_unquote(listed ? listed : inventory->exhibit->languages[0]);
	g_autofree char *list = g_strconcat(bare, ", ", code, NULL);
	int lacking = 0;

	ini_editor_set(inventory->editor, inventory_address(inventory, top, "languages", NULL),
		       list);
	g_ptr_array_add(importer->outcome->languages, g_strdup(code));
	for (const char *const *label = inventory->schema->labels; *label; label++)
		lacking += inventory_lacks_label(inventory, *label, code);
	if (lacking)
		importer_report(
			importer, SEVERITY_ADVICE, WHOLE_FILE,
			"%d built-in labels have no translation into %s: export again, to get rows for them",
			lacking, code);
}

/* A language that has texts already was taken off the list on purpose. */
static void list_languages(struct importer *importer)
{
	g_autofree char *identity = identity_of(importer, "exhibit", "languages", NULL);

	for (guint i = 0; i < importer->new_languages->len; i++) {
		const char *code = importer->new_languages->pdata[i];

		if (g_hash_table_contains(importer->changes, identity))
			return;
		if (!inventory_has_language(importer->inventory, code))
			list_language(importer, code);
		else
			importer_report(
				importer, SEVERITY_ADVICE, WHOLE_FILE,
				"the texts in %s are not shown until it is among the \"languages\" of [exhibit]",
				code);
	}
}

/* A message without "exhibit.ini:14: ", as that line is in a file that nobody has. */
static const char *without_line(const char *message)
{
	if (!g_str_has_prefix(message, INI_NAME ":"))
		return message;
	message += strlen(INI_NAME ":");
	return message + strspn(message, G_CSET_DIGITS) +
	       strspn(message + strspn(message, G_CSET_DIGITS), ": ");
}

/* The same wherever in the file the mistake has moved to. */
static char *fingerprint(const struct finding *finding)
{
	GString *text = g_string_new(finding->source.section);

	for (const char *at = finding->message; *at; at++) {
		if (g_str_has_prefix(at, INI_NAME ":") || g_str_has_prefix(at, "line ")) {
			at += strcspn(at, ": ");
			at += strspn(at + 1, G_CSET_DIGITS);
		} else {
			g_string_append_c(text, *at);
		}
	}
	return g_string_free(text, FALSE);
}

static void report_mistake(struct importer *importer, const struct finding *finding)
{
	struct source_location at = finding->source;
	const char *section = at.section ? at.section : "";
	g_autofree char *of_key = identity_of(importer, section, at.key, at.language);
	g_autofree char *of_section = identity_of(importer, section, NULL, NULL);
	const struct sheet_value *cell =
		at.key ? g_hash_table_lookup(importer->changes, of_key) : NULL;
	const struct sheet_value *row = g_hash_table_lookup(importer->changes, of_section);
	struct sheet_place place = {NULL, -1, -1};

	if (cell)
		place = cell->place;
	else if (row)
		place = (struct sheet_place){row->place.sheet, row->place.row, -1};
	importer_report(importer, SEVERITY_ERROR, place, "%s", without_line(finding->message));
}

/* Opens the exhibit as it would be, or as it is if `draft` is NULL. */
static struct exhibit *try_draft(struct importer *importer, const char *draft)
{
	const struct inventory *inventory = importer->inventory;
	struct error error;
	struct exhibit *exhibit =
		exhibit_open_draft(inventory->exhibit->folder, inventory->schema, draft, &error);

	if (!exhibit)
		report_on_file(importer, SEVERITY_ERROR, error.message);
	return exhibit;
}

static void report_new_mistakes(struct importer *importer, const struct findings *after)
{
	g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct exhibit *before = try_draft(importer, NULL);

	for (guint i = 0; before && i < before->findings.list->len; i++)
		g_hash_table_add(known, fingerprint(findings_at(&before->findings, i)));
	if (before && findings_are_full(&before->findings))
		report_on_file(
			importer, SEVERITY_ERROR,
			"the exhibit has too many mistakes for new ones to be seen: mend those that \"vitrine check\" lists");
	exhibit_close(before);
	for (guint i = 0; i < after->list->len; i++) {
		const struct finding *finding = findings_at(after, i);
		g_autofree char *print = fingerprint(finding);

		if (finding->severity == SEVERITY_ERROR && !g_hash_table_contains(known, print))
			report_mistake(importer, finding);
	}
}

void importer_save(struct importer *importer)
{
	const struct inventory *inventory = importer->inventory;
	struct error error;

	list_languages(importer);

	g_autofree char *draft = ini_editor_text(inventory->editor, &error);
	struct exhibit *after = draft ? try_draft(importer, draft) : NULL;

	if (after && after->problem_count)
		report_new_mistakes(importer, &after->findings);
	exhibit_close(after);
	if (!draft)
		importer_report(importer, SEVERITY_ERROR, WHOLE_FILE, INI_NAME ": %s",
				error.message);
	else if (!importer->findings->counts[SEVERITY_ERROR] &&
		 !ini_editor_save(inventory->editor, inventory->ini_path, &error))
		report_on_file(importer, SEVERITY_ERROR, error.message);
}
