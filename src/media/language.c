#include "media/language.h"

#include "base/memory.h"

#include <glib.h>
#include <string.h>

static bool starts_with(const char *language, const char *code, size_t length)
{
	return strncmp(language, code, length) == 0 &&
	       (!language[length] || language[length] == '-');
}

bool language_is(const char *language, const char *wider)
{
	return starts_with(language, wider, strlen(wider));
}

bool language_is_among(const char *language, const char *list)
{
	for (; *list; list += strspn(list, " ")) {
		size_t length = strcspn(list, " ");

		if (starts_with(language, list, length))
			return true;
		list += length;
	}
	return false;
}

const char *language_written_as(const char *language)
{
	/* The first that fits. Every reader of Nynorsk reads Bokmål. */
	static const char standards[][2][9] = {
		{"zh-hant", "zh-hant"}, {"zh-tw", "zh-hant"},
		{"zh-hk", "zh-hant"},   {"zh-mo", "zh-hant"},
		{"zh", "zh-hans"},      {"yue-hans", "zh-hans"},
		{"yue", "zh-hant"},     {"cmn-hant", "zh-hant"},
		{"cmn", "zh-hans"},     {"no", "nb"},
		{"nn", "nb"},           {"iw", "he"},
	};

	for (int i = 0; i < COUNT_OF(standards); i++)
		if (language_is(language, standards[i][0]))
			return standards[i][1];
	return language;
}

char *language_code(const char *written)
{
	char *code = g_strdelimit(g_ascii_strdown(written, -1), "_", '-');
	size_t letters = strspn(code, G_CSET_a_2_z);
	size_t whole = strspn(code, G_CSET_a_2_z G_CSET_DIGITS "-");

	if (letters < 2 || letters > 3 || code[whole] || (code[letters] && code[letters] != '-'))
		g_clear_pointer(&code, g_free);
	return code;
}
