/* Where lines may break, beyond Unicode's defaults, which Pango follows. Each rule is put into the
 * text as the character that a careful typist would have used. */
#include "media/text_fonts.h"

#include "base/library.h"
#include "base/log.h"
#include "media/language.h"

#include <unicode/ubrk.h>

/* ICU's headers add its version to each name, which must happen before the name is quoted. */
#define VERSIONED(X, call) X(call)
#define ICU_CALLS(X) \
	VERSIONED(X, ubrk_open) \
	VERSIONED(X, ubrk_setUText) \
	VERSIONED(X, ubrk_next) \
	VERSIONED(X, ubrk_close) VERSIONED(X, utext_openUTF8) VERSIONED(X, utext_close)
LIBRARY(icu, "libicuuc.so." U_ICU_VERSION_SHORT, "libicu" U_ICU_VERSION_SHORT, ICU_CALLS);

enum {
	NO_BREAK_SPACE = 0xa0,
	THIN_SPACE = 0x2009,
	MYANMAR_ASAT = 0x103a,
	ZERO_WIDTH_SPACE = 0x200b,
	ELLIPSIS = 0x2026,
	NARROW_NO_BREAK_SPACE = 0x202f,
	WORD_JOINER = 0x2060,
};

static bool is_among(gunichar letter, const char *letters)
{
	return letter && g_utf8_strchr(letters, -1, letter);
}

/* Zero before the start. */
static gunichar letter_before(const char *text, const char *at, int steps)
{
	while (steps-- && at)
		at = g_utf8_find_prev_char(text, at);
	return at ? g_utf8_get_char(at) : 0;
}

/* These have no spaces between words. Nor has Thai, but Pango brings a dictionary for that. */
static bool needs_dictionary(gunichar letter)
{
	GUnicodeScript script = g_unichar_get_script(letter);

	return script == G_UNICODE_SCRIPT_LAO || script == G_UNICODE_SCRIPT_KHMER ||
	       script == G_UNICODE_SCRIPT_MYANMAR;
}

static bool load_dictionaries(void)
{
	static gint has_failed;
	struct error error;

	if (!g_atomic_int_get(&has_failed) && !library_load(&icu_library, &error)) {
		g_atomic_int_set(&has_failed, true);
		log_line("Lao, Khmer and Burmese will wrap only at spaces: %s", error.message);
	}
	return !g_atomic_int_get(&has_failed);
}

/* A flag for each byte before which ICU lets a line end. NULL if the text has no need. */
static bool *find_word_starts(const char *text)
{
	const char *at = text;

	while (*at && !needs_dictionary(g_utf8_get_char(at)))
		at = g_utf8_next_char(at);
	if (!*at || !load_dictionaries())
		return NULL;

	bool *starts = g_new0(bool, strlen(text) + 1);
	UErrorCode status = U_ZERO_ERROR;
	UText *source = icu.utext_openUTF8(NULL, text, -1, &status);
	UBreakIterator *breaks = icu.ubrk_open(UBRK_LINE, "", NULL, 0, &status);

	icu.ubrk_setUText(breaks, source, &status);
	for (int32_t offset; U_SUCCESS(status) && (offset = icu.ubrk_next(breaks)) != UBRK_DONE;)
		starts[offset] = true;
	icu.ubrk_close(breaks);
	icu.utext_close(source);
	return starts;
}

/* A consonant that bears an asat closes a syllable. The Burmese dictionary would start a word with
 * one in Shan or Mon, whose words it lacks. */
static bool closes_syllable(const char *at)
{
	return g_utf8_get_char(g_utf8_next_char(at)) == MYANMAR_ASAT;
}

/* These have no spaces either, and no dictionary, so a line may end after any written syllable. */
static bool starts_syllable(gunichar last, gunichar letter)
{
	enum { VIRAMA_CLASS = 9 };
	GUnicodeScript script = g_unichar_get_script(letter);
	bool is_unspaced =
		script == G_UNICODE_SCRIPT_JAVANESE || script == G_UNICODE_SCRIPT_BALINESE ||
		script == G_UNICODE_SCRIPT_BUGINESE || script == G_UNICODE_SCRIPT_TAI_THAM;

	return is_unspaced && g_unichar_type(letter) == G_UNICODE_OTHER_LETTER &&
	       g_unichar_get_script(last) == script &&
	       g_unichar_combining_class(last) != VIRAMA_CLASS;
}

static bool starts_word(gunichar before)
{
	return !before || g_unichar_isspace(before) || is_among(before, "([«„“");
}

/* Those whose typographers leave no word of one letter at the end of a line. */
static bool ties_short_words(const char *language)
{
	return language_is_among(language, "be cs pl ru sk uk");
}

/* Marks that are often typed after a space: full stops of India, Cambodia, Myanmar and Ethiopia,
 * and the signs that repeat or shorten a Thai, Lao or Khmer word. */
static bool follows_its_word(gunichar mark)
{
	return is_among(mark, "।॥។៕៖ៗ၊။።፣፤፥፦፧ๆฯໆຯ");
}

