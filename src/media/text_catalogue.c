/* Which fonts there are.
 *
 * Listing the installed fonts means opening every one of them when fontconfig's cache is stale,
 * as it is for good on a read-only card. So the catalogue starts with a few files that it knows by
 * name, and lists the rest only when it meets a character that those lack. It reads none of the
 * machine's rules, so an exhibit looks the same on the curator's desk and in the gallery. */
#include "media/text_fonts.h"

#include "base/memory.h"
#include "media/font_file.h"

#include <pango/pangofc-fontmap.h>
#include <pango/pangoft2.h>

#define OWN_FAMILY "Vitrine Exhibit"

static const char *const known_files[] = {
	"/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
	"/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf",
};

/* Fonts in colour or of fixed sizes have no outlines to scale. */
static const char installed_fonts[] =
	"<fontconfig><dir>/usr/share/fonts</dir><dir>/usr/local/share/fonts</dir>"
	"<dir prefix='xdg'>fonts</dir>"
	"<cachedir>/var/cache/fontconfig</cachedir><cachedir prefix='xdg'>fontconfig</cachedir>"
	"<selectfont><rejectfont>"
	"<pattern><patelt name='outline'><bool>false</bool></patelt></pattern>"
	"<pattern><patelt name='color'><bool>true</bool></patelt></pattern>"
	"</rejectfont></selectfont></fontconfig>";

/* One of the exhibit's fonts, and its styles, where usable. */
struct own_family {
	char *language; /* NULL if it is for all */
	char *name;
	GPtrArray *paths, *fonts;
	FcCharSet *characters;
	int capital_height;
};

struct catalogue {
	struct own_family *own;
	int own_count;
	/* Of the first few files, and of all fonts. Text that was set in the first still needs it.
	 */
	PangoFontMap *maps[2];
	PangoContext *context; /* of the latest */
	FcCharSet *known;      /* what `known_files` hold; NULL once all fonts are listed */
	int capital_height;
};

static bool add_own_font(struct own_family *family, const char *path)
{
	struct font_file *font = font_file_open(path, &(struct error){0});

	if (font) {
		g_ptr_array_add(family->paths, g_strdup(path));
		g_ptr_array_add(family->fonts, font);
	}
	return font;
}

static void own_family_init(struct own_family *family, struct font_choice choice)
{
	*family = (struct own_family){
		.language = g_strdup(choice.language),
		.name = g_strconcat(OWN_FAMILY, choice.language ? " " : NULL, choice.language,
				    NULL),
		.paths = g_ptr_array_new_with_free_func(g_free),
		.fonts = g_ptr_array_new_with_free_func((GDestroyNotify)font_file_close),
		.characters = FcCharSetCreate()};

	g_auto(GStrv) styles = add_own_font(family, choice.file) ? font_styles(choice.file) : NULL;

	for (char **style = styles; style && *style; style++)
		add_own_font(family, *style);
}

static void own_family_finish(struct own_family *family)
{
	g_free(family->language);
	g_free(family->name);
	g_ptr_array_unref(family->paths);
	g_ptr_array_unref(family->fonts);
	FcCharSetDestroy(family->characters);
}

/* The one for just this language, or with NULL the one for all. There may be none. */
static const struct own_family *own_family_for(const struct catalogue *catalogue,
					       const char *language)
{
	for (int i = 0; i < catalogue->own_count; i++)
		if (g_strcmp0(catalogue->own[i].language, language) == 0)
			return &catalogue->own[i];
	return NULL;
}

static void add_known_family(FcConfig *config, const char *path)
{
	g_auto(GStrv) styles = font_styles(path);

	FcConfigAppFontAddFile(config, (const FcChar8 *)path);
	for (char **style = styles; *style; style++)
		FcConfigAppFontAddFile(config, (const FcChar8 *)*style);
}

static int font_count(FcConfig *config)
{
	FcFontSet *fonts = FcConfigGetFonts(config, FcSetApplication);

	return fonts ? fonts->nfont : 0;
}

/* Of the files that were added since there were `first` fonts. */
static void gather_characters(FcConfig *config, int first, FcCharSet *all)
{
	for (int i = first; i < font_count(config); i++) {
		FcPattern *font = FcConfigGetFonts(config, FcSetApplication)->fonts[i];
		FcCharSet *own;

		if (FcPatternGetCharSet(font, FC_CHARSET, 0, &own) == FcResultMatch)
			FcCharSetMerge(all, own, NULL);
	}
}

