#include "base/memory.h"
#include "media/subtitles.h"
#include "support/test.h"

#include <glib.h>

#define FIRST "00:00:01,000 --> 00:00:02,500\n"
#define SECOND "00:01:03,000 --> 01:00:04,000\n"
#define CLEAN "1\n" FIRST "Tide & café\n1914\n\n2\n" SECOND "1918\n"
#define AS_READ "1000-2500 Tide & café\n1914|63000-3604000 1918|"

static void assert_reads(const char *bytes, size_t size, const char *expected)
{
	struct error error;
	struct subtitles *subtitles = subtitles_parse(bytes, size, &error);
	g_autoptr(GString) text = g_string_new(subtitles ? "" : error.message);

	for (int i = 0; subtitles && i < subtitles->shown_count; i++)
		g_string_append_printf(text, "%d-%d %s|", (int)(subtitles->shown[i].start / 1000),
				       (int)(subtitles->shown[i].end / 1000),
				       subtitles->shown[i].words);
	if (subtitles ? strcmp(text->str, expected) != 0 : !g_str_has_prefix(text->str, expected))
		fail_msg("%.300s\ngave: %s", bytes, text->str);
	subtitles_destroy(subtitles);
}

static void assert_text_reads(const char *text, const char *expected)
{
	assert_reads(text, strlen(text), expected);
}

TEST(files_as_people_save_them_read_as_the_clean_one)
{
	static const char *const files[] = {
		CLEAN,
		"\xef\xbb\xbf" CLEAN,
		"My film\n\n\n" CLEAN "\n\n\n",
		FIRST "Tide & café\n1914\n\n" SECOND "1918",
		"1\n" FIRST "Tide & café\n1914\n2\n" SECOND "1918\n",
		"7\n" SECOND "1918\n\n3\n" FIRST "Tide & café\n1914\n",
		"1\n\n" FIRST "\nTide & café\n\n1914\n\n\n2\n\n" SECOND "\n1918\n",
		" 1 \n0:0:1.0–>0:0:2.5  X1:10 X2:20\n{\\an8}<U>Tide</U>  &amp; <font color=\"#ff0\">caf&#233;</font><br>1914\t\n \n"
		"2\n00:00:03,000 --> 00:00:04,000\n\n3\n" SECOND "<b>1918</b>\n",
		"WEBVTT - a film\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nopening\n"
		"00:01.000 --> 00:02.500 line:0 align:start\n<v.loud Ann Lee>Tide <00:01.500>&amp; <c.a.b>café</c></v>\n1914\n\n"
		"NOTE checked at\n10:30.000\n\nthe end\n01:03.000 --> 01:00:04.000\n<ruby>1918<rt>year</rt></ruby>\n",
	};

	for (int i = 0; i < COUNT_OF(files); i++)
		assert_text_reads(files[i], AS_READ);
}

TEST(line_ends_and_utf16_make_no_difference)
{
	static const char *const ends[] = {"\r\n", "\r", "\r\r\n"};
	static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};

	for (int i = 0; i < 9; i++) {
		g_autoptr(GString) text = g_string_new("\xef\xbb\xbf" CLEAN);
		gsize size;

		g_string_replace(text, "\n", ends[i / 3], 0);

		g_autofree char *bytes =
			g_convert(text->str, -1, encodings[i % 3], "UTF-8", NULL, &size, NULL);

		assert_reads(bytes, size, AS_READ);
	}
}

TEST(what_only_looks_like_markup_or_a_time_stays)
{
	assert_text_reads(
		FIRST "<laughs> 1 < 2 > 0 R&D; {so} <i think>\n10:30, we left\nNOTE this\nA --> B",
		"1000-2500 <laughs> 1 < 2 > 0 R&D; {so} <i think>\n10:30, we left\nNOTE this\nA --> B|");
}

