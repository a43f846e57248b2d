/* A damaged font is refused, and whatever is wrong with it, the words are drawn. */
#include "support/test.h"

#include "base/memory.h"
#include "media/text.h"
#include "support/scratch.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <string.h>

#define NOTO "/usr/share/fonts/truetype/noto/"
#define SERIF NOTO "NotoSerif-Regular.ttf"

static char *folder, *path;
static char *bytes;
static gsize length;

static int read_font(void **state G_GNUC_UNUSED)
{
	folder = scratch_create();
	path = g_build_filename(folder, "Museum-Regular.ttf", NULL);
	return !g_file_get_contents(SERIF, &bytes, &length, NULL);
}

static int remove_font(void **state G_GNUC_UNUSED)
{
	g_free(bytes);
	g_free(path);
	scratch_destroy(folder);
	return 0;
}

static void save(const char *to, const char *content, size_t count)
{
	g_unlink(to);
	assert_true(g_file_set_contents_full(to, content, (gssize)count, 0, 0600, NULL));
}

static size_t word_at(const char *at)
{
	uint32_t word;

	memcpy(&word, at, sizeof word);
	return GUINT32_FROM_BE(word);
}

/* Its tag, checksum, offset and length. */
static char *record_of(char *font, const char *tag)
{
	char *record = memmem(font, 400, tag, 4);

	assert_non_null(record);
	return record;
}

static GBytes *drawn_in(const char *font_file, const char *words, bool bold)
{
	struct fonts *fonts = fonts_create(font_file);
	struct passage passage =
		passage_create(fonts, words, &(struct font_spec){"en", bold, 20}, 300);
	struct bitmap page = bitmap_create((struct size){300, 60});

	passage_draw(&passage, 0, &page, rect_of(page.size), ALIGN_START, 0xffffffff);
	assert_true(rect_width(bitmap_painted_area(&page, 127)) > 8 * g_utf8_strlen(words, -1));

	GBytes *pixels = g_bytes_new(page.pixels, 4 * (size_t)rect_area(rect_of(page.size)));

	bitmap_finish(&page);
	passage_finish(&passage);
	fonts_destroy(fonts);
	return pixels;
}

static bool looks_like(const char *font_file, const char *words)
{
	g_autoptr(GBytes) got = drawn_in(path, words, false);
	g_autoptr(GBytes) wanted = drawn_in(font_file, words, false);

	return g_bytes_equal(got, wanted);
}

static void assert_refused(const char *cause)
{
	struct error error;

	assert_false(font_probe(path, &error));
	if (!strstr(error.message, cause))
		fail_msg("expected \"%s\", got \"%s\"", cause, error.message);
}

TEST(a_font_cut_anywhere_is_refused_and_the_built_in_one_stands_in)
{
	for (size_t kept = 4; kept < length - 4; kept += kept / 3 + 1) {
		save(path, bytes, kept);
		assert_refused("cut short");
		save(path, bytes, length - MAX(kept, 5));
		assert_refused("cut short");
	}
	save(path, bytes, length / 2);
	assert_true(looks_like(NULL, "Harbour"));
	save(path, bytes, 0);
	assert_refused("cannot be read as a font");
}

TEST(zeros_in_place_of_any_table_or_of_the_end_are_damage)
{
	static const char *const tags[] = {"glyf", "loca", "cmap", "hmtx", "hhea",
					   "head", "maxp", "GPOS", "OS/2"};

	for (int i = 0; i < COUNT_OF(tags) + 9; i++) {
		g_autofree char *font = g_memdup2(bytes, length);
		const char *record = i < COUNT_OF(tags) ? record_of(font, tags[i]) : NULL;
		size_t start =
			record ? word_at(record + 8) : length * (i - COUNT_OF(tags) + 1) / 10;

		memset(font + start, 0, record ? word_at(record + 12) : length - start);
		save(path, font, length);
		assert_refused("damaged");
	}
	assert_true(looks_like(NULL, "Harbour"));
}

TEST(a_sound_file_whose_letters_have_no_outlines_or_no_width_is_refused)
{
	static const char *const tags[] = {"glyf", "loca", "cmap", "hmtx"};

	for (int i = 0; i < COUNT_OF(tags); i++) {
		g_autofree char *font = g_memdup2(bytes, length);
		char *record = record_of(font, tags[i]);

		memset(font + word_at(record + 8), 0, word_at(record + 12));
		memset(record + 4, 0, 4);
		save(path, font, length);
		assert_refused("no letters that can be drawn");
		record[3] = '_';
		save(path, font, length);
		assert_false(font_probe(path, &(struct error){0}));
	}
}

TEST(wrong_checksums_alone_are_no_damage)
{
	g_autofree char *font = g_memdup2(bytes, length);

	record_of(font, "glyf")[5] ^= 1;
	record_of(font, "cmap")[5] ^= 1;
	save(path, font, length);
	assert_true(font_probe(path, &(struct error){0}));
	assert_true(looks_like(SERIF, "Harbour"));
}

TEST(words_with_a_letter_that_the_font_leaves_blank_are_set_in_the_built_in_one)
{
	enum { KEPT_BYTES = 30000 }; /* of outlines: ASCII's, and not Cyrillic's */
	g_autofree char *font = g_memdup2(bytes, length);
	char *record = record_of(font, "glyf");

	memset(font + word_at(record + 8) + KEPT_BYTES, 0, word_at(record + 12) - KEPT_BYTES);
	memset(record + 4, 0, 4);
	save(path, font, length);
	assert_true(font_probe(path, &(struct error){0}));
	assert_true(looks_like(SERIF, "Harbour"));
	assert_true(looks_like(NULL, "Жизнь"));
}

TEST(a_damaged_style_is_imitated)
{
	g_autofree char *bold = g_build_filename(folder, "Museum-Bold.ttf", NULL);

	save(path, bytes, length);

	g_autoptr(GBytes) imitated = drawn_in(path, "Harbour", true);

	save(bold, bytes, length / 2);

	g_autoptr(GBytes) got = drawn_in(path, "Harbour", true);

	assert_true(g_bytes_equal(got, imitated));
}

TEST(every_noto_font_is_accepted)
{
	g_autoptr(GDir) noto = g_dir_open(NOTO, 0, NULL);
	struct error error;
	int count = 0;

	for (const char *name; (name = g_dir_read_name(noto));) {
		g_autofree char *file = g_strconcat(NOTO, name, NULL);

		if (strstr(name, "-Regular.") && ++count && !font_probe(file, &error))
			fail_msg("%s: %s", name, error.message);
	}
	assert_true(count > 100);
}

#define FONT_TEST(name) cmocka_unit_test_setup_teardown(name, read_font, remove_font)

int main(void)
{
	const struct CMUnitTest tests[] = {
		FONT_TEST(a_font_cut_anywhere_is_refused_and_the_built_in_one_stands_in),
		FONT_TEST(zeros_in_place_of_any_table_or_of_the_end_are_damage),
		FONT_TEST(a_sound_file_whose_letters_have_no_outlines_or_no_width_is_refused),
		FONT_TEST(wrong_checksums_alone_are_no_damage),
		FONT_TEST(
			words_with_a_letter_that_the_font_leaves_blank_are_set_in_the_built_in_one),
		FONT_TEST(a_damaged_style_is_imitated),
		cmocka_unit_test(every_noto_font_is_accepted),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