/* Under a name of its own, so that an installed font of the same name is not taken for it. */
static void add_own_family(FcConfig *config, struct own_family *family)
{
	int first = font_count(config);

	for (guint i = 0; i < family->paths->len; i++)
		FcConfigAppFontAddFile(config, family->paths->pdata[i]);
	for (int i = first; i < font_count(config); i++) {
		FcPattern *font = FcConfigGetFonts(config, FcSetApplication)->fonts[i];

		FcPatternDel(font, FC_FAMILY);
		FcPatternAddString(font, FC_FAMILY, (const FcChar8 *)family->name);
	}
	gather_characters(config, first, family->characters);
}

static FcConfig *config_with_own_fonts(struct catalogue *catalogue)
{
	FcConfig *config = FcConfigCreate();

	for (int i = 0; i < catalogue->own_count; i++)
		add_own_family(config, &catalogue->own[i]);
	return config;
}

static void ask_for_plain_outlines(FcPattern *pattern, gpointer data G_GNUC_UNUSED)
{
	FcPatternDel(pattern, FC_HINTING);
	FcPatternAddBool(pattern, FC_HINTING, FcFalse);
}

/* Takes over `config`. */
static PangoFontMap *catalogue_open(struct catalogue *catalogue, FcConfig *config)
{
	/* Pango loads the machine's own configuration unless there already is a current one. */
	FcConfigSetCurrent(config);

	PangoFontMap *map = pango_ft2_font_map_new();

	pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
	pango_fc_font_map_set_default_substitute(PANGO_FC_FONT_MAP(map), ask_for_plain_outlines,
						 NULL, NULL);
	g_clear_object(&catalogue->context);
	catalogue->context = pango_font_map_create_context(map);
	pango_context_set_round_glyph_positions(catalogue->context, FALSE);
	FcConfigDestroy(config);
	return map;
}

static void list_installed_fonts(struct catalogue *catalogue)
{
	FcConfig *config = config_with_own_fonts(catalogue);

	FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)installed_fonts, FcFalse);
	FcConfigBuildFonts(config);
	catalogue->maps[1] = catalogue_open(catalogue, config);
	g_clear_pointer(&catalogue->known, FcCharSetDestroy);
}

static int measure_capital(struct catalogue *catalogue, const char *language)
{
	g_autoptr(PangoAttrList) unwanted = pango_attr_list_new();
	g_autoptr(PangoLayout) layout = catalogue_layout(catalogue, "H", language, false, unwanted);
	PangoRectangle ink;

	pango_layout_set_text(layout, "H", -1);
	pango_layout_get_extents(layout, &ink, NULL);
	return int_clamp(ink.height, EM / 3, EM);
}

struct catalogue *catalogue_create(const struct font_choice *choices, int count)
{
	struct catalogue *catalogue = memory_create(1, sizeof *catalogue);

	catalogue->own = g_new(struct own_family, count);
	catalogue->own_count = count;
	for (int i = 0; i < count; i++)
		own_family_init(&catalogue->own[i], choices[i]);

	FcConfig *config = config_with_own_fonts(catalogue);
	int first_known = font_count(config);

	for (int i = 0; i < COUNT_OF(known_files); i++)
		add_known_family(config, known_files[i]);
	catalogue->known = FcCharSetCreate();
	gather_characters(config, first_known, catalogue->known);
	catalogue->maps[0] = catalogue_open(catalogue, config);
	/* Most text is English, which then reuses this search of the fonts. */
	catalogue->capital_height =
		measure_capital(catalogue, own_family_for(catalogue, "en") ? "und" : "en");
	for (int i = 0; i < count; i++)
		if (choices[i].language)
			catalogue->own[i].capital_height =
				measure_capital(catalogue, choices[i].language);
	return catalogue;
}

/* Pango sorts fonts on threads that cannot be joined, each of which holds a reference to the map
 * until it is done. Nor does a map let go of its configuration by itself. */
static void close_map(PangoFontMap *map)
{
	enum { PAUSE_MICROSECONDS = 100, MOST_PAUSES = 20000 };

	for (int i = 0; i < MOST_PAUSES && g_atomic_int_get(&G_OBJECT(map)->ref_count) > 1; i++)
		g_usleep(PAUSE_MICROSECONDS);
	pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), NULL);
	g_object_unref(map);
}

