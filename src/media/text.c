#include "media/text_fonts.h"

#include "base/memory.h"
#include "media/language.h"

#include <math.h>
#include <pango/pangofc-font.h>
#include <string.h>

enum {
	/* Long texts are counted apart, so that a changing score cannot push a story out. */
	REMEMBERED_SHORT = 160,
	REMEMBERED_LONG = 32,
	LONG_BYTES = 256,
	MAX_WRAP = 4000 * EM,
	/* Lines are this far apart, with capitals in the middle, unless their ink needs more. */
	LEADING = EM * 132 / 100,
	/* Arabic and Burmese hang low and stand tall, so their lines need more air between them. */
	AIR = EM / 8,
	TALL_LINE = EM * 140 / 100,
	MAX_REWRAPS = 3,
	LONGEST_PARAGRAPH = 3000, /* in characters */
};

/* Lengths in here are in Pango's units, at the shaping size. */
struct placed_glyph {
	struct glyph glyph; /* its font is held by the typeset's `faces` */
	int x, y;           /* from the left of the line's ink, and from its baseline */
};

struct text_line {
	int width;
	guint first_glyph, end_glyph;
};

/* Wrapped text of no particular size. It never changes, and is shared by counting references. */
struct typeset {
	char *words;
	PangoLanguage *language;
	bool bold;
	int room; /* it would wrap in the same way in any width from `width` to this */

	int width, above, below;
	double length;
	bool right_to_left, broke_word;
	gunichar missing;
	GArray *lines, *placed;
	GPtrArray *faces;
	struct fonts *fonts;
};

static void typeset_clear(gpointer data)
{
	struct typeset *typeset = data;

	g_free(typeset->words);
	g_array_unref(typeset->lines);
	g_array_unref(typeset->placed);
	g_mutex_lock(&typeset->fonts->pango_lock);
	g_ptr_array_unref(typeset->faces);
	g_mutex_unlock(&typeset->fonts->pango_lock);
}

static void typeset_release(gpointer typeset)
{
	g_atomic_rc_box_release_full(typeset, typeset_clear);
}

struct fonts *fonts_create(const char *font_file)
{
	return fonts_create_with(&(struct font_choice){.file = font_file}, font_file != NULL);
}

struct fonts *fonts_create_with(const struct font_choice *choices, int count)
{
	struct fonts *fonts = memory_create(1, sizeof *fonts);

	g_mutex_init(&fonts->pango_lock);
	g_mutex_init(&fonts->typeset_lock);
	fonts->catalogue = catalogue_create(choices, count);
	fonts->glyphs = glyphs_create(&fonts->pango_lock);
	return fonts;
}

void fonts_destroy(struct fonts *fonts)
{
	if (!fonts)
		return;
	g_queue_clear_full(&fonts->short_typesets, typeset_release);
	g_queue_clear_full(&fonts->long_typesets, typeset_release);
	glyphs_destroy(fonts->glyphs);
	catalogue_destroy(fonts->catalogue);
	g_mutex_clear(&fonts->typeset_lock);
	g_mutex_clear(&fonts->pango_lock);
	free(fonts);
}

static bool script_is_right_to_left(GUnicodeScript script)
{
	return hb_script_get_horizontal_direction(hb_script_from_iso15924_tag(
		       g_unicode_script_to_iso15924(script))) == HB_DIRECTION_RTL;
}

bool language_is_right_to_left(const char *language)
{
	/* Pango knows no script subtags, nor these languages. */
	if (strstr(language, "-latn"))
		return false;
	if (strstr(language, "-arab") || language_is_among(language, "ckb iw pnb skr"))
		return true;

	const PangoScript *scripts =
		pango_language_get_scripts(pango_language_from_string(language), NULL);

	return scripts && script_is_right_to_left((GUnicodeScript)scripts[0]);
}

/* The first letter would mislead: an Arabic sentence may well start with a Latin name, and an
 * untranslated one is English throughout. */
