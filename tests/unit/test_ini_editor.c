#include "base/memory.h"
#include "base/random.h"
#include "exhibit/ini_editor.h"
#include "support/scratch.h"
#include "support/test.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *const keys[] = {"title", "text", "credit", NULL};
static const struct ini_dialect dialect = {"exhibit", keys, "[exhibit]\n"};

static void assert_edit(const char *before, struct ini_address address, const char *value,
			const char *after)
{
	g_autoptr(ini_editor) editor = ini_editor_create(before, &dialect);

	ini_editor_set(editor, address, value);

	g_autofree char *text = ini_editor_text(editor, &(struct error){0});

	assert_non_null(text);
	assert_string_equal(text, after);
}

TEST(a_change_touches_only_its_own_lines)
{
	assert_edit("\xef\xbb\xbf; top\r\n[ A ]\r\nTITLE=Old\r\n; why\r\n  and more\r\ntext=\xe9",
		    (struct ini_address){"a", "title"}, "New",
		    "\xef\xbb\xbf; top\r\n[ A ]\r\ntitle = New\r\n; why\r\ntext=\xe9");
	assert_edit("[a]\ntitle[PT_br]=Um\n  dois", (struct ini_address){"a", "title", "pt-br"},
		    "Um dois", "[a]\ntitle[PT_br]=Um\n  dois");
	assert_edit("title = 1\ntext = 2\n[exhibit]\ntitle = 3\n",
		    (struct ini_address){"exhibit", "title"}, NULL, "text = 2\n[exhibit]\n");
}

TEST(what_is_new_goes_beside_its_kin)
{
	assert_edit("[a]\ntitle = 1\ntext = 2", (struct ini_address){"a", "title", "cy"}, "Un",
		    "[a]\ntitle = 1\ntitle[cy] = Un\ntext = 2");
	assert_edit("[a]\n; text =\n\n; About b\n[b]\n", (struct ini_address){"a/x", "title"}, "X",
		    "[a]\n; text =\n\n[a/x]\ntitle = X\n\n; About b\n[b]\n");
	assert_edit("[a]\n  [b]\n", (struct ini_address){"a", "title"}, "A",
		    "[a]\ntitle = A\n\n  [b]\n");
}

TEST(lines_are_marked_only_where_plain_ones_would_be_misread)
{
	assert_edit("", (struct ini_address){"a", "text"}, " One \r\nTwo\n",
		    "[a]\ntext = One\n\n  Two\n");
	assert_edit("", (struct ini_address){"a", "text"}, "One\n\n; two\n  title = 3",
		    "[a]\ntext = |\n  | One\n  |\n  | ; two\n  |   title = 3\n");
}

static const char *pick(struct random *random, const char *const *choices, int count)
{
	return choices[random_below(random, count)];
}

static char *random_file(struct random *random)
{
	static const char *const lines[] = {"[a]",
					    "[A / x]",
					    "[b]",
					    "title = one",
					    "Title[CY]=un",
					    "text =",
					    "text = |",
					    "| quoted",
					    "",
					    "",
					    "; comment",
					    "# comment",
					    "#1 of 2",
					    "credit = me"};
	static const char *const endings[] = {"\n", "\r\n", "\r"};
	static const char *const indents[] = {"", "", "", "  ", "\t\t\t"};
	const char *ending = pick(random, endings, COUNT_OF(endings));
	GString *text = g_string_new(random_below(random, 4) ? "" : "\xef\xbb\xbf");

	for (int i = random_below(random, 14); i > 0; i--) {
		const char *line = pick(random, lines, COUNT_OF(lines));
		bool continues = *line == '|';

		g_string_append(text, pick(random, indents, COUNT_OF(indents)));
		g_string_append_printf(text, "%s%s%s%s", continues ? "text = |" : "",
				       continues ? ending : "", continues ? "     " : "", line);
		g_string_append(text, i > 1 || random_below(random, 2) ? ending : "");
	}
	return g_string_free(text, FALSE);
}

/* It starts and ends with a word, so that cleaning leaves it as it is. */
static char *random_value(struct random *random)
{
	static const char *const parts[] = {"|",  "[b]", ";",  "#1", "title = x", "=",
					    "\"", "\\",  "語", "é",  "word",      "\u200fא"};
	static const char *const gaps[] = {"", " ", "\t", "\n", "\n", "\n\n", "\n  "};
	GString *text = g_string_new(pick(random, parts, COUNT_OF(parts)));

	for (int i = random_below(random, 6); i > 0; i--) {
		g_string_append(text, pick(random, gaps, COUNT_OF(gaps)));
		g_string_append(text, pick(random, parts, COUNT_OF(parts)));
	}
	return g_string_free(text, FALSE);
}

