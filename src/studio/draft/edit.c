/* Sets values. */
#include "exhibit/names.h"
#include "exhibit/values.h"
#include "media/language.h"
#include "studio/draft/keys.h"
#include "studio/draft/operations.h"
#include "studio/draft/shared.h"

#include <string.h>

/* Whether the exhibit surely keeps its parts and their files. */
static bool keeps_shape(const struct key *key, const char *old, const char *value)
{
	if (!key || value_names_file(key, old) || value_names_file(key, value))
		return false;
	if (key->kind == VALUE_TEXT)
		return true;
	return *old && *value && key_referent(key) == REFERS_TO_NOTHING &&
	       !g_str_equal(key->name, "type") && !g_str_equal(key->name, "format");
}

static char *problem_with(const struct key *key, const char *text)
{
	struct value value = {.key = key, .text = text};
	struct arena arena;
	struct error error;

	if (!key || !*text || value_names_file(key, text))
		return NULL;
	arena_init(&arena);

	bool is_good = value_parse(&value, &arena, &error);

	arena_finish(&arena);
	return is_good ? NULL : g_strdup(error.message);
}

struct language_swap {
	const struct part *part;
	const char *old_first, *new_first;
};

/* A recording with no brackets goes on serving every language, unless the new first has its own. */
static bool is_in_old_first(const void *data, const struct ini_editor *block,
			    const struct ini_entry *entry)
{
	const struct language_swap *swap = data;
	const struct key *key =
		key_set_find(keys_of(swap->part->type, swap->part->kind), entry->key);
	struct ini_address address = {ini_editor_sections(block)->name, entry->key,
				      swap->old_first};

	if (!key || entry->language || !*entry->value || !key_takes_language(key) ||
	    key->kind == VALUE_FONT || ini_editor_get(block, address))
		return false;
	address.language = swap->new_first;
	return !value_names_file(key, entry->value) || ini_editor_get(block, address);
}

/* Texts with no brackets are in the first language. If another takes its place, they must say which
 * they are in; but a lone code that is replaced was only wrong. */
static void keep_languages(struct change *change, const struct survey *seen, const char *list)
{
	g_auto(GStrv) words = value_split(list, ",; \t\n\"'");
	g_autoptr(GPtrArray) codes = g_ptr_array_new_null_terminated(1, g_free, TRUE);

	for (char **word = words; *word; word++) {
		char *code = language_code(*word);

		if (code)
			g_ptr_array_add(codes, code);
	}

	struct language_swap swap = {
		.old_first = seen->languages[0],
		.new_first = codes->len ? codes->pdata[0]
					: keys_find_anywhere("languages")->default_value};

	if (g_str_equal(swap.new_first, swap.old_first) ||
	    !(g_strv_contains(seen->languages, swap.new_first) ||
	      g_strv_contains((const char **)codes->pdata, swap.old_first)))
		return;
	for (int i = 0; i < document_length(change->document); i++)
		if ((swap.part = block_part(change, seen, i)))
			document_add_language(change->document, i, swap.old_first, is_in_old_first,
					      &swap);
}

/* A key that the section does not take can still be removed. */
static bool may_set(struct change *change, const struct key *key, struct value_edit edit)
{
	g_autofree char *code = language_code(edit.language);
	g_autofree char *shown = name_excerpt(edit.key);

	if (!*edit.value)
		return true;
	if (!key)
		change_refuse(change, REFUSED_INVALID, "This takes no key “%s”.", shown);
	else if (*edit.language && !key_takes_language(key))
		change_refuse(change, REFUSED_INVALID, "“%s” is the same in every language.",
			      shown);
	else if (*edit.language && !code)
		change_refuse(change, REFUSED_INVALID, "That is no code of a language.");
	else if (strlen(edit.value) > INI_MAX_VALUE_BYTES)
		change_refuse(change, REFUSED_INVALID,
			      "This text is over %d bytes long. Shorten it.", INI_MAX_VALUE_BYTES);
	return !change_is_over(change);
}

