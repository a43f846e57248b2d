#include "media/subtitles_markup.h"

#include "base/memory.h"
#include "media/text.h"

#include <glib.h>
#include <stdbool.h>

struct cue_markup {
	GString *words;
	struct voices *voices;
	bool in_ruby_text;
	bool shows_italics, is_italic;
	bool is_starred; /* a star has opened on this line, and none has closed it */
};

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

/* Stars must hug their words, and a pair lies within one line. */
static void close_star(struct cue_markup *cue)
{
	gssize end = (gssize)cue->words->len;

	if (!cue->is_starred)
		return;
	while (g_ascii_isspace(cue->words->str[end - 1]))
		end--;
	g_string_insert_c(cue->words, end, '*');
	cue->is_starred = false;
}

static void add_text(struct cue_markup *cue, const char *text, size_t length)
{
	if (cue->in_ruby_text)
		return;
	if (*text == '\n')
		close_star(cue);
	if (cue->is_italic && !cue->is_starred && !g_ascii_isspace(*text)) {
		g_string_append_c(cue->words, '*');
		cue->is_starred = true;
	}
	g_string_append_len(cue->words, text, (gssize)length);
}

/* `tag` is such as "v.loud Ann Lee". */
static void take_voice(struct cue_markup *cue, const char *tag)
{
	g_autoptr(GString) name = g_string_new(tag + strcspn(tag, " \t"));
	struct voices *voices = cue->voices;

	g_string_replace(name, "&amp;", "&", 0);
	if (!*g_strstrip(name->str) || g_str_equal(name->str, voices->last))
		return;
	voices->has_several |= *voices->last != '\0';
	g_strlcpy(voices->last, name->str, sizeof voices->last);
	if (!voices->are_named)
		return;
	close_star(cue);
	g_string_append_printf(cue->words, "\n%s: ", name->str);
}

static void obey_tag(struct cue_markup *cue, const char *name, size_t length, bool closes)
{
	if (is_named(name, length, "br"))
		add_text(cue, "\n", 1);
	/* Ruby text is a guide to pronunciation, which belongs above its word or nowhere. */
	if (is_named(name, length, "rt") || is_named(name, length, "ruby"))
		cue->in_ruby_text = !closes && length == 2;
	if (is_named(name, length, "i") || is_named(name, length, "em"))
		cue->is_italic = cue->shows_italics && !closes;
	if (!cue->is_italic)
		close_star(cue);
}

/* These two return how many bytes they took, which is 0 for ordinary text. */

static size_t take_tag(const char *at, struct cue_markup *cue)
{
	static const char *const bare[] = {"i",  "b",      "u",    "s",  "c",
					   "em", "strong", "ruby", "rt", "br"};
	static const char *const annotated[] = {"v", "lang", "font", "span"};
	size_t length = length_through(at, '>');

	if (!length)
		return 0;

	g_autoptr(GString) tag = g_string_new_len(at + 1, (gssize)length - 2);

	/* A word processor may have made its spaces unbreakable. */
	g_string_replace(tag, "\u00a0", " ", 0);

	bool closes = *tag->str == '/';
	const char *name = tag->str + closes;
	size_t name_length = strcspn(name, " \t./");
	bool is_known =
		tag->len > 4 && strspn(name, "0123456789:.") == tag->len && strchr(name, ':');

	for (int i = 0; i < COUNT_OF(bare); i++)
		is_known |= is_named(name, name_length, bare[i]) &&
			    (name[name_length] != ' ' || name[name_length + 1] == '/');
	for (int i = 0; i < COUNT_OF(annotated); i++)
		is_known |= is_named(name, name_length, annotated[i]);
	if (!is_known)
		return 0;
	if (is_named(name, name_length, "v") && !closes)
		take_voice(cue, name);
	obey_tag(cue, name, name_length, closes);
	return length;
}

static size_t take_reference(const char *at, struct cue_markup *cue)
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

	char bytes[6];

	add_text(cue, bytes, (size_t)g_unichar_to_utf8((gunichar)character, bytes));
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

static char *convert(const char *text, struct voices *voices, bool shows_italics)
{
	struct cue_markup cue = {
		.words = g_string_new(NULL), .voices = voices, .shows_italics = shows_italics};

	while (*text) {
		size_t taken = 0;

		if (*text == '<')
			taken = take_tag(text, &cue);
		else if (*text == '{' && text[1] == '\\') /* as in {\an8}, which places a cue */
			taken = length_through(text, '}');
		else if (*text == '&')
			taken = take_reference(text, &cue);
		if (!taken)
			add_text(&cue, text, 1);
		text += taken ? taken : 1;
	}
	close_star(&cue);
	return tidy_spaces(g_string_free(cue.words, false));
}

/* Stars cannot say everything, such as italics that begin within a word. Those are left out. */
char *subtitles_convert_markup(const char *text, struct voices *voices)
{
	struct voices before = *voices;
	g_autofree char *upright = convert(text, &before, false);
	g_autofree char *starred = convert(text, voices, true);
	g_autofree char *shown = text_plain(starred);

	return g_str_equal(shown, upright) ? g_steal_pointer(&starred) : g_steal_pointer(&upright);
}
