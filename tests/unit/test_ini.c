#include "support/test.h"

#include "base/memory.h"
#include "base/random.h"
#include "exhibit/names.h"
#include "exhibit/settings_file.h"

#include <glib.h>
#include <glib/gstdio.h>

static const char *const modes[] = {"slide", "swap", NULL};
static const struct key keys[] = {
	{.name = "title", .kind = VALUE_TEXT},
	{.name = "text", .kind = VALUE_TEXT},
	{.name = "size", .kind = VALUE_NUMBER, .low = 2, .high = 8, .default_value = "3"},
	{.name = "reach", .kind = VALUE_DECIMAL, .high = 5000, .default_value = "1,5"},
	{.name = "numbers", .kind = VALUE_FLAG},
	{.name = "mode", .kind = VALUE_CHOICE, .choices = modes},
	{.name = "ink", .kind = VALUE_COLOUR, .default_value = "#123"},
	{.name = "bins", .kind = VALUE_NAMES},
	{0},
};
static const struct section_keys sections[] = {
	{.name = "first", .keys = keys}, {.name = "second", .keys = keys}, {0}};

static char *path;
static struct settings_file *file;

static int make_file(void **state G_GNUC_UNUSED)
{
	return !g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
}

static int remove_file(void **state G_GNUC_UNUSED)
{
	settings_file_destroy(file);
	g_unlink(path);
	g_free(path);
	return 0;
}

static const struct settings *read_bytes(const char *bytes, size_t length)
{
	g_unlink(path);
	assert_true(g_file_set_contents_full(path, bytes, (gssize)length, 0, 0600, NULL));
	settings_file_destroy(file);
	file = settings_file_read(path, sections);
	return settings_file_section(file, "first");
}

static const struct settings *read_clean(const char *text)
{
	const struct settings *settings = read_bytes(text, strlen(text));

	if (settings_file_problems(file)[0])
		fail_msg("%s\nin:\n%s", settings_file_problems(file)[0], text);
	return settings;
}

static void assert_only_problem(const char *expected)
{
	const char *const *problems = settings_file_problems(file);

	if (!problems[0] || problems[1] || !strstr(problems[0], expected))
		fail_msg("expected \"%s\", got \"%s\"", expected, problems[0] ? problems[0] : "");
}

TEST(texts_are_read_as_they_were_meant)
{
	static const char *const cases[][2] = {
		{"text = a ; b # c <d> & \"e\" = f", "a ; b # c <d> & \"e\" = f"},
		{"text =\n  one\n  two", "one two"},
		{"text = one\n\n  two", "one\ntwo"},
		{"text = one\n  ; aside\n  two", "one two"},
		{"text = ranked\n  #1 in Europe", "ranked #1 in Europe"},
		{"text = so\n  E = mc2", "so E = mc2"},
		{"text = so\n  size matters", "so size matters"},
		{"text = so\n  [they say]", "so [they say]"},
		{"text = so\n  size = 4", "so"},
		{"text = 海の\n  生き物", "海の生き物"},
		{"text = cafe\xcc\x81", "café"},
		{"text = \u200fone\u200e, two\u200f", "\u200fone\u200e, two\u200f"},
		{"\u200ftext\u200f =\u200f one \u200f", "one"},
		{"text = one\n\u200f  two\n  \u200fthree\n \u200e\n  four",
		 "one two \u200fthree\nfour"},
	};

	for (int i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(settings_text(read_clean(cases[i][0]), "text", NULL),
				    cases[i][1]);
}

TEST(values_are_read_as_people_type_them)
{
	const struct settings *settings =
		read_clean("size = \"4\"\nreach = 2,5\nnumbers = TRUE\n"
			   "mode = Swap\nink = #F80\nbins = glass، tin ,\n");

	assert_int_equal(settings_number(settings, "size"), 4);
	assert_true(settings_decimal(settings, "reach") == 2.5);
	assert_true(settings_flag(settings, "numbers"));
	assert_int_equal(settings_choice(settings, "mode"), 1);
	assert_int_equal(settings_colour(settings, "ink"), 0xffff8800);
	assert_string_equal(settings_names(settings, "bins")[1], "tin");
	assert_null(settings_names(settings, "bins")[2]);
	assert_false(settings_has(read_clean("size =\n"), "size"));
	assert_false(settings_has(read_clean("size = \u200f\n"), "size"));
	assert_true(settings_decimal(read_clean("reach = ١٢٫٥"), "reach") == 12.5);
}

TEST(each_mistake_gives_line_cause_and_remedy)
{
	static const char *const cases[][2] = {
		{"\nsize = 1", ":2: size = 1: expected 2 to 8"},
		{"size = 3.5", "whole number"},
		{"size = 4x4", "plain number"},
		{"size = 99999999999999999999", "expected 2 to 8"},
		{"size = 4 ; easy", "line of its own"},
		{"reach = 1,000", "plain number"},
		{"reach = nan", "plain number"},
		{"szie = 4", ":1: szie = 4: unknown key in [first]; did you mean \"size\"?"},
		{"  title = a\n  szie = 4", ":2: szie = 4: unknown key"},
		{"mode = swpa", "expected slide or swap; did you mean \"swap\"?"},
		{"numbers = maybe", "yes or no"},
		{"ink = #12345", "like #f2a93b"},
		{"size: 4", "key = value"},
		{"size = 4\nSIZE = 5", ":2: size = 5: line 1 sets this already"},
		{"[secnod]\nsize = 1", ":1: [secnod]: unknown section; did you mean \"second\"?"},
		{"[second\nsize = 1", "must end with"},
		{"size = 3\r\ntitle = caf\xe9\r\ntext = \xe9", ":2: this text is not UTF-8"},
		{"{\\rtf1", "plain text"},
	};

	for (int i = 0; i < COUNT_OF(cases); i++) {
		read_bytes(cases[i][0], strlen(cases[i][0]));
		assert_only_problem(cases[i][1]);
	}
	read_bytes("\xff\xfes\0i\0", 6);
	assert_only_problem("set the encoding to UTF-8");
}

#define ONE_OF(random, ...) \
	((const char *[]){__VA_ARGS__}[random_below( \
		random, (int)(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)))])