static bool reads_right_to_left(const char *text, const char *language)
{
	int letters[2] = {0};

	for (; *text; text = g_utf8_next_char(text)) {
		gunichar letter = g_utf8_get_char(text);

		if (g_unichar_isalpha(letter))
			letters[letter > 0x7f &&
				script_is_right_to_left(g_unichar_get_script(letter))]++;
	}
	if (language_is_right_to_left(language))
		return letters[true] > 0 || letters[false] == 0;
	return letters[true] > letters[false];
}

static int font_property(PangoFont *font, const char *name)
{
	int value = 0;

	FcPatternGetInteger(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), name, 0, &value);
	return value;
}

static struct glyph style_of(const struct typeset *typeset, const PangoItem *item,
			     PangoAttrList *emphasis)
{
	PangoFont *font = item->analysis.font;
	bool is_bold = typeset->bold || emphasis_covers(emphasis, item->offset, PANGO_ATTR_WEIGHT);

	return (struct glyph){
		.font = font,
		.thickened = is_bold && font_property(font, FC_WEIGHT) < FC_WEIGHT_DEMIBOLD,
		.slanted = emphasis_covers(emphasis, item->offset, PANGO_ATTR_STYLE) &&
			   font_property(font, FC_SLANT) == FC_SLANT_ROMAN};
}

/* Returns how far its ink may reach beyond what its font says. */
static int add_run(struct typeset *typeset, const PangoGlyphItem *run, PangoLayout *layout,
		   int *pen)
{
	const char *text = pango_layout_get_text(layout) + run->item->offset;
	PangoFont *font = run->item->analysis.font;

	if (!font) {
		typeset->missing = g_utf8_get_char(text);
		return 0;
	}

	struct glyph glyph = style_of(typeset, run->item, pango_layout_get_attributes(layout));

	if (!g_ptr_array_find(typeset->faces, font, NULL))
		g_ptr_array_add(typeset->faces, g_object_ref(font));
	for (int i = 0; i < run->glyphs->num_glyphs; i++) {
		const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
		struct placed_glyph placed = {.glyph = glyph,
					      .x = *pen + info->geometry.x_offset,
					      .y = info->geometry.y_offset};

		placed.glyph.index = info->glyph;
		*pen += info->geometry.width;
		if (info->glyph == PANGO_GLYPH_EMPTY)
			continue;
		if (!typeset->missing && info->glyph & PANGO_GLYPH_UNKNOWN_FLAG)
			typeset->missing = g_utf8_get_char(text + run->glyphs->log_clusters[i]);
		g_array_append_val(typeset->placed, placed);
	}
	return glyph.thickened * THICKENING + glyph.slanted * SLANT_REACH;
}

static void add_line(struct typeset *typeset, PangoLayoutLine *source)
{
	PangoRectangle ink;
	PangoRectangle logical;

	pango_layout_line_get_extents(source, &ink, &logical);

	int pen = -int_min(ink.x, 0);
	struct text_line line = {.width = pen + int_max(logical.width, ink.x + ink.width),
				 .first_glyph = typeset->placed->len};

	int reach = 0;

	for (GSList *run = source->runs; run; run = run->next)
		reach = int_max(reach, add_run(typeset, run->data, source->layout, &pen));
	line.width += reach;
	line.end_glyph = typeset->placed->len;
	g_array_append_val(typeset->lines, line);
	typeset->length += line.width;
	typeset->width = int_max(typeset->width, line.width);
	typeset->above = int_max(typeset->above, -ink.y);
	typeset->below = int_max(typeset->below, ink.y + ink.height);
}

static void take_lines(struct typeset *typeset, PangoLayout *layout, int capital_height)
{
	const char *text = pango_layout_get_text(layout);
	const PangoLogAttr *letter = pango_layout_get_log_attrs_readonly(layout, NULL);
	const char *start = text;

	g_array_set_size(typeset->lines, 0);
	g_array_set_size(typeset->placed, 0);
	typeset->width = 0;
	typeset->length = 0;
	typeset->broke_word = false;
	typeset->above = (LEADING + capital_height) / 2;
	typeset->below = LEADING - typeset->above;
	for (GSList *each = pango_layout_get_lines_readonly(layout); each; each = each->next) {
		PangoLayoutLine *line = each->data;

		letter += g_utf8_pointer_to_offset(start, text + line->start_index);
		start = text + line->start_index;
		typeset->broke_word |= !line->is_paragraph_start && !letter->is_line_break;
		add_line(typeset, line);
	}
	if ((typeset->right_to_left || typeset->above + typeset->below > TALL_LINE) &&
	    typeset->lines->len > 1)
		typeset->below += AIR;
}