/* Whether a number and what is after it are read as one. */
static bool follows_its_number(const char *after)
{
	static const char *const units[] = {"mm", "cm", "m", "km", "g",  "kg",
					    "мм", "см", "м", "км", "кг", NULL};
	const char *end = after;

	while (end - after <= 4 && g_unichar_isalpha(g_utf8_get_char(end)))
		end = g_utf8_next_char(end);

	g_autofree char *word = g_strndup(after, (gsize)(end - after));
	gunichar next = g_utf8_get_char(after);
	bool is_currency = g_unichar_type(next) == G_UNICODE_CURRENCY_SYMBOL &&
			   !g_unichar_isdigit(g_utf8_get_char(g_utf8_next_char(after)));

	return is_currency || is_among(next, "%‰°") || strspn(after, G_CSET_DIGITS) == 3 ||
	       g_strv_contains(units, word);
}

/* Whether the spaces from `start` to `end` hold their neighbours together. French punctuation is
 * known by its spaces, since German has »this« and a French quotation can be in any text. */
static bool is_tie(const char *text, const char *start, const char *end, const char *language)
{
	gunichar last = letter_before(text, start, 1);
	gunichar earlier = letter_before(text, start, 2);
	gunichar next = g_utf8_get_char(end);
	gunichar later = next ? g_utf8_get_char(g_utf8_next_char(end)) : 0;

	if (!last || !next || last == '\n' || next == '\n')
		return false;
	if (is_among(last, "«‹") &&
	    (starts_word(earlier) || is_among(earlier, "'’") || language_is(language, "fr")))
		return true;
	if (is_among(next, "»›;:!?") && !g_unichar_isalnum(later))
		return true;
	if (follows_its_word(next) || (next == ELLIPSIS && !g_unichar_isalnum(later)))
		return true;
	if (g_unichar_isdigit(last) ? follows_its_number(end)
				    : is_among(last, "§№") && g_unichar_isdigit(next))
		return true;
	if (is_among(next, "—–") && language_is_among(language, "be cs de ru sk uk"))
		return true;
	return g_unichar_isalpha(last) && starts_word(earlier) && ties_short_words(language);
}

static bool is_hangul(gunichar letter)
{
	return letter >= 0xac00 && letter <= 0xd7a3;
}

/* Korean breaks at spaces, though Unicode allows it after any syllable. A particle also stays with
 * the number, the foreign word or the bracket that it follows. */
static bool is_within_korean_word(gunichar last, gunichar next)
{
	if (is_hangul(next))
		return g_unichar_isalnum(last) || is_among(last, ")]%」』〉》");
	return is_hangul(last) && (g_unichar_isalnum(next) || next == '(');
}

/* A hyphen that starts a word, as in Finnish "-kirja", or that follows one letter, as in Irish
 * "t-uisce" and "X-ray", would leave a scrap at the line's end. */
static bool follows_short_hyphen(const char *text, const char *at)
{
	gunichar before_hyphen = letter_before(text, at, 2);

	return g_unichar_isalpha(g_utf8_get_char(at)) &&
	       (starts_word(before_hyphen) ||
		(g_unichar_isalpha(before_hyphen) && starts_word(letter_before(text, at, 3))));
}

/* Appends `letter` in place of so many bytes, and keeps the attributes on their words. */
static void put(GString *marked, PangoAttrList *attributes, gunichar letter, int replaced)
{
	pango_attr_list_update(attributes, (int)marked->len, replaced,
			       g_unichar_to_utf8(letter, NULL));
	g_string_append_unichar(marked, letter);
}

static const char *after_spaces(const char *at)
{
	while (*at == ' ' || g_utf8_get_char(at) == THIN_SPACE)
		at = g_utf8_next_char(at);
	return at;
}

char *breaks_mark(const char *text, const char *language, PangoAttrList *attributes)
{
	bool *word_starts = find_word_starts(text);
	GString *marked = g_string_sized_new(strlen(text));
	const char *spaces_end = text;
	bool is_tied = false;
	gunichar last = 0;

	for (const char *at = text; *at; at = g_utf8_next_char(at)) {
		gunichar letter = g_utf8_get_char(at);

		if (at >= spaces_end) {
			spaces_end = after_spaces(at);
			is_tied = spaces_end > at && is_tie(text, at, spaces_end, language);
		}

		bool is_new_word = word_starts && word_starts[at - text] &&
				   needs_dictionary(letter) && g_unichar_isgraph(last) &&
				   !closes_syllable(at) && !follows_its_word(letter);

		if (is_new_word || starts_syllable(last, letter))
			put(marked, attributes, ZERO_WIDTH_SPACE, 0);
		else if (is_within_korean_word(last, letter) ||
			 (last == '-' && follows_short_hyphen(text, at)))
			put(marked, attributes, WORD_JOINER, 0);
		if (is_tied)
			put(marked, attributes,
			    letter == THIN_SPACE ? NARROW_NO_BREAK_SPACE : NO_BREAK_SPACE,
			    g_unichar_to_utf8(letter, NULL));
		else
			g_string_append_unichar(marked, letter);
		last = letter;
	}
	g_free(word_starts);
	return g_string_free(marked, FALSE);
}