static void type_word(GString *text, const char *word, struct random *random)
{
	for (; *word; word++)
		g_string_append_c(text, random_below(random, 3) ? *word : g_ascii_toupper(*word));
}

static void type_entry(GString *text, const char *key, const char *value, const char *newline,
		       struct random *random)
{
	g_auto(GStrv) words = g_strsplit(value, " ", -1);

	g_string_append_printf(text, "%s", ONE_OF(random, "", "", " ", "\t", "\u00a0"));
	type_word(text, key, random);
	g_string_append_printf(text, "%s", ONE_OF(random, "=", " = ", "\t=\u00a0"));
	for (char **word = words; *word; word++) {
		g_autofree char *typed = g_utf8_normalize(
			*word, -1, random_below(random, 2) ? G_NORMALIZE_NFD : G_NORMALIZE_NFC);

		g_string_append(text, typed);
		if (word[1] && random_below(random, 3))
			g_string_append_c(text, ' ');
		else if (word[1])
			g_string_append_printf(text, " %s    ", newline);
	}
	g_string_append_printf(text, "%s%s%s", newline, ONE_OF(random, "", "; size = 2", "  # no"),
			       newline);
}

TEST(any_way_of_typing_gives_the_clean_result)
{
	const char *story = "L'été à Sète: *Vulpes vulpes* <chasse> &amp; dort; n°1 #2 غابة";

	for (uint64_t seed = 0; seed < 300; seed++) {
		struct random random = {seed};
		const char *newline = ONE_OF(&random, "\n", "\r\n", "\r");
		g_autoptr(GString) text = g_string_new(ONE_OF(&random, "", "\ufeff"));

		for (int i = 0; i < 2; i++) {
			g_string_append_printf(text, "%s", ONE_OF(&random, "[", "[ "));
			type_word(text, sections[i].name, &random);
			g_string_append_printf(text, "%s%s", ONE_OF(&random, "]", " ] "), newline);
			type_entry(text, "text", story, newline, &random);
			type_entry(text, "size", i ? "5" : "4", newline, &random);
		}
		read_clean(text->str);
		for (int i = 0; i < 2; i++) {
			const struct settings *settings =
				settings_file_section(file, sections[i].name);

			assert_string_equal(settings_text(settings, "text", NULL), story);
			assert_int_equal(settings_number(settings, "size"), 4 + i);
		}
	}
}

TEST(unseen_marks_anywhere_outside_a_text_change_nothing)
{
	static const gunichar marks[] = {0x200e, 0x200f, 0x061c, 0x202a, 0x202b, 0x202c, 0x2066,
					 0x2069, 0x200b, 0x200c, 0x200d, 0x2060, 0xfeff, 0xad};
	static const char clean[] = "; note\n[second]\nsize = \"4\"\n\n# note\nreach = 2.5\n"
				    "numbers = yes\nmode=swap\nink = #f80\nbins = glass, tin\n";

	for (uint64_t seed = 0; seed < 200; seed++) {
		struct random random = {seed};
		g_autoptr(GString) text = g_string_new(NULL);

		for (const char *at = clean; *at; g_string_append_c(text, *at++))
			while (!random_below(&random, 4))
				g_string_append_unichar(
					text, marks[random_below(&random, COUNT_OF(marks))]);
		read_clean(text->str);

		const struct settings *settings = settings_file_section(file, "second");

		assert_int_equal(settings_number(settings, "size"), 4);
		assert_true(settings_decimal(settings, "reach") == 2.5);
		assert_true(settings_flag(settings, "numbers"));
		assert_int_equal(settings_choice(settings, "mode"), 1);
		assert_int_equal(settings_colour(settings, "ink"), 0xffff8800);
		assert_string_equal(settings_names(settings, "bins")[0], "glass");
		assert_string_equal(settings_names(settings, "bins")[1], "tin");
	}
}