/* Pango's time grows as the square of a paragraph's length, and in the end its sums overflow. So
 * one that runs to many pages is cut, at a space if there is one near. */
static char *cut_paragraphs(const char *words)
{
	g_autofree char *valid = g_utf8_make_valid(words, -1);
	GString *text = g_string_sized_new(strlen(valid));
	int length = 0;

	for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
		if (*at == '\n' || (*at == ' ' && length > LONGEST_PARAGRAPH * 9 / 10)) {
			g_string_append_c(text, '\n');
			length = 0;
			continue;
		}
		if (++length > LONGEST_PARAGRAPH) {
			g_string_append_c(text, '\n');
			length = 1;
		}
		g_string_append_len(text, at, g_utf8_next_char(at) - at);
	}
	return g_string_free(text, FALSE);
}

/* Unicode lets a line end inside a few clusters, such as a space with an accent on it. Pango offers
 * such a break, and aborts when it has no other. */
static void keep_clusters_whole(const char *text, PangoAttrList *attributes)
{
	if (g_str_is_ascii(text))
		return;

	int count = (int)g_utf8_strlen(text, -1);
	PangoLogAttr *letters = g_new0(PangoLogAttr, count + 1);
	const char *at = g_utf8_next_char(text);

	pango_default_break(text, -1, NULL, letters, count + 1);
	for (int i = 1; i < count; i++, at = g_utf8_next_char(at)) {
		if (!letters[i].is_line_break || letters[i].is_char_break)
			continue;

		PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);

		whole->start_index = (guint)(g_utf8_prev_char(at) - text);
		whole->end_index = (guint)(g_utf8_next_char(at) - text);
		pango_attr_list_insert(attributes, whole);
	}
	g_free(letters);
}

static PangoLayout *lay_out(struct fonts *fonts, struct typeset *typeset)
{
	const char *language = pango_language_to_string(typeset->language);
	g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
	g_autofree char *words = cut_paragraphs(typeset->words);
	g_autofree char *plain = emphasis_parse(words, attributes);
	g_autofree char *text = breaks_mark(plain, language, attributes);
	PangoLayout *layout =
		catalogue_layout(fonts->catalogue, text, language, typeset->bold, attributes);

	typeset->right_to_left = reads_right_to_left(text, language);
	pango_context_set_base_dir(pango_layout_get_context(layout), typeset->right_to_left
									     ? PANGO_DIRECTION_RTL
									     : PANGO_DIRECTION_LTR);
	pango_layout_set_auto_dir(layout, FALSE);
	pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
	pango_layout_set_text(layout, text, -1);
	keep_clusters_whole(text, attributes);
	pango_layout_set_attributes(layout, attributes);
	return layout;
}

static struct typeset *typeset_create(struct fonts *fonts, const struct typeset *wanted)
{
	struct typeset *typeset = g_atomic_rc_box_new(struct typeset);

	*typeset = *wanted;
	typeset->words = g_strdup(wanted->words);
	typeset->lines = g_array_new(FALSE, FALSE, sizeof(struct text_line));
	typeset->placed = g_array_new(FALSE, FALSE, sizeof(struct placed_glyph));
	typeset->faces = g_ptr_array_new_with_free_func(g_object_unref);
	typeset->fonts = fonts;

	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&fonts->pango_lock);
	g_autoptr(PangoLayout) layout = lay_out(fonts, typeset);
	int wrap = wanted->room;
	int capital_height = catalogue_capital_height(fonts->catalogue,
						      pango_language_to_string(typeset->language));

	/* Pango wraps by advances, and an italic f reaches beyond its own. */
	for (int tries = 0; tries == 0 || (tries <= MAX_REWRAPS && typeset->width > wanted->room);
	     tries++) {
		pango_layout_set_width(layout, int_max(wrap, 1));
		take_lines(typeset, layout, capital_height);
		wrap -= typeset->width - wanted->room + tries * EM / 4 + EM / 8;
	}
	if (!pango_layout_is_wrapped(layout))
		typeset->room = MAX_WRAP;
	return typeset;
}

