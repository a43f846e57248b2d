/* Stars as people type them: `*Vulpes vulpes*` is in italics, while `5 * 3`, `3*4*5`, `Free*` and
 * `***` stay as they are. */
#include "media/text_fonts.h"

#include <string.h>

static gunichar before(const char *text, const char *at)
{
	return at > text ? g_utf8_get_char(g_utf8_prev_char(at)) : ' ';
}

static bool can_be_emphasised(gunichar edge)
{
	return edge && edge != '*' && !g_unichar_isspace(edge);
}

/* A star that hangs on a Latin word or a number is a footnote or a product. Other scripts may
 * have no spaces, or join small words on. */
static bool is_word_part(gunichar letter)
{
	return g_unichar_isdigit(letter) || letter == '*' ||
	       g_unichar_get_script(letter) == G_UNICODE_SCRIPT_LATIN;
}

/* The star that closes the one at `star`, within its paragraph; or NULL. */
static const char *closing_star(const char *text, const char *star)
{
	if (is_word_part(before(text, star)) || !can_be_emphasised(g_utf8_get_char(star + 1)))
		return NULL;

	const char *end = star + 1 + strcspn(star + 1, "*\n");

	return *end == '*' && can_be_emphasised(before(text, end)) ? end : NULL;
}

/* The readers of other scripts take a slant for a fault, and expect bold. Figures alone have no
 * script. */
static bool has_italics(PangoScript script)
{
	return script == PANGO_SCRIPT_LATIN || script == PANGO_SCRIPT_GREEK ||
	       script == PANGO_SCRIPT_CYRILLIC || script == PANGO_SCRIPT_COMMON;
}

/* From `offset` to the end. */
static void emphasise(const char *text, size_t offset, PangoAttrList *attributes)
{
	PangoScriptIter *runs = pango_script_iter_new(text + offset, -1);

	do {
		const char *start;
		const char *end;
		PangoScript script;

		pango_script_iter_get_range(runs, &start, &end, &script);

		PangoAttribute *emphasis = has_italics(script)
						   ? pango_attr_style_new(PANGO_STYLE_ITALIC)
						   : pango_attr_weight_new(PANGO_WEIGHT_BOLD);

		emphasis->start_index = (guint)(start - text);
		emphasis->end_index = (guint)(end - text);
		pango_attr_list_insert(attributes, emphasis);
	} while (pango_script_iter_next(runs));
	pango_script_iter_free(runs);
}

char *emphasis_parse(const char *text, PangoAttrList *attributes)
{
	GString *plain = g_string_sized_new(strlen(text));

	for (const char *at = text; *at; at++) {
		const char *end = *at == '*' ? closing_star(text, at) : NULL;

		if (!end) {
			g_string_append_c(plain, *at);
			continue;
		}

		size_t start = plain->len;

		g_string_append_len(plain, at + 1, end - at - 1);
		emphasise(plain->str, start, attributes);
		at = end;
	}
	return g_strdelimit(g_string_free(plain, FALSE), "\t", ' ');
}

char *text_plain(const char *words)
{
	g_autoptr(PangoAttrList) unwanted = pango_attr_list_new();

	return emphasis_parse(words, unwanted);
}

bool emphasis_covers(PangoAttrList *attributes, int offset, PangoAttrType type)
{
	g_autoptr(PangoAttrIterator) each = pango_attr_list_get_iterator(attributes);
	int end;

	do
		pango_attr_iterator_range(each, NULL, &end);
	while (end <= offset && pango_attr_iterator_next(each));
	return pango_attr_iterator_get(each, type) != NULL;
}
