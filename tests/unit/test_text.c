#include "support/test.h"

#include "base/memory.h"
#include "base/random.h"
#include "media/text_fonts.h"
#include "support/scratch.h"

#include <unistd.h>

#define NOTO "/usr/share/fonts/truetype/noto/"

static const uint32_t white = 0xffffffff;
static struct fonts *fonts;

static const struct {
	const char *language, *words;
} samples[] = {
	{"en", "The *jiffy* of a gull’s dive, Ångström-wide: off the cliff"},
	{"ar", "يصطاد ثَعْلَبُ الماء *Lutra lutra* على الشاطئ عند الغسق"},
	{"he", "הלוטרה צדה *דגים* לאורך החוף בשעת בין הערביים"},
	{"ja", "カワウソは夕暮れの*海岸*で、魚やカニを探して泳ぎ回ります。"},
	{"th", "นากออกหาปลาและปูตามชายฝั่งทะเลในเวลาพลบค่ำ"},
	{"hi", "ऊदबिलाव शाम को किनारे पर मछलियाँ ढूँढ़ता है"},
};

static struct passage set(struct fonts *from, const char *words, const char *language, int width)
{
	return passage_create(from, words, &(struct font_spec){language, false, 20}, width);
}

static struct bitmap draw(struct passage passage, int width)
{
	struct bitmap bitmap = bitmap_create((struct size){width, passage_size(&passage).height});

	passage_draw(&passage, 0, &bitmap, rect_of(bitmap.size), ALIGN_START, white);
	passage_finish(&passage);
	return bitmap;
}

static struct rect ink_of(struct passage passage, int width)
{
	struct bitmap bitmap = draw(passage, width);
	struct rect ink = bitmap_painted_area(&bitmap, 127);

	bitmap_finish(&bitmap);
	return ink;
}

static bool look_alike(struct passage first, struct passage second)
{
	struct bitmap a = draw(first, 600);
	struct bitmap b = draw(second, 600);
	bool alike = size_equal(a.size, b.size) &&
		     memcmp(a.pixels, b.pixels, (size_t)rect_area(rect_of(a.size)) * 4) == 0;

	bitmap_finish(&a);
	bitmap_finish(&b);
	return alike;
}

TEST(only_a_pair_of_stars_around_words_means_italics)
{
	static const char *const cases[][2] = {
		{"*Vulpes vulpes* hunts", "Vulpes vulpes hunts"},
		{"(*a*), *b*s", "(a), bs"},
		{"の*海岸*で", "の海岸で"},
		{"Free* entry, *Titanic*", "Free* entry, Titanic"},
		{"5 * 3 * 2"},
		{"3*4*5"},
		{"*"},
		{"***"},
		{"**bold**"},
		{"*one\ntwo*"},
		{"* first * second"},
		{"*1901, a* b*", "1901, a b*"},
		{"<b>&amp; #1; _x_</b>"},
	};

	for (int i = 0; i < COUNT_OF(cases); i++) {
		g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
		g_autofree char *plain = emphasis_parse(cases[i][0], attributes);

		assert_string_equal(plain, cases[i][1] ? cases[i][1] : cases[i][0]);
	}
}

TEST(italics_show_in_every_script)
{
	assert_false(look_alike(set(fonts, "*fox*", "en", 600), set(fonts, "fox", "en", 600)));
	assert_false(look_alike(set(fonts, "*海岸*", "ja", 600), set(fonts, "海岸", "ja", 600)));
}

TEST(a_capital_is_as_tall_as_asked_in_any_font)
{
	struct fonts *own = fonts_create(NOTO "NotoSerifDisplay-Regular.ttf");

	assert_int_equal(rect_height(ink_of(set(fonts, "I", "en", 99), 99)), 20);
	assert_int_equal(rect_height(ink_of(set(own, "I", "en", 99), 99)), 20);
	fonts_destroy(own);
}

TEST(every_script_wraps_between_words_with_nothing_missing)
{
	for (int i = 0; i < COUNT_OF(samples); i++) {
		struct passage passage = set(fonts, samples[i].words, samples[i].language, 240);

		assert_in_range(passage.line_count, 2, 6);
		assert_in_range(passage.width, 120, 240);
		assert_false(passage.broke_word);
		assert_int_equal(passage.missing, 0);
		passage_finish(&passage);
	}
}

