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
	ZERO_WIDTH_SPACE = 0x200b,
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

static bool starts_word(gunichar before)
{
	return !before || g_unichar_isspace(before) || is_among(before, "([«„“");
}

/* Those whose typographers leave no word of one letter at the end of a line. */
static bool ties_short_words(const char *language)
{
	return language_is_among(language, "be cs pl ru sk uk");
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
	if (g_unichar_isdigit(last) && (is_among(next, "%‰€°") || strspn(end, G_CSET_DIGITS) == 3))
		return true;
	if (is_among(next, "—–") && language_is_among(language, "be ru uk"))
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
		if (word_starts && word_starts[at - text] && needs_dictionary(letter) &&
		    g_unichar_isgraph(last))
			put(marked, attributes, ZERO_WIDTH_SPACE, 0);
		else if (is_within_korean_word(last, letter))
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