static int count_of(const char *text, const char *part)
{
	int count = 0;

	for (; (text = strstr(text, part)); text++)
		count++;
	return count;
}

static void edit_at_random(int seed)
{
	static const struct ini_address addresses[] = {
		{"exhibit", "title"}, {"a", "title"},  {"a", "title", "cy"}, {"a", "text"},
		{"a/x", "text"},      {"a/y", "text"}, {"b", "credit"},      {"c", "title"}};
	struct random random = {.state = seed};
	g_autofree char *before = random_file(&random);
	g_autoptr(ini_editor) editor = ini_editor_create(before, &dialect);
	g_autofree char *unchanged = ini_editor_text(editor, &(struct error){0});
	g_autoptr(GPtrArray) expected = g_ptr_array_new_with_free_func(g_free);
	struct error error;

	assert_string_equal(unchanged, before);
	for (int i = 0; i < COUNT_OF(addresses); i++) {
		int choice = random_below(&random, 4);
		char *value = choice == 0   ? random_value(&random)
			      : choice == 1 ? NULL
					    : g_strdup(ini_editor_get(editor, addresses[i]));

		if (choice < 2)
			ini_editor_set(editor, addresses[i], value);
		g_ptr_array_add(expected, value);
	}

	g_autofree char *after = ini_editor_text(editor, &error);

	if (!after)
		fail_msg("seed %d: %s\n%s", seed, error.message, before);

	g_autoptr(ini_editor) again = ini_editor_create(after, &dialect);

	for (int i = 0; i < COUNT_OF(addresses); i++)
		if (g_strcmp0(ini_editor_get(again, addresses[i]), expected->pdata[i]) != 0)
			fail_msg("seed %d, address %d:\n%s", seed, i, after);
	assert_int_equal(count_of(after, " comment"), count_of(before, " comment"));
}

TEST(any_text_reads_back_the_same_in_any_file)
{
	for (int seed = 0; seed < 5000; seed++)
		edit_at_random(seed);
}

TEST(saving_follows_a_link_keeps_the_mode_and_spares_another_edit)
{
	char *folder = scratch_create();
	g_autofree char *real = g_build_filename(folder, "real.ini", NULL);
	g_autofree char *link = g_build_filename(folder, "link.ini", NULL);
	g_autofree char *text = NULL;
	struct error error;
	struct stat saved;

	assert_true(g_file_set_contents(real, "title = Old\n", -1, NULL));
	assert_true(chmod(real, 0664) == 0 && symlink("real.ini", link) == 0);

	g_autoptr(ini_editor) first = ini_editor_open(link, &dialect, &error);
	g_autoptr(ini_editor) second = ini_editor_open(link, &dialect, &error);

	ini_editor_set(first, (struct ini_address){"exhibit", "title"}, "First");
	ini_editor_set(second, (struct ini_address){"exhibit", "title"}, "Second");
	assert_true(ini_editor_save(first, link, &error));
	assert_false(ini_editor_save(second, link, &error));
	assert_true(g_file_get_contents(real, &text, NULL, NULL));
	assert_string_equal(text, "title = First\n");
	assert_true(stat(real, &saved) == 0 && (saved.st_mode & 0777) == 0664);
	scratch_destroy(folder);
}

TEST(a_value_past_the_limit_is_refused)
{
	g_autoptr(ini_editor) editor = ini_editor_create("", &dialect);
	g_autofree char *value = g_strnfill(INI_MAX_VALUE_BYTES + 1, 'a');
	struct error error;

	ini_editor_set(editor, (struct ini_address){"a", "text"}, value);
	assert_null(ini_editor_text(editor, &error));
	assert_non_null(strstr(error.message, "[a] text is over"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_change_touches_only_its_own_lines),
		cmocka_unit_test(what_is_new_goes_beside_its_kin),
		cmocka_unit_test(lines_are_marked_only_where_plain_ones_would_be_misread),
		cmocka_unit_test(any_text_reads_back_the_same_in_any_file),
		cmocka_unit_test(saving_follows_a_link_keeps_the_mode_and_spares_another_edit),
		cmocka_unit_test(a_value_past_the_limit_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