TEST(no_ink_lies_outside_a_passage)
{
	struct random random = {1};
	struct fonts *both[] = {fonts, fonts_create(NOTO "NotoSerifDisplay-Italic.ttf")};

	for (int i = 0; i < 240; i++) {
		int sample = random_below(&random, COUNT_OF(samples));
		struct font_spec lettering = {samples[sample].language, random_below(&random, 2),
					      random_between(&random, 6, 30)};
		int width = random_between(&random, 120, 700);
		struct passage passage =
			passage_create(both[i % 2], samples[sample].words, &lettering, width);
		struct rect area = rect_at((struct point){40, 40}, passage_size(&passage));
		struct bitmap bitmap = bitmap_create(rect_size(rect_inset(area, -40)));

		passage_draw(&passage, 0, &bitmap, area, (enum align)(i % 3), white);
		assert_in_range(passage.width, 1, width);
		assert_true(rect_encloses(area, bitmap_painted_area(&bitmap, 127)));
		bitmap_finish(&bitmap);
		passage_finish(&passage);
	}
	fonts_destroy(both[1]);
}

TEST(text_starts_on_the_side_of_its_own_script)
{
	assert_true(ink_of(set(fonts, "*Lutra lutra* يصطاد", "ar", 600), 600).x0 > 300);
	assert_true(ink_of(set(fonts, "שלום", "he", 600), 600).x0 > 300);
	assert_true(ink_of(set(fonts, "Untranslated.", "ar", 600), 600).x1 < 300);
	assert_true(ink_of(set(fonts, "ماء is water", "en", 600), 600).x1 < 300);
	assert_true(language_is_right_to_left("fa") && language_is_right_to_left("ar-eg"));
	assert_false(language_is_right_to_left("ja") || language_is_right_to_left("xx"));
}

TEST(arabic_letters_join)
{
	assert_false(look_alike(set(fonts, "بب", "ar", 600), set(fonts, "ب\u200cب", "ar", 600)));
}

TEST(han_takes_the_form_of_its_language)
{
	assert_false(look_alike(set(fonts, "直", "ja", 600), set(fonts, "直", "zh", 600)));
}

TEST(a_long_word_and_a_missing_glyph_are_told)
{
	struct passage passage = set(fonts, "Donaudampfschifffahrt \U000F0001", "de", 150);

	assert_true(passage.broke_word);
	assert_in_range(passage.width, 1, 150);
	assert_int_equal(passage.missing, 0xf0001);
	passage_finish(&passage);
}

TEST(the_own_font_is_used_where_it_can_be)
{
	struct fonts *own = fonts_create(NOTO "NotoSerif-Regular.ttf");
	struct fonts *italic = fonts_create(NOTO "NotoSerif-Italic.ttf");

	assert_false(look_alike(set(own, "fox", "en", 600), set(fonts, "fox", "en", 600)));
	assert_true(look_alike(set(own, "*fox*", "en", 600), set(italic, "fox", "en", 600)));
	assert_true(look_alike(set(own, "ماء", "ar", 600), set(fonts, "ماء", "ar", 600)));
	fonts_destroy(own);
	fonts_destroy(italic);
}

static void assert_marked(const char *language, const char *text, const char *expected)
{
	g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
	g_autofree char *raw = breaks_mark(text, language, attributes);
	g_autoptr(GString) marked = g_string_new(raw);

	g_string_replace(marked, "\u00a0", "~", 0);
	g_string_replace(marked, "\u200b", "|", 0);
	g_string_replace(marked, "\u2060", "+", 0);
	assert_string_equal(marked->str, expected);
}

