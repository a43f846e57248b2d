#include "media/subtitles_markup.h"

#include "base/memory.h"

#include <glib.h>
#include <stdbool.h>

enum { LONGEST_TAG = 200 };

static bool is_named(const char *name, size_t length, const char *wanted)
{
	return length == strlen(wanted) && g_ascii_strncasecmp(name, wanted, length) == 0;
}

/* The length of what opens at `at`, up to and with its `closer`; or 0. */
static size_t length_through(const char *at, char closer)
{
	for (size_t i = 1; i < LONGEST_TAG && at[i] && at[i] != '\n' && at[i] != *at; i++)
		if (at[i] == closer)
			return i + 1;
	return 0;
}

/* These two return how many bytes they took, which is 0 for ordinary text. */

static size_t take_tag(const char *at, GString *words, bool *in_ruby_text)
{
	static const char *const bare[] = {"i",  "b",      "u",    "s",  "c",
					   "em", "strong", "ruby", "rt", "br"};
	static const char *const annotated[] = {"v", "lang", "font", "span"};
	size_t length = length_through(at, '>');
	bool closes = at[1] == '/';
	const char *name = at + 1 + closes;
	size_t name_length = length ? strcspn(name, " \t./>") : 0;
	bool is_known = length > 6 && strspn(name, "0123456789:.") == length - 2 &&
			memchr(name, ':', length - 2);

	for (int i = 0; i < COUNT_OF(bare); i++)
		is_known |= is_named(name, name_length, bare[i]) &&
			    (name[name_length] != ' ' || name[name_length + 1] == '/');
	for (int i = 0; i < COUNT_OF(annotated); i++)
		is_known |= is_named(name, name_length, annotated[i]);
	if (!is_known)
		return 0;
	if (is_named(name, name_length, "br"))
		g_string_append_c(words, '\n');
	/* Ruby text is a guide to pronunciation, which belongs above its word or nowhere. */
	if (is_named(name, name_length, "rt") || is_named(name, name_length, "ruby"))
		*in_ruby_text = !closes && name_length == 2;
	return length;
}

static size_t take_reference(const char *at, GString *words)
{
	static const struct {
		const char *name;
		gunichar character;
	} names[] = {{"amp", '&'},   {"lt", '<'},    {"gt", '>'},     {"quot", '"'},
		     {"apos", '\''}, {"nbsp", 0xa0}, {"lrm", 0x200e}, {"rlm", 0x200f}};
	size_t length = length_through(at, ';');
	guint64 character = 0;

	for (int i = 0; length && i < COUNT_OF(names); i++)
		if (is_named(at + 1, length - 2, names[i].name))
			character = names[i].character;
	if (length && at[1] == '#') {
		bool is_hex = g_ascii_tolower(at[2]) == 'x';
		char *end;

		character = g_ascii_strtoull(at + 2 + is_hex, &end, is_hex ? 16 : 10);
		character = end == at + length - 1 ? character : 0;
	}
	if (character < ' ' || character > 0x10ffff || !g_unichar_validate((gunichar)character))
		return 0;
	g_string_append_unichar(words, (gunichar)character);
	return length;
}

static char *tidy_spaces(char *words)
{
	char *to = words;
	char gap = 0;

	for (const char *at = words; *at; at++) {
		if (g_ascii_isspace(*at)) {
			gap = *at == '\n' || gap == '\n' ? '\n' : ' ';
			continue;
		}
		if (gap && to > words)
			*to++ = gap;
		*to++ = *at;
		gap = 0;
	}
	*to = '\0';
	return words;
}

char *subtitles_strip_markup(const char *text)
{
	GString *words = g_string_new(NULL);
	bool in_ruby_text = false;

	while (*text) {
		size_t taken = 0;

		if (*text == '<')
			taken = take_tag(text, words, &in_ruby_text);
		else if (*text == '{' && text[1] == '\\') /* as in {\an8}, which places a cue */
			taken = length_through(text, '}');
		else if (*text == '&' && !in_ruby_text)
			taken = take_reference(text, words);
		if (!taken && !in_ruby_text)
			g_string_append_c(words, *text);
		text += taken ? taken : 1;
	}
	return tidy_spaces(g_string_free(words, false));
}