static void name_step(struct change *change, const struct part *part, struct value_edit edit,
		      const char *tab)
{
	g_autofree char *title = name_excerpt(part->name);
	g_autofree char *key = name_excerpt(edit.key);
	bool is_first = !*change->step->label;

	g_free(change->step->run);
	change->step->run = tab && is_first ? g_strdup_printf("%.64s\n%s\n%s\n%s",
							      g_str_is_ascii(tab) ? tab : "",
							      part->section, key, edit.language)
					    : g_strdup("");
	if (!is_first) {
		bool is_same = g_str_equal(change_subject(change), part->section);

		change_set_label(change, "Edit “%s”%s", is_same ? title : change_subject(change),
				 is_same ? "" : " and more");
		return;
	}
	change_set_label(change, "Edit the %s of “%s”", key, title);
	change_set_subject(change, part->section);
}

struct edit_outcome operation_edit(struct change *change, struct value_edit edit, const char *tab)
{
	if (!edit.key || !edit.value || !edit.was)
		change_refuse(change, REFUSED_INVALID,
			      "An edit needs a key, a value, and the value that it replaces.");

	const struct survey *seen = change_is_over(change) ? NULL : change_outline(change);
	const struct part *part = seen ? change_find(change, seen, edit.section) : NULL;

	if (!part || !edit.key || !edit.value || !edit.was)
		return (struct edit_outcome){0};

	const struct key *key = key_set_find(keys_of(part->type, part->kind), edit.key);
	bool is_first =
		!edit.language || (key && !key_takes_language(key) &&
				   g_str_equal(edit.language, seen->languages[0]) && *edit.value);
	g_autofree char *language =
		key_language(key, is_first ? NULL : edit.language, seen->languages[0]);
	g_autofree char *value = ini_clean_value(edit.value);
	g_autofree char *was = ini_clean_value(edit.was);
	g_autofree char *stored =
		blocks_get(change->document, section_of(seen, part), edit.key, language);
	g_autofree char *old = ini_clean_value(stored);

	edit = (struct value_edit){part->section, edit.key, language, value, was};
	if (!may_set(change, key, edit))
		return (struct edit_outcome){0};
	if (g_str_equal(old, value))
		return (struct edit_outcome){.problem = problem_with(key, value)};
	if (!g_str_equal(old, was)) {
		change_refuse(change, REFUSED_CONFLICT,
			      "This has been changed in another tab or program.");
		return (struct edit_outcome){.rival = g_steal_pointer(&old)};
	}
	name_step(change, part, edit, tab);
	if (!keeps_shape(key, old, value))
		change->extent = EXTENT_SHAPE;
	if (key_referent(key) == REFERS_TO_LANGUAGES)
		keep_languages(change, seen, value);
	blocks_set(change, section_of(seen, part), edit.key, language, value);
	return (struct edit_outcome){.problem = problem_with(key, value)};
}

void operation_accept_words(struct change *change, const char *section, GVariant *words)
{
	const struct survey *seen = change_is_over(change) ? NULL : change_outline(change);
	const struct part *whole = seen ? change_find(change, seen, section) : NULL;

	if (!whole)
		return;
	change_set_label(change, "Take the pictures’ own words for “%s”", whole->name);
	change_set_subject(change, whole->section);
	for (gsize i = 0; i < g_variant_n_children(words); i++) {
		struct value_edit edit;

		g_variant_get_child(words, i, "(&s&s&s&s)", &edit.section, &edit.key,
				    &edit.language, &edit.value);

		const struct part *part = survey_find(seen, edit.section);
		g_autofree char *old = part ? blocks_get(change->document, section_of(seen, part),
							 edit.key, edit.language)
					    : NULL;

		if (old && !*old)
			blocks_set(change, section_of(seen, part), edit.key, edit.language,
				   edit.value);
	}
}