TEST(lines_break_as_each_language_does)
{
	assert_marked("fr", "Quoi ? L’« or »  : 10 000 € ; oui !",
		      "Quoi~? L’«~or~»~~: 10~000~€~; oui~!");
	assert_marked("de", "Er rief »Halt!« und ging", "Er rief »Halt!« und ging");
	assert_marked("pl", "Lis i w lesie", "Lis i~w~lesie");
	assert_marked("en", "Take a look", "Take a look");
	assert_marked("ru", "Лиса — зверь", "Лиса~— зверь");
	assert_marked("ko", "여우는 1914년에", "여+우+는 1914+년+에");
	assert_marked("lo", "ເວລາຄ່ຳ", "ເວລາ|ຄ່ຳ");
	assert_marked("km", "ខ្ញុំចូលចិត្ត", "ខ្ញុំ|ចូលចិត្ត");
	assert_marked("th", "สูง ๆ ที่", "สูง~ๆ ที่");
	assert_marked("hi", "लाल है । वह", "लाल है~। वह");
	assert_marked("de", "Nach § 5 – 20 cm, 3 Meter …", "Nach §~5~– 20~cm, 3 Meter~…");
	assert_marked("fr", "5 $ en 1914 $5", "5~$ en 1914 $5");
	assert_marked("ga", "an t-uisce an-mhór", "an t-+uisce an-mhór");
	assert_marked("fi", "Kalevala -kirja", "Kalevala -+kirja");
	assert_marked("jv", "ꦲꦤ꧀ꦠꦫ", "ꦲ|ꦤ꧀ꦠ|ꦫ");
}

/* Were a line to end before the last character, the passage would be narrower. */
static void assert_stays_whole(const char *language, const char *words)
{
	struct passage whole = set(fonts, words, language, 600);
	struct passage squeezed = set(fonts, words, language, whole.width - 4);

	if (!squeezed.broke_word || whole.missing)
		fail_msg("%s", words);
	passage_finish(&whole);
	passage_finish(&squeezed);
}

TEST(no_line_starts_or_ends_with_what_it_may_not)
{
	const char *const pairs[][2] = {{"ja", "海。"},   {"ja", "「海"},   {"ja", "キャ"},
					{"ja", "カー"},   {"zh", "海，"},   {"zh", "《海"},
					{"ko", "여우는"}, {"fr", "« or »"}, {"th", "สูง ๆ"},
					{"km", "ល្ងាច ។"}, {"ga", "t-uisce"}};

	for (int i = 0; i < COUNT_OF(pairs); i++)
		assert_stays_whole(pairs[i][0], pairs[i][1]);
}

TEST(scripts_without_spaces_wrap_between_words)
{
	const char *const sentences[][2] = {
		{"th", "นากออกหาปลาและปูตามชายฝั่งทะเลในเวลาพลบค่ำ"},
		{"lo", "ໝາຈອກແດງອອກລ່າເຫຍື່ອໃນເວລາຄ່ຳ"},
		{"lo", "ໝາຈອກ\u200bແດງ\u200bອອກ\u200bລ່າ\u200bເຫຍື່ອ\u200bໃນ\u200bເວລາ\u200bຄ່ຳ"},
		{"jv", "ꦲꦤꦕꦫꦏꦢꦠꦱꦮꦭꦥꦝꦗꦪꦚꦩꦒꦧꦛꦔ"},
		{"km", "កញ្ជ្រោងក្រហមចេញរកចំណីនៅពេលល្ងាច"},
		{"my", "မြေခွေးနီသည်ညနေခင်းတွင်အစာရှာထွက်သည်"}};

	for (int i = 0; i < COUNT_OF(sentences); i++) {
		for (int width = 160; width < 260; width++) {
			struct passage passage =
				set(fonts, sentences[i][1], sentences[i][0], width);

			if (passage.line_count < 2 || passage.broke_word || passage.missing)
				fail_msg("%s, %d pixels wide", sentences[i][0], width);
			passage_finish(&passage);
		}
	}
}

static bool languages_look_alike(const char *words, const char *first, const char *second)
{
	return look_alike(set(fonts, words, first, 600), set(fonts, words, second, 600));
}

TEST(each_language_has_its_usual_typeface)
{
	assert_false(languages_look_alike("شام", "ur", "ar"));
	assert_false(languages_look_alike("骨直", "zh", "ja"));
	assert_false(languages_look_alike("骨直", "zh", "zh-tw"));
	assert_false(languages_look_alike("海", "ko", "ja"));
	assert_true(languages_look_alike("骨直", "zh-hant", "zh-tw"));
	assert_true(languages_look_alike("it’s", "zh", "en"));
	assert_string_equal(font_package_for(0x6d77), "fonts-noto-cjk");
	assert_null(font_package_for(0xf0001));
}

