/* exhibit.ini as blocks, and as patches. */
#include "base/random.h"
#include "studio/draft/document.h"
#include "studio/draft/patch.h"
#include "support/test.h"

#include <string.h>

static const char *const keys[] = {"title", "text", NULL};
static const struct ini_dialect dialect = {.first_section = "exhibit", .keys = keys};

/* Lines as people type them, and as they should not. */
static char *random_ini(struct random *random)
{
	static const char *const lines[] = {"[a]",
					    "[b]",
					    "  [c]",
					    "[ A / x ]",
					    "[d] ; e",
					    "[broken",
					    "title = one",
					    "title[fr]=un",
					    "  text = two",
					    "text = |",
					    "  | three",
					    "    more",
					    "; note",
					    "# note",
					    "  #1",
					    "",
					    "",
					    "nonsense",
					    "text = caf\xe9",
					    "\xc2\xa0[e]"};
	static const char *const ends[] = {"\n", "\n", "\r\n", "\r"};
	const char *end = ends[random_below(random, G_N_ELEMENTS(ends))];
	GString *text = g_string_new(random_below(random, 4) ? "" : "\xef\xbb\xbf");

	for (int i = random_below(random, 16); i > 0; i--)
		g_string_append_printf(text, "%s%s",
				       lines[random_below(random, G_N_ELEMENTS(lines))],
				       i > 1 || random_below(random, 2) ? end : "");
	return g_string_free(text, FALSE);
}

static void append_sections(GString *all, const struct ini_editor *editor)
{
	for (const struct ini_section *section = ini_editor_sections(editor); section;
	     section = section->next) {
		g_string_append_printf(all, "[%s]", section->name);
		for (const struct ini_entry *entry = section->entries; entry; entry = entry->next)
			g_string_append_printf(all, "%s:%s=%s;", entry->key,
					       entry->language ? entry->language : "",
					       entry->value);
	}
}

static void assert_blocks_read_as_the_whole(const struct ini_document *document)
{
	g_autofree char *text = document_text(document);
	g_autoptr(ini_editor) whole = ini_editor_create(text, &dialect);
	g_autoptr(GString) expected = g_string_new(NULL);
	g_autoptr(GString) pieces = g_string_new(NULL);

	append_sections(expected, whole);
	for (int i = 0; i < document_length(document); i++) {
		g_autoptr(ini_editor) block = document_open(document, i);

		append_sections(pieces, block);
	}
	assert_string_equal(pieces->str, expected->str);
}

static bool is_plain_title(const void *data, const struct ini_editor *block,
			   const struct ini_entry *entry)
{
	(void)data;
	(void)block;
	return !entry->language && g_str_equal(entry->key, "title");
}

static void edit_at_random(struct ini_document *document, struct random *random)
{
	int length = document_length(document), index = random_below(random, length);
	int place = random_between(random, 1, length), choice = random_below(random, index ? 9 : 3);
	struct ini_address address = {NULL, keys[random_below(random, 2)]};

	if (choice < 2 && document_block(document, index)->heading)
		document_set(document, index, address, choice ? "new\nlines" : NULL,
			     &(struct error){0});
	else if (choice <= 2)
		document_insert(document, place, "new");
	else if (choice == 3)
		document_remove(document, index);
	else if (choice == 4)
		document_move(document, index, place);
	else if (choice == 5)
		document_rename(document, index, "other");
	else if (choice == 6)
		document_add_language(document, index, "cy", is_plain_title, NULL);
	else
		document_comment_out(document, index, choice == 7 ? is_plain_title : NULL, NULL);
}

TEST(blocks_mean_alone_what_they_mean_in_the_file)
{
	for (uint64_t seed = 0; seed < 3000; seed++) {
		struct random random = {.state = seed};
		g_autofree char *text = random_ini(&random);
		g_autoptr(ini_document) document = document_parse(text, &dialect);
		g_autofree char *joined = document_text(document);

		assert_string_equal(joined, text);
		for (int i = 0; i < 4; i++) {
			assert_blocks_read_as_the_whole(document);
			edit_at_random(document, &random);
		}
	}
}

TEST(a_patch_leads_to_either_side_and_takes_any_text)
{
	for (uint64_t seed = 0; seed < 3000; seed++) {
		struct random random = {.state = seed};
		g_autofree char *before = random_ini(&random);
		g_autofree char *after = random_ini(&random);
		g_autofree char *other = random_ini(&random);
		g_autoptr(GVariant) patch = patch_create(before, after);
		g_autofree char *done = patch_apply(patch, before, SIDE_AFTER);
		g_autofree char *undone = patch_apply(patch, after, SIDE_BEFORE);

		assert_string_equal(done, after);
		assert_string_equal(undone, before);
		g_free(patch_apply(patch, other, SIDE_BEFORE));
	}
}

TEST(an_undo_keeps_other_edits_or_is_refused)
{
	static const struct {
		const char *before, *after, *by_hand, *undone;
	} cases[] = {
		{"[a]\nx = 1\n[b]\nx = 2\n", "[a]\nx = 2\n[b]\nx = 2\n",
		 "[b]\nx = 2\n[a]\ny = 0\nx = 2\n", "[b]\nx = 2\n[a]\ny = 0\nx = 1\n"},
		{"[a]\nx = 1\n", "[a]\nx = 2\n", "[a]\nx = 3\n[b]\nx = 2\n", NULL},
		{"[a]\nx = 1\n", "[a]\nx = 2\n", "[a]\nx = 2\n  and more\n", NULL},
		{"[a]\n", "[a]\n\n[b]\nx = 1\n", "[a]\n\n[b]\nx = 1\ny = 2\n", NULL},
		{"[a]\n", "[a]\n\n[b]\nx = 1\n", "[a]\n\n[b]\nx = 1\n[c]\n", "[a]\n[c]\n"},
		{"[a]\nx = 1\n\n[b]\ny = 1\n\n[c]\n", "[a]\nx = 1\n\n[c]\n",
		 "[a]\nx = 5\n\n[c]\nz = 1\n", "[a]\nx = 5\n\n[b]\ny = 1\n\n[c]\nz = 1\n"},
		{"[a]\nx = 1\n[b]\ny = 1\n", "[a]\nx = 1\n", "[a]\nx = 1\nz = 2\n",
		 "[a]\nx = 1\nz = 2\n[b]\ny = 1\n"},
		{"[a]\nx = 1\n[b]\ny = 1\n", "[a]\nx = 1\n", "[a]\nx = 1\nz = 2", NULL},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GVariant) patch = patch_create(cases[i].before, cases[i].after);
		g_autofree char *undone = patch_apply(patch, cases[i].by_hand, SIDE_BEFORE);

		assert_string_equal(undone ? undone : "refused",
				    cases[i].undone ? cases[i].undone : "refused");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(blocks_mean_alone_what_they_mean_in_the_file),
		cmocka_unit_test(a_patch_leads_to_either_side_and_takes_any_text),
		cmocka_unit_test(an_undo_keeps_other_edits_or_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
