/* The inside of text, for its own files.
 *
 * Text is shaped at one size, unhinted, and scaled as it is drawn. Every size that Pango sees costs
 * a search of the fonts and an open face, for good; this way their number never grows. */
#pragma once

#include "media/text.h"

#include <pango/pango.h>

/* The em at which text is shaped, in pixels and in Pango's units. */
enum { SHAPING_PIXELS = 128, EM = SHAPING_PIXELS * PANGO_SCALE };

struct fonts {
	GMutex pango_lock; /* for the catalogue, and any use of Pango's fonts; taken first */
	struct catalogue *catalogue;
	GMutex typeset_lock;
	GQueue short_typesets, long_typesets; /* the most recently used first */
	struct glyphs *glyphs;
};

/* The fonts that can be chosen from. */
struct catalogue *catalogue_create(const struct font_choice *choices, int count);
void catalogue_destroy(struct catalogue *catalogue);

/* A new, empty layout in the right fonts for `text`. Any exceptions go into `attributes`. */
PangoLayout *catalogue_layout(struct catalogue *catalogue, const char *text, const char *language,
			      bool bold, PangoAttrList *attributes);

/* In Pango's units. */
int catalogue_capital_height(const struct catalogue *catalogue, const char *language);

/* Appends the installed families for `text`, best first, with commas between. */
void typefaces_append(GString *families, const char *text, const char *language);
const char *typeface_for_han(const char *language);
bool language_uses_nastaliq(const char *language);

/* Whether the character `at` is punctuation that Latin fonts have too, but that is full width here.
 */
bool typeface_widens(const char *text, const char *at, const char *language);

/* A store of drawn glyphs, of bounded size. */
struct glyphs *glyphs_create(GMutex *pango_lock);
void glyphs_destroy(struct glyphs *glyphs);

/* A glyph, and what is done to it where its font has no bold or no italic of its own. */
struct glyph {
	PangoFont *font;
	PangoGlyph index;
	bool thickened, slanted;
};

/* How much further than its font says such a glyph may reach sideways. */
enum { THICKENING = EM / 24, SLANT_REACH = EM / 6 };

/* `scale` is in pixels for each of Pango's units, and `x` and `baseline` are in pixels. */
void glyphs_draw(struct glyphs *glyphs, struct glyph glyph, double scale, struct bitmap *bitmap,
		 double x, int baseline, uint32_t colour);

/* Returns a new string without the stars that mean italics, and adds those to `attributes`. */
char *emphasis_parse(const char *text, PangoAttrList *attributes);
/* `type` is PANGO_ATTR_STYLE or PANGO_ATTR_WEIGHT. */
bool emphasis_covers(PangoAttrList *attributes, int offset, PangoAttrType type);

/* Returns a new string that breaks as this language does, and moves `attributes` to match. */
char *breaks_mark(const char *text, const char *language, PangoAttrList *attributes);