TEST(a_script_with_no_italics_is_emphasised_in_bold)
{
	const char *const words[] = {"海岸", "ماء", "דגים", "शाम", "여우"};

	for (int i = 0; i < COUNT_OF(words); i++) {
		g_autofree char *starred = g_strdup_printf("*%s*", words[i]);
		struct passage bold =
			passage_create(fonts, words[i], &(struct font_spec){"en", true, 20}, 600);

		assert_true(look_alike(set(fonts, starred, "en", 600), bold));
	}
	assert_true(look_alike(set(fonts, "a : *b* : c", "fr", 600),
			       set(fonts, "a\u00a0: *b*\u00a0: c", "fr", 600)));
}

TEST(a_languages_own_font_serves_only_that_language)
{
	const struct font_choice choices[] = {{NULL, NOTO "NotoSerif-Regular.ttf"},
					      {"fr", NOTO "NotoSerifDisplay-Regular.ttf"},
					      {"he", NOTO "NotoRashiHebrew-Regular.ttf"}};
	struct fonts *all = fonts_create_with(choices, COUNT_OF(choices));
	struct fonts *general = fonts_create(choices[0].file);
	struct fonts *french = fonts_create(choices[1].file);

	assert_true(look_alike(set(all, "fox", "fr", 600), set(french, "fox", "fr", 600)));
	assert_true(look_alike(set(all, "fox", "de", 600), set(general, "fox", "de", 600)));
	assert_true(look_alike(set(all, "fox", "he", 600), set(general, "fox", "he", 600)));
	assert_false(look_alike(set(all, "דג", "he", 600), set(general, "דג", "he", 600)));
	assert_true(look_alike(set(all, "דג", "yi", 600), set(general, "דג", "yi", 600)));
	fonts_destroy(all);
	fonts_destroy(general);
	fonts_destroy(french);
}

static void copy_into(const char *path, const char *from)
{
	g_autofree char *bytes = NULL;
	gsize length;

	assert_true(g_file_get_contents(from, &bytes, &length, NULL));
	assert_true(g_file_set_contents(path, bytes, (gssize)length, NULL));
}

TEST(the_own_font_brings_its_italic_but_not_through_a_link)
{
	char *folder = scratch_create();
	g_autofree char *regular = g_build_filename(folder, "Own-Regular.ttf", NULL);
	g_autofree char *italic = g_build_filename(folder, "Own-Italic.ttf", NULL);

	copy_into(regular, NOTO "NotoSerif-Regular.ttf");

	struct fonts *alone = fonts_create(regular);

	assert_int_equal(symlink(NOTO "NotoSerif-Italic.ttf", italic), 0);

	struct fonts *linked = fonts_create(regular);

	assert_true(look_alike(set(alone, "*fox*", "en", 600), set(linked, "*fox*", "en", 600)));
	assert_int_equal(unlink(italic), 0);
	copy_into(italic, NOTO "NotoSerif-Italic.ttf");

	struct fonts *both = fonts_create(regular);

	assert_false(look_alike(set(alone, "*fox*", "en", 600), set(both, "*fox*", "en", 600)));
	fonts_destroy(alone);
	fonts_destroy(linked);
	fonts_destroy(both);
	scratch_destroy(folder);
}

TEST(plain_text_loses_only_the_stars_of_italics)
{
	g_autofree char *plain = text_plain("*Lutra* at 5 * 3, free*");

	assert_string_equal(plain, "Lutra at 5 * 3, free*");
}

TEST(listing_the_installed_fonts_changes_no_other_text)
{
	struct fonts *fresh = fonts_create(NULL);
	struct passage before = set(fresh, samples[1].words, "ar", 600);

	ink_of(set(fresh, "海", "ja", 99), 99);
	ink_of(set(fonts, "海", "ja", 99), 99);
	assert_true(look_alike(before, set(fonts, samples[1].words, "ar", 600)));
	fonts_destroy(fresh);
}

TEST(a_file_that_is_no_font_is_refused)
{
	struct error error;

	assert_true(font_probe(NOTO "NotoSans-Bold.ttf", &error));
	assert_false(font_probe(__FILE__, &error));
	assert_non_null(strstr(error.message, ".ttf"));
}

TEST(an_endless_paragraph_is_set_whole)
{
	g_autoptr(GString) words = g_string_new(NULL);

	for (int i = 0; i < 8000; i++)
		g_string_append(words, "WWWW ");

	struct passage passage = set(fonts, words->str, "en", 150);

	assert_int_equal(passage.line_count, 8000);
	passage_finish(&passage);
}