static gint typeset_differs(gconstpointer first, gconstpointer second)
{
	const struct typeset *held = first;
	const struct typeset *wanted = second;

	return held->language != wanted->language || held->bold != wanted->bold ||
	       wanted->room > held->room || wanted->room < int_min(held->width, held->room) ||
	       strcmp(held->words, wanted->words) != 0;
}

/* These two give the caller a reference. NULL if none suits. */
static struct typeset *typeset_recall(struct fonts *fonts, GQueue *recent,
				      const struct typeset *wanted)
{
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&fonts->typeset_lock);
	GList *link = g_queue_find_custom(recent, wanted, typeset_differs);

	if (!link)
		return NULL;
	g_queue_unlink(recent, link);
	g_queue_push_head_link(recent, link);
	return g_atomic_rc_box_acquire(link->data);
}

static struct typeset *typeset_find(struct fonts *fonts, const struct typeset *wanted)
{
	bool is_long = strlen(wanted->words) > LONG_BYTES;
	GQueue *recent = is_long ? &fonts->long_typesets : &fonts->short_typesets;
	struct typeset *typeset = typeset_recall(fonts, recent, wanted);
	struct typeset *oldest = NULL;

	if (typeset)
		return typeset;
	typeset = typeset_create(fonts, wanted);
	g_mutex_lock(&fonts->typeset_lock);
	g_queue_push_head(recent, g_atomic_rc_box_acquire(typeset));
	if (recent->length > (is_long ? REMEMBERED_LONG : REMEMBERED_SHORT))
		oldest = g_queue_pop_tail(recent);
	g_mutex_unlock(&fonts->typeset_lock);
	g_clear_pointer(&oldest, typeset_release);
	return typeset;
}

struct passage passage_create(struct fonts *fonts, const char *words, const struct font_spec *style,
			      int width)
{
	if (!words || !*words)
		return (struct passage){0};

	double scale = style->capital / catalogue_capital_height(fonts->catalogue, style->language);
	struct typeset wanted = {.words = (char *)words,
				 .language = pango_language_from_string(style->language),
				 .bold = style->bold,
				 .room = (int)fmin(int_max(width, 1) / scale, MAX_WRAP)};
	struct typeset *typeset = typeset_find(fonts, &wanted);

	return (struct passage){
		.width = (int)ceil(typeset->width * scale),
		.length = typeset->length * scale,
		.line_height = (int)(ceil(typeset->above * scale) + ceil(typeset->below * scale)),
		.line_count = (int)typeset->lines->len,
		.broke_word = typeset->broke_word,
		.missing = typeset->missing,
		.scale = scale,
		.typeset = typeset};
}

void passage_finish(struct passage *passage)
{
	if (passage->typeset)
		typeset_release(passage->typeset);
	*passage = (struct passage){0};
}

void passage_draw(const struct passage *passage, int first, struct bitmap *bitmap, struct rect area,
		  enum align align, uint32_t colour)
{
	const struct typeset *typeset = passage->typeset;
	double scale = passage->scale;

	for (int i = first; i < passage->line_count && rect_height(area) >= passage->line_height;
	     i++, area.y0 += passage->line_height) {
		struct text_line line = g_array_index(typeset->lines, struct text_line, i);
		int halves = typeset->right_to_left ? ALIGN_END - align : align;
		int left =
			area.x0 + (rect_width(area) - (int)ceil(line.width * scale)) * halves / 2;
		int baseline = area.y0 + (int)ceil(typeset->above * scale);

		for (guint g = line.first_glyph; g < line.end_glyph; g++) {
			struct placed_glyph at =
				g_array_index(typeset->placed, struct placed_glyph, g);

			glyphs_draw(typeset->fonts->glyphs, at.glyph, scale, bitmap,
				    left + at.x * scale, baseline + (int)lround(at.y * scale),
				    colour);
		}
	}
}
