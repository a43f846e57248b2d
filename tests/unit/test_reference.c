/* Whatever may be written in exhibit.ini or kiosk.ini is in docs/reference.md. Its tables of keys
 * are made here from the keys' rows: `make reference` runs this with --write. */
#include "support/test.h"

#include "cli/machine.h"
#include "exhibit/values.h"

#define REFERENCE "docs/reference.md"
#define START_MARK "<!-- keys of %s: written by \"make reference\" -->\n"
#define END_MARK "<!-- end of keys -->\n"

static struct arena arena;
static const struct key_table *tables;

static const char *name_of(const struct key_table *table)
{
	static const char *const names[] = {[SECTION_EXHIBIT] = "exhibit",
					    [SECTION_SUBMENU] = "a page of the menu",
					    [SECTION_ACTIVITY] = "every activity",
					    [SECTION_OBJECT] = "every object"};

	return table->kind ? table->kind->name : names[table->section];
}

/* With a capital, and with nothing that Markdown would take for markup. */
static void append_cell(GString *text, const char *words)
{
	g_string_append(text, *words ? " " : "");
	for (const char *at = words; *at; at++) {
		if (strchr("*|<", *at))
			g_string_append_c(text, '\\');
		g_string_append_c(text, at == words && !g_str_has_prefix(words, "udev")
						? g_ascii_toupper(*at)
						: *at);
	}
	g_string_append(text, " |");
}

/* `of` is NULL for a table without that column. */
static void append_rows(GString *text, const struct key *keys, const char *of)
{
	for (const struct key *key = keys; key->name; key++) {
		g_autofree char *values = key_describe_values(key, "`");
		g_autofree char *usual = key_describe_default(key, "`");

		g_string_append_printf(text, "| `%s`%s |", key->name,
				       key_takes_language(key) ? " †" : "");
		if (of)
			append_cell(text, of);
		append_cell(text, key->help);
		append_cell(text, values);
		append_cell(text, usual);
		g_string_append_c(text, '\n');
	}
}

static GString *start_table(bool has_of)
{
	return g_string_new(
		has_of ? "| Key | Of | Meaning | Value | Default |\n|---|---|---|---|---|\n"
		       : "| Key | Meaning | Value | Default |\n|---|---|---|---|\n");
}

/* Takes over `rows`. */
static void replace_table(GString *reference, const char *name, GString *rows)
{
	g_autofree char *mark = g_strdup_printf(START_MARK, name);
	g_autofree char *table = g_string_free(rows, FALSE);
	const char *start = strstr(reference->str, mark);
	const char *end = start ? strstr(start, END_MARK) : NULL;

	if (!end) {
		fprintf(stderr,
			"Add these two lines to " REFERENCE
			", and run \"make reference\":\n%s" END_MARK,
			mark);
		exit(EXIT_FAILURE);
	}

	gssize at = start + strlen(mark) - reference->str;

	g_string_erase(reference, at, end - reference->str - at);
	g_string_insert(reference, at, table);
}

/* A kind's two tables become one. */
static char *with_current_tables(const char *old)
{
	GString *reference = g_string_new(old);
	GString *rows = start_table(false);

	append_rows(rows, kiosk_keys, NULL);
	replace_table(reference, "kiosk.ini", rows);
	for (const struct key_table *table = tables; table->keys; table++) {
		bool has_of = table->kind && table->kind->object_keys;

		if (table->section == SECTION_LABELS)
			continue;
		if (!table->kind || table->kind != table[-1].kind)
			rows = start_table(has_of);
		append_rows(rows, table->keys,
			    !has_of                            ? NULL
			    : table->section == SECTION_OBJECT ? "An object"
							       : "The activity");
		if (!table->kind || table->kind != table[1].kind)
			replace_table(reference, name_of(table), rows);
	}
	return g_string_free(reference, FALSE);
}

static char *read_reference(void)
{
	char *text = NULL;

	assert_true(g_file_get_contents(REFERENCE, &text, NULL, NULL));
	return text;
}

TEST(the_tables_of_keys_match_the_rows)
{
	g_autofree char *reference = read_reference();
	g_autofree char *current = with_current_tables(reference);

	if (strcmp(reference, current) != 0)
		fail_msg(REFERENCE " differs from the keys' rows: run \"make reference\"");
}

TEST(every_label_is_in_the_reference)
{
	g_autofree char *reference = read_reference();

	for (const struct key *key = tables[SECTION_LABELS].keys; key->name; key++) {
		g_autofree char *quoted = g_strdup_printf("`%s`", key->name);

		if (!strstr(reference, quoted))
			fail_msg(REFERENCE " lacks the label %s", quoted);
	}
}

static void check_rows(const struct key *keys)
{
	struct error error;

	for (const struct key *key = keys; key->name; key++) {
		struct value value = {.key = key, .text = key->default_value};

		if (!key->help)
			fail_msg("%s has no help", key->name);
		if (value.text && (key_takes_language(key) || key_names_file(key)))
			fail_msg("%s is a text or a file, so it cannot have a default", key->name);
		if (value.text && !value_parse(&value, &arena, &error))
			fail_msg("the default of %s: %s", key->name, error.message);
	}
}

TEST(every_key_has_help_and_a_default_that_a_curator_could_type)
{
	check_rows(kiosk_keys);
	for (const struct key_table *table = tables; table->keys; table++)
		if (table->section != SECTION_LABELS)
			check_rows(table->keys);
}

static int write_reference(void)
{
	g_autofree char *reference = read_reference();
	g_autofree char *current = with_current_tables(reference);

	return !g_file_set_contents(REFERENCE, current, -1, NULL);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_key_has_help_and_a_default_that_a_curator_could_type),
		cmocka_unit_test(the_tables_of_keys_match_the_rows),
		cmocka_unit_test(every_label_is_in_the_reference),
	};

	arena_init(&arena);
	tables = schema_key_tables(kiosk_schema(), &arena);

	int status = argc > 1 && strcmp(argv[1], "--write") == 0
			     ? write_reference()
			     : cmocka_run_group_tests(tests, NULL, NULL);

	arena_finish(&arena);
	return status;
}
