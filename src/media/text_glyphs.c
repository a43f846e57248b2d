#include "media/text_fonts.h"

#include "base/memory.h"
#include "media/stencil.h"

#include <math.h>
#include <pango/pangofc-font.h>

#include FT_OUTLINE_H

enum {
	MAX_BYTES = 768 * 1024,
	/* Below this em, in pixels, whole-pixel steps would make the spacing visibly uneven. */
	FINE_BELOW = 28,
	FINE_PHASES = 3,
};

struct glyph_mask {
	struct glyph glyph;
	int scale; /* 16.16, from the shaping size */
	int shift; /* rightwards, in 64ths of a pixel */
	struct rect box;
	uint8_t coverage[];
};

struct glyphs {
	GMutex *pango_lock;
	GMutex lock; /* for the rest, and held for as long as a stamp is in use */
	GHashTable *stamps;
	size_t bytes;
};

static guint stamp_hash(gconstpointer key)
{
	const struct glyph_mask *stamp = key;

	return g_direct_hash(stamp->glyph.font) + stamp->glyph.index * 8191 +
	       (guint)stamp->scale * 131 + (guint)stamp->shift;
}

static gboolean stamp_equal(gconstpointer first, gconstpointer second)
{
	const struct glyph_mask *a = first;
	const struct glyph_mask *b = second;

	return a->glyph.font == b->glyph.font && a->glyph.index == b->glyph.index &&
	       a->glyph.thickened == b->glyph.thickened && a->glyph.slanted == b->glyph.slanted &&
	       a->scale == b->scale && a->shift == b->shift;
}

static void stamp_destroy(gpointer data)
{
	struct glyph_mask *stamp = data;

	g_object_unref(stamp->glyph.font);
	free(stamp);
}

struct glyphs *glyphs_create(GMutex *pango_lock)
{
	struct glyphs *glyphs = memory_create(1, sizeof *glyphs);

	glyphs->pango_lock = pango_lock;
	g_mutex_init(&glyphs->lock);
	glyphs->stamps = g_hash_table_new_full(stamp_hash, stamp_equal, stamp_destroy, NULL);
	return glyphs;
}

void glyphs_destroy(struct glyphs *glyphs)
{
	g_hash_table_destroy(glyphs->stamps);
	g_mutex_clear(&glyphs->lock);
	free(glyphs);
}

/* Pango offers no other way to its face. */
static FT_GlyphSlot load_outline(PangoFont *font, PangoGlyph glyph)
{
	G_GNUC_BEGIN_IGNORE_DEPRECATIONS
	FT_Face face = pango_fc_font_lock_face(PANGO_FC_FONT(font));

	pango_fc_font_unlock_face(PANGO_FC_FONT(font));
	G_GNUC_END_IGNORE_DEPRECATIONS
	if (!face ||
	    FT_Load_Glyph(face, glyph & PANGO_GLYPH_UNKNOWN_FLAG ? 0 : glyph,
			  FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) ||
	    face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
		return NULL;
	return face->glyph;
}

/* Scales the outline and moves its box to the origin. Returns that box, from the pen. */
static struct rect place_outline(FT_Outline *outline, const struct glyph_mask *key)
{
	FT_BBox bounds;

	if (key->glyph.thickened)
		FT_Outline_EmboldenXY(outline, THICKENING * 64 / PANGO_SCALE, 0);
	FT_Outline_Transform(outline, &(FT_Matrix){.xx = key->scale,
						   .xy = key->glyph.slanted ? key->scale / 6 : 0,
						   .yy = key->scale});
	FT_Outline_Translate(outline, key->shift, 0);
	FT_Outline_Get_CBox(outline, &bounds);

	struct rect box = {(int)(bounds.xMin >> 6), (int)-((bounds.yMax + 63) >> 6),
			   (int)((bounds.xMax + 63) >> 6), (int)-(bounds.yMin >> 6)};

	FT_Outline_Translate(outline, -64 * box.x0, 64 * box.y1);
	return box;
}

static struct glyph_mask *stamp_create(const struct glyph_mask *key)
{
	FT_GlyphSlot slot = load_outline(key->glyph.font, key->glyph.index);
	struct rect box = slot ? place_outline(&slot->outline, key) : (struct rect){0};
	struct glyph_mask *stamp = memory_create(1, sizeof *stamp + (size_t)rect_area(box));

	*stamp = *key;
	stamp->box = box;
	g_object_ref(stamp->glyph.font);
	if (slot && !rect_is_empty(box))
		FT_Outline_Get_Bitmap(slot->library, &slot->outline,
				      &(FT_Bitmap){.rows = (unsigned)rect_height(box),
						   .width = (unsigned)rect_width(box),
						   .pitch = rect_width(box),
						   .buffer = stamp->coverage,
						   .num_grays = 256,
						   .pixel_mode = FT_PIXEL_MODE_GRAY});
	return stamp;
}

/* Leaves `lock` held. */
static const struct glyph_mask *glyphs_find(struct glyphs *glyphs, const struct glyph_mask *key)
{
	g_mutex_lock(&glyphs->lock);

	struct glyph_mask *stamp = g_hash_table_lookup(glyphs->stamps, key);

	if (stamp)
		return stamp;
	g_mutex_unlock(&glyphs->lock);
	g_mutex_lock(glyphs->pango_lock);
	stamp = stamp_create(key);
	g_mutex_lock(&glyphs->lock);
	if (glyphs->bytes > MAX_BYTES) {
		g_hash_table_remove_all(glyphs->stamps);
		glyphs->bytes = 0;
	}
	glyphs->bytes += sizeof *stamp + (size_t)rect_area(stamp->box);
	g_hash_table_add(glyphs->stamps, stamp);
	g_mutex_unlock(glyphs->pango_lock);
	return stamp;
}

void glyphs_draw(struct glyphs *glyphs, struct glyph glyph, double scale, struct bitmap *bitmap,
		 double x, int baseline, uint32_t colour)
{
	int phases = scale * EM < FINE_BELOW ? FINE_PHASES : 1;
	int steps = (int)lround(x * phases);
	int phase = int_wrap(steps, phases);
	struct glyph_mask key = {.glyph = glyph,
				 .scale = (int)lround(scale * PANGO_SCALE * 65536),
				 .shift = 64 * phase / phases};
	const struct glyph_mask *stamp = glyphs_find(glyphs, &key);
	struct point pen = {(steps - phase) / phases, baseline};

	stencil_paint(bitmap, stamp->coverage, rect_shift(stamp->box, pen), colour);
	g_mutex_unlock(&glyphs->lock);
}
