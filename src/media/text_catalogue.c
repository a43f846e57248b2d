#include "media/text_fonts.h"

#include "base/memory.h"

#include <pango/pangofc-fontmap.h>
#include <pango/pangoft2.h>

struct catalogue {
	PangoFontMap *map;
	PangoContext *context;
	char *families;
	int capital_height;
};

static void ask_for_outlines(FcPattern *pattern, gpointer data G_GNUC_UNUSED)
{
	FcPatternDel(pattern, FC_HINTING);
	FcPatternAddBool(pattern, FC_HINTING, FcFalse);
}

struct catalogue *catalogue_create(const char *font_file)
{
	struct catalogue *catalogue = memory_create(1, sizeof *catalogue);

	(void)font_file;
	catalogue->map = pango_ft2_font_map_new();
	pango_fc_font_map_set_default_substitute(PANGO_FC_FONT_MAP(catalogue->map),
						 ask_for_outlines, NULL, NULL);
	catalogue->context = pango_font_map_create_context(catalogue->map);
	pango_context_set_round_glyph_positions(catalogue->context, FALSE);
	catalogue->families = g_strdup("Noto Sans,Noto Sans Arabic");
	catalogue->capital_height = EM * 714 / 1000;
	return catalogue;
}

void catalogue_destroy(struct catalogue *catalogue)
{
	g_object_unref(catalogue->context);
	g_object_unref(catalogue->map);
	g_free(catalogue->families);
	free(catalogue);
}

PangoLayout *catalogue_layout(struct catalogue *catalogue, const char *text, const char *language,
			      bool bold)
{
	PangoLayout *layout = pango_layout_new(catalogue->context);
	PangoFontDescription *font = pango_font_description_new();

	(void)text;
	pango_context_set_language(catalogue->context, pango_language_from_string(language));
	pango_font_description_set_family(font, catalogue->families);
	pango_font_description_set_absolute_size(font, EM);
	pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
	pango_layout_set_font_description(layout, font);
	pango_font_description_free(font);
	return layout;
}

int catalogue_capital_height(struct catalogue *catalogue)
{
	return catalogue->capital_height;
}