TEST(noise_gives_only_one_line_messages_and_values_in_range)
{
	for (uint64_t seed = 0; seed < 1000; seed++) {
		struct random random = {seed};
		g_autoptr(GString) text = g_string_new(NULL);

		for (int i = 0; i < 60; i++)
			g_string_append_printf(text, "%s",
					       ONE_OF(&random, "\n", "\n", "\r", " ", "=", "=", "[",
						      "]", "size", "text", "ink", "bins", "second",
						      "#", ";", "4", "9", ",", "\"", "é", "\xe9",
						      "\x1b", "\u00a0", "\ufeff", "\u200f",
						      "\u200d", "海"));
		assert_in_range(settings_number(read_bytes(text->str, text->len), "size"), 2, 8);
		for (const char *const *line = settings_file_problems(file); *line; line++) {
			assert_true(g_utf8_validate(*line, -1, NULL));
			assert_null(strpbrk(*line, "\n\r\x1b"));
		}
	}
}

TEST(only_an_ordering_number_is_dropped)
{
	static const char *const cases[][2] = {
		{"02 fox", "fox"},    {"2-fox", "fox"},     {"002_fox", "fox"},
		{"1. fox", "fox"},    {"02 - fox", "fox"},  {"03 1914 medal", "1914 medal"},
		{"1914 medal", NULL}, {"01", NULL},         {"3d model", NULL},
		{"1.5 metres", NULL}, {"12-05-1990", NULL}, {"01 1914", "1914"},
	};

	for (int i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(name_without_number(cases[i][0]),
				    cases[i][cases[i][1] != NULL]);
}

static int sign(int number)
{
	return (number > 0) - (number < 0);
}

TEST(natural_order_is_a_total_order_that_counts)
{
	struct random random = {1};

	assert_true(name_compare("9 z", "10 a") < 0);
	assert_true(name_compare("a", "B") < 0);
	assert_true(name_compare("x99999999999999999999", "x100000000000000000000") < 0);
	for (int round = 0; round < 20000; round++) {
		char names[3][5] = {""};

		for (int i = 0; i < 12; i++)
			names[i / 4][i % 4] = "0019aB -"[random_below(&random, 9)];
		assert_int_equal(sign(name_compare(names[0], names[1])),
				 -sign(name_compare(names[1], names[0])));
		if (name_compare(names[0], names[1]) <= 0 && name_compare(names[1], names[2]) <= 0)
			assert_true(name_compare(names[0], names[2]) <= 0);
	}
}

TEST(a_key_that_is_unset_or_mistaken_has_the_default_of_its_row)
{
	const struct settings *settings = read_bytes("size = 9\n", 9);

	assert_false(settings_has(settings, "size"));
	assert_int_equal(settings_number(settings, "size"), 3);
	assert_true(settings_decimal(settings, "reach") == 1.5);
	assert_int_equal(settings_colour(settings, "ink"), 0xff112233);
	assert_false(settings_flag(settings, "numbers"));
}

TEST(a_mistake_says_where_it_is)
{
	const char text[] = "[second]\n\nSize = 9\n";

	read_bytes(text, strlen(text));

	const struct findings *findings = settings_file_findings(file);
	const struct finding *finding = findings_at(findings, 0);

	assert_int_equal(findings->list->len, 1);
	assert_int_equal(finding->severity, SEVERITY_ERROR);
	assert_string_equal(finding->message, settings_file_problems(file)[0]);
	assert_string_equal(finding->source.file, path);
	assert_int_equal(finding->source.line, 3);
	assert_string_equal(finding->source.section, "second");
	assert_string_equal(finding->source.key, "size");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_mistake_says_where_it_is),
		cmocka_unit_test(a_key_that_is_unset_or_mistaken_has_the_default_of_its_row),
		cmocka_unit_test(texts_are_read_as_they_were_meant),
		cmocka_unit_test(values_are_read_as_people_type_them),
		cmocka_unit_test(each_mistake_gives_line_cause_and_remedy),
		cmocka_unit_test(any_way_of_typing_gives_the_clean_result),
		cmocka_unit_test(unseen_marks_anywhere_outside_a_text_change_nothing),
		cmocka_unit_test(noise_gives_only_one_line_messages_and_values_in_range),
		cmocka_unit_test(only_an_ordering_number_is_dropped),
		cmocka_unit_test(natural_order_is_a_total_order_that_counts),
	};

	return cmocka_run_group_tests(tests, make_file, remove_file);
}