void catalogue_destroy(struct catalogue *catalogue)
{
	FcConfig *none = FcConfigCreate();

	FcConfigSetCurrent(none);
	FcConfigDestroy(none);
	g_object_unref(catalogue->context);
	for (int i = 0; i < COUNT_OF(catalogue->maps); i++)
		g_clear_pointer(&catalogue->maps[i], close_map);
	g_clear_pointer(&catalogue->known, FcCharSetDestroy);
	for (int i = 0; i < catalogue->own_count; i++)
		own_family_finish(&catalogue->own[i]);
	g_free(catalogue->own);
	free(catalogue);
}

/* Such a text is set wholly without that font, so that none of it goes missing. */
static bool leaves_blanks(const struct own_family *family, const char *text)
{
	for (guint i = 0; i < family->fonts->len; i++)
		for (const char *at = text; *at; at = g_utf8_next_char(at))
			if (font_file_leaves_blank(family->fonts->pdata[i], g_utf8_get_char(at)))
				return true;
	return false;
}

/* The exhibit's fonts for one text, best first. Either may be NULL. */
struct own_families {
	const struct own_family *each[2];
};

static bool needs_installed_fonts(const struct catalogue *catalogue, struct own_families own,
				  const char *text, const char *language)
{
	for (const char *at = text; *at; at = g_utf8_next_char(at)) {
		gunichar letter = g_utf8_get_char(at);
		bool is_nastaliq = g_unichar_get_script(letter) == G_UNICODE_SCRIPT_ARABIC &&
				   language_uses_nastaliq(language);
		bool is_known = !is_nastaliq && FcCharSetHasChar(catalogue->known, letter);

		for (int i = 0; i < COUNT_OF(own.each); i++)
			is_known |=
				own.each[i] && FcCharSetHasChar(own.each[i]->characters, letter);
		if (!is_known && g_unichar_isgraph(letter))
			return true;
	}
	return false;
}

/* The names of the exhibit's fonts for this text, each with a comma after it. */
static GString *choose_fonts(struct catalogue *catalogue, const char *text, const char *language)
{
	struct own_families own = {
		{own_family_for(catalogue, language), own_family_for(catalogue, NULL)}};
	GString *families = g_string_new(NULL);
	bool stands_in = false;

	for (int i = 0; i < COUNT_OF(own.each); i++) {
		if (own.each[i] && leaves_blanks(own.each[i], text))
			stands_in = true;
		else if (own.each[i])
			g_string_append_printf(families, "%s,", own.each[i]->name);
	}
	if (catalogue->known &&
	    (stands_in || needs_installed_fonts(catalogue, own, text, language)))
		list_installed_fonts(catalogue);
	return families;
}

static void widen_punctuation(const char *text, const char *language, const char *own_families,
			      PangoAttrList *attributes)
{
	for (const char *at = text; *at; at = g_utf8_next_char(at)) {
		if (!typeface_widens(text, at, language))
			continue;

		g_autofree char *families =
			g_strconcat(own_families, typeface_for_han(language), ",Noto Sans", NULL);
		PangoAttribute *wide = pango_attr_family_new(families);

		wide->start_index = (guint)(at - text);
		wide->end_index = (guint)(g_utf8_next_char(at) - text);
		pango_attr_list_change(attributes, wide);
	}
}

PangoLayout *catalogue_layout(struct catalogue *catalogue, const char *text, const char *language,
			      bool bold, PangoAttrList *attributes)
{
	g_autoptr(GString) families = choose_fonts(catalogue, text, language);
	g_autoptr(PangoFontDescription) font = pango_font_description_new();
	PangoLayout *layout = pango_layout_new(catalogue->context);

	widen_punctuation(text, language, families->str, attributes);
	typefaces_append(families, text, language);
	pango_context_set_language(catalogue->context, pango_language_from_string(language));
	pango_font_description_set_family(font, families->str);
	pango_font_description_set_absolute_size(font, EM);
	pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
	pango_layout_set_font_description(layout, font);
	return layout;
}

int catalogue_capital_height(const struct catalogue *catalogue, const char *language)
{
	const struct own_family *own = own_family_for(catalogue, language);

	return own && own->language ? own->capital_height : catalogue->capital_height;
}
