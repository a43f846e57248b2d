/* Whatever a curator may write in exhibit.ini is in docs/reference.md. */
#include "support/test.h"

#include "cli/machine.h"
#include "exhibit/keys.h"
#include "exhibit/values.h"
#include "kiosk/kiosk.h"

#include <glib.h>

static void note_if_missing(const char *reference, const char *word, GString *missing)
{
	g_autofree char *quoted = g_strdup_printf("`%s`", word);

	if (!strstr(reference, quoted))
		g_string_append_printf(missing, " %s", word);
}

static void note_keys(const char *reference, const struct key *table, GString *missing)
{
	for (const struct key *key = table; key && key->name; key++) {
		note_if_missing(reference, key->name, missing);
		for (const char *const *choice = key->choices; choice && *choice; choice++)
			note_if_missing(reference, *choice, missing);
	}
}

TEST(every_key_choice_and_label_is_in_the_reference)
{
	const struct exhibit_schema *schema = kiosk_schema();
	g_autoptr(GString) missing = g_string_new(NULL);
	g_autofree char *reference = NULL;

	assert_true(g_file_get_contents("docs/reference.md", &reference, NULL, NULL));
	note_keys(reference, exhibit_keys, missing);
	note_keys(reference, activity_keys, missing);
	note_keys(reference, object_keys, missing);
	for (const struct activity_kind *const *kind = schema->kinds; *kind; kind++) {
		note_if_missing(reference, (*kind)->name, missing);
		note_keys(reference, (*kind)->keys, missing);
		note_keys(reference, (*kind)->object_keys, missing);
	}
	for (const char *const *label = schema->labels; *label; label++)
		note_if_missing(reference, *label, missing);
	if (missing->len)
		fail_msg("docs/reference.md lacks:%s", missing->str);
}

static void check_rows(const struct key *table)
{
	struct ledger ledger;
	struct error error;

	ledger_init(&ledger);
	for (const struct key *key = table; key && key->name; key++) {
		struct value value = {.key = key, .text = key->default_value};

		if (!key->help)
			fail_msg("%s has no help", key->name);
		if (value.text && !value_parse(&value, &ledger, &error))
			fail_msg("the default of %s: %s", key->name, error.message);
	}
	ledger_finish(&ledger);
}

TEST(every_key_has_help_and_a_default_that_a_curator_could_type)
{
	check_rows(kiosk_keys);
	check_rows(exhibit_keys);
	check_rows(activity_keys);
	check_rows(object_keys);
	for (const struct activity_kind *const *kind = kiosk_schema()->kinds; *kind; kind++) {
		check_rows((*kind)->keys);
		check_rows((*kind)->object_keys);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_key_has_help_and_a_default_that_a_curator_could_type),
		cmocka_unit_test(every_key_choice_and_label_is_in_the_reference),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