TEST(a_tab_is_a_space_in_italics_too)
{
	assert_true(look_alike(set(fonts, "a\tb *c\td*", "en", 600),
			       set(fonts, "a b *c d*", "en", 600)));
}

/* Joiners, accents, skin tones, flags and jamo, among letters that take different fonts. */
TEST(any_cluster_wraps_at_any_width)
{
	static const char *const parts[] = {
		" ",      " ",      "*",      "-",      "m",          "\u05dd",     "\u65e5",
		"\u0e44", "\u0315", "\u0e31", "\u093e", "\u200d",     "\u200b",     "\u00ad",
		"\u0600", "\u1100", "\u1161", "\u2028", "\U0001f3fd", "\U0001f1eb", "\ufe0f",
	};
	struct random random = {1};

	for (int round = 0; round < 1500; round++) {
		g_autoptr(GString) words = g_string_new("m");

		for (int i = 0; i < 12; i++)
			g_string_append(words, parts[random_below(&random, COUNT_OF(parts))]);

		struct passage passage = set(fonts, words->str, round % 2 ? "ar" : "en",
					     1 + (int)random_below(&random, 80));

		assert_in_range(passage.line_count, 1, 14);
		passage_finish(&passage);
	}
}

/* Enough widths and sizes that both caches overflow. The result stands for all the pixels. */
static gpointer draw_many(gpointer shared)
{
	guint digest = 0;

	for (int i = 0; i < 240; i++) {
		int which = i % COUNT_OF(samples);
		g_autofree char *words = g_strdup_printf("%d %s", i, samples[which].words);
		struct font_spec style = {.language = samples[which].language,
					  .capital = 20 + i % 23};
		struct bitmap bitmap = draw(passage_create(shared, words, &style, 400), 400);

		for (int64_t at = 0; at < rect_area(rect_of(bitmap.size)); at++)
			digest = digest * 31 + bitmap.pixels[at];
		bitmap_finish(&bitmap);
	}
	return GUINT_TO_POINTER(digest);
}

TEST(threads_that_share_fonts_draw_what_one_would)
{
	struct fonts *shared = fonts_create(NULL);
	GThread *other = g_thread_new("other", draw_many, shared);
	gpointer mine = draw_many(shared);

	assert_ptr_equal(g_thread_join(other), mine);
	assert_ptr_equal(draw_many(fonts), mine);
	fonts_destroy(shared);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_a_pair_of_stars_around_words_means_italics),
		cmocka_unit_test(a_tab_is_a_space_in_italics_too),
		cmocka_unit_test(italics_show_in_every_script),
		cmocka_unit_test(a_capital_is_as_tall_as_asked_in_any_font),
		cmocka_unit_test(every_script_wraps_between_words_with_nothing_missing),
		cmocka_unit_test(any_cluster_wraps_at_any_width),
		cmocka_unit_test(no_ink_lies_outside_a_passage),
		cmocka_unit_test(text_starts_on_the_side_of_its_own_script),
		cmocka_unit_test(arabic_letters_join),
		cmocka_unit_test(threads_that_share_fonts_draw_what_one_would),
		cmocka_unit_test(han_takes_the_form_of_its_language),
		cmocka_unit_test(a_long_word_and_a_missing_glyph_are_told),
		cmocka_unit_test(the_own_font_is_used_where_it_can_be),
		cmocka_unit_test(lines_break_as_each_language_does),
		cmocka_unit_test(no_line_starts_or_ends_with_what_it_may_not),
		cmocka_unit_test(scripts_without_spaces_wrap_between_words),
		cmocka_unit_test(each_language_has_its_usual_typeface),
		cmocka_unit_test(a_script_with_no_italics_is_emphasised_in_bold),
		cmocka_unit_test(a_languages_own_font_serves_only_that_language),
		cmocka_unit_test(the_own_font_brings_its_italic_but_not_through_a_link),
		cmocka_unit_test(plain_text_loses_only_the_stars_of_italics),
		cmocka_unit_test(listing_the_installed_fonts_changes_no_other_text),
		cmocka_unit_test(a_file_that_is_no_font_is_refused),
		cmocka_unit_test(an_endless_paragraph_is_set_whole),
	};

	fonts = fonts_create(NULL);

	int failed = cmocka_run_group_tests(tests, NULL, NULL);

	fonts_destroy(fonts);
	return failed;
}