TEST(italics_become_stars_wherever_stars_can_say_them)
{
	static const char *const cases[][2] = {
		{"The <I>Aurora</I>, <em>at last</em>", "The *Aurora*, *at last*"},
		{"<i> Far off,\na bell </i>rang", "*Far off,*\n*a bell* rang"},
		{"<i>Fish &amp; <b>café</b>", "*Fish & café*"},
		{"<i></i>un<i>heard</i> of", "unheard of"},
		{"<i>5 * 3</i>", "5 * 3"},
	};

	for (int i = 0; i < COUNT_OF(cases); i++) {
		g_autofree char *file = g_strconcat(FIRST, cases[i][0], NULL);
		g_autofree char *expected = g_strconcat("1000-2500 ", cases[i][1], "|", NULL);

		assert_text_reads(file, expected);
	}
}

TEST(each_new_speaker_is_named_where_there_are_several)
{
	assert_text_reads(
		"WEBVTT\n\n0:03 --> 0:04\n<v Ann Lee>Cold.</v> <v.soft Tom &amp; Jo><i>Was it?</i>\n\n"
		"0:01 --> 0:02\n<v\u00a0Ann\u00a0Lee>It was May.\n\n0:05 --> 0:06\n<v>Yes.\n",
		"1000-2000 Ann Lee: It was May.|3000-4000 Cold.\nTom & Jo: *Was it?*|5000-6000 Yes.|");
}

TEST(overlapping_cues_show_together_unless_they_barely_do)
{
	assert_text_reads("0:01 --> 0:05\nA\n\n0:02 --> 0:03\nB\n\n0:04,900 --> 0:06\nC\n",
			  "1000-2000 A|2000-3000 A\nB|3000-4900 A|4900-6000 C|");
}

TEST(mistakes_are_refused_with_their_line)
{
	static const char *const cases[][2] = {
		{"1\n" FIRST "A\n\n2\n00:00:03,000 00:00:04,000\nB\n",
		 "line 6: expected two times"},
		{"1\n00:00:01,000 --> 00:00:7O,000\nA\n", "line 2: expected two times"},
		{"1\n00:00:01,000 --> 00:61:00,000\nA\n", "line 2: expected two times"},
		{"1\n00:00:05,000 --> 00:00:04,000\nA\n", "line 2: this subtitle ends before"},
		{"1\r\n00:00:01,000 --> 00:00:04,000\r\ncaf\xe9\r\n",
		 "line 3: this text is not UTF-8"},
		{"{\\rtf1 1\\\n", "is rich text"},
		{"Only a transcript.\n", "has no subtitles"},
		{"", "has no subtitles"},
	};
	g_autofree char *huge = g_strnfill(SUBTITLES_MAX_BYTES + 1, 'a');
	g_autoptr(GString) heap = g_string_new(NULL);

	for (int i = 0; i < COUNT_OF(cases); i++)
		assert_text_reads(cases[i][0], cases[i][1]);
	assert_text_reads(huge, "is over the limit");
	for (int i = 0; i < 3000; i++)
		g_string_append_printf(heap, "%d:00 --> 9000:00\nWords\n", i);
	assert_text_reads(heap->str, "too many");
}

TEST(a_position_finds_its_words_and_the_next_change)
{
	struct subtitles *subtitles = subtitles_parse(CLEAN, strlen(CLEAN), &(struct error){0});
	moment until;

	assert_null(subtitles_at(subtitles, 0, &until));
	assert_int_equal(until, seconds(1));
	assert_string_equal(subtitles_at(subtitles, seconds(63), &until), "1918");
	assert_int_equal(until, seconds(3604));
	assert_null(subtitles_at(subtitles, until, &until));
	assert_int_equal(until, NEVER);
	assert_int_equal(subtitles_latest(subtitles, 0), -1);
	assert_int_equal(subtitles_latest(subtitles, seconds(10)), 0);
	assert_null(subtitles_at(NULL, 0, NULL));
	subtitles_destroy(subtitles);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(files_as_people_save_them_read_as_the_clean_one),
		cmocka_unit_test(line_ends_and_utf16_make_no_difference),
		cmocka_unit_test(what_only_looks_like_markup_or_a_time_stays),
		cmocka_unit_test(italics_become_stars_wherever_stars_can_say_them),
		cmocka_unit_test(each_new_speaker_is_named_where_there_are_several),
		cmocka_unit_test(overlapping_cues_show_together_unless_they_barely_do),
		cmocka_unit_test(mistakes_are_refused_with_their_line),
		cmocka_unit_test(a_position_finds_its_words_and_the_next_change),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
