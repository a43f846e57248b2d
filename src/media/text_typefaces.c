/* Which of the installed typefaces the readers of a language expect. */
#include "media/text_fonts.h"

#include "media/language.h"

static bool is_cjk(gunichar letter)
{
	GUnicodeScript script = g_unichar_get_script(letter);
	bool is_punctuation =
		(letter >= 0x3000 && letter <= 0x33ff) || (letter >= 0xff01 && letter <= 0xffe6);

	return script == G_UNICODE_SCRIPT_HAN || script == G_UNICODE_SCRIPT_HIRAGANA ||
	       script == G_UNICODE_SCRIPT_KATAKANA || script == G_UNICODE_SCRIPT_HANGUL ||
	       script == G_UNICODE_SCRIPT_BOPOMOFO || is_punctuation;
}

/* Han characters are drawn differently in each country that uses them. */
const char *typeface_for_han(const char *language)
{
	const char *standard = language_written_as(language);

	if (language_is(standard, "zh-hans"))
		return "Noto Sans CJK SC";
	if (language_is_among(language, "zh-hk zh-mo zh-hant-hk zh-hant-mo yue"))
		return "Noto Sans CJK HK";
	if (language_is(standard, "zh-hant"))
		return "Noto Sans CJK TC";
	return language_is(language, "ko") ? "Noto Sans CJK KR" : "Noto Sans CJK JP";
}

bool language_uses_nastaliq(const char *language)
{
	return language_is_among(language, "ur ks pnb skr pa-arab pa-pk");
}

/* Noto names a family after its script, and has a few scripts only with serifs. Debian's looped
 * Thai is no choice: its tone marks fall on the vowels. */
static void append_for_script(GString *families, GUnicodeScript script)
{
	g_autoptr(GEnumClass) scripts = g_type_class_ref(G_TYPE_UNICODE_SCRIPT);
	const GEnumValue *named = g_enum_get_value(scripts, script);

	if (!named)
		return;

	g_autofree char *name = g_strdelimit(g_strdup(named->value_nick), "-", ' ');

	g_string_append_printf(families, ",Noto Sans %s,Noto Serif %s", name, name);
}

void typefaces_append(GString *families, const char *text, const char *language)
{
	bool met[UINT8_MAX + 1] = {[G_UNICODE_SCRIPT_COMMON] = true,
				   [G_UNICODE_SCRIPT_INHERITED] = true,
				   [G_UNICODE_SCRIPT_LATIN] = true,
				   [G_UNICODE_SCRIPT_ARABIC] = true};

	g_string_append(families, language_uses_nastaliq(language)
					  ? "Noto Sans,Noto Nastaliq Urdu,Noto Sans Arabic"
					  : "Noto Sans,Noto Sans Arabic");
	for (; *text; text = g_utf8_next_char(text)) {
		gunichar letter = g_utf8_get_char(text);
		uint8_t script = is_cjk(letter) ? G_UNICODE_SCRIPT_HAN
						: (uint8_t)g_unichar_get_script(letter);

		if (!met[script] && script == G_UNICODE_SCRIPT_HAN)
			g_string_append_printf(families, ",%s", typeface_for_han(language));
		else if (!met[script])
			append_for_script(families, script);
		met[script] = true;
	}
	g_string_append(families, ",Noto Sans Symbols,Noto Sans Symbols2,DejaVu Sans");
}

static bool is_mark_of_cjk(gunichar letter, bool is_chinese)
{
	return g_utf8_strchr(is_chinese ? "…—“”‘’·" : "…—", -1, letter);
}

bool typeface_widens(const char *text, const char *at, const char *language)
{
	bool is_chinese = language_is(language_written_as(language), "zh");

	if (!is_chinese && !language_is(language, "ja"))
		return false;
	if (!is_mark_of_cjk(g_utf8_get_char(at), is_chinese))
		return false;

	/* Marks come in runs, as in ……”, and belong to the words on either side. */
	enum { LONGEST_RUN = 4 };
	const char *before = at;
	const char *after = at;

	for (int i = 0; i < LONGEST_RUN; i++) {
		if (before > text && is_mark_of_cjk(g_utf8_get_char(before), is_chinese))
			before = g_utf8_prev_char(before);
		if (*after && is_mark_of_cjk(g_utf8_get_char(after), is_chinese))
			after = g_utf8_next_char(after);
	}
	return is_cjk(g_utf8_get_char(before)) || is_cjk(g_utf8_get_char(after));
}

const char *font_package_for(uint32_t letter)
{
	GUnicodeScript script = g_unichar_get_script(letter);

	if (is_cjk(letter))
		return letter > 0xffff ? "fonts-hanazono" : "fonts-noto-cjk";
	if (script == G_UNICODE_SCRIPT_UNKNOWN)
		return NULL;
	return g_unichar_type(letter) == G_UNICODE_OTHER_SYMBOL ? "fonts-symbola"
								: "fonts-noto-core";
}
