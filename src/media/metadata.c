#include "media/metadata.h"

#include "base/library.h"

#include <exempi/xmp.h>
#include <string.h>

/* clang-format off */
#define EXEMPI_CALLS(X) \
	X(xmp_init) X(xmp_files_open_new) X(xmp_files_get_new_xmp) X(xmp_files_free) X(xmp_free) \
	X(xmp_get_property) X(xmp_string_new) X(xmp_string_cstr) X(xmp_string_free)
/* clang-format on */
LIBRARY(exempi, "libexempi.so.8", "libexempi8", EXEMPI_CALLS);

/* Exempi presents IPTC's and EXIF's fields as these namespaces' too. */
#define DUBLIN_CORE "http://purl.org/dc/elements/1.1/"
#define PHOTOSHOP "http://ns.adobe.com/photoshop/1.0/"
#define TIFF "http://ns.adobe.com/tiff/1.0/"

enum { MAX_ITEMS = 64 };

/* Each must match the whole of a value. */
static const char unasked[] =
	"^(\\W*|"
	/* Cameras and phones. */
	"(\\w+ ){0,2}digital (still )?camera( ?\\w*)?|sony dsc|samsung( csc| camera pictures)?|"
	"<.*(samsung|digimax|kenox).*>|exif_jpeg\\w*|dcim[\\\\/].*|my beautiful picture|"
	"camera owner,.*|cof|dav|sdr|hdr|nor|mde|btr|bty|ptr|rhdr|rbt|rpt|smart|oplus_\\d+|"
	/* A camera's name for a file. */
	"_?(img|dsc[nf]?|dji|gopr|pxl|pict|scan|mg|p)[ _-]?\\d{3}[\\d_-]*|[^ ]+\\.(jpe?g|png|tiff?|psd|heic|dng)|"
	/* Programs. */
	"(created with|processed with|file written by|converted (with|by)) (the )?"
	"(gimp|vsco|adobe|sketch|inkscape|krita|imagemagick|graphicconverter).*|"
	"lead technologies.*|intel\\(r\\) jpeg.*|imagej=.*|\\{\".*\\}|<\\?xml.*|picasa|screenshot|"
	"default|unknown|untitled-\\d+|print|web|basic (rgb|cmyk)|copyright,? ?\\d*)$";

/* NULL if there is none, or it is blank. */
static char *property(XmpPtr xmp, const char *space, const char *path)
{
	XmpStringPtr value = exempi.xmp_string_new();
	g_autofree char *text =
		exempi.xmp_get_property(xmp, space, path, value, NULL)
			? g_strstrip(g_utf8_make_valid(exempi.xmp_string_cstr(value), -1))
			: NULL;

	exempi.xmp_string_free(value);
	return text && *text ? g_steal_pointer(&text) : NULL;
}

static char *own_words(XmpPtr xmp, const char *space, const char *path)
{
	g_autofree char *words = property(xmp, space, path);
	g_autofree char *camera = property(xmp, TIFF, "Model");

	if (!words || g_strcmp0(words, camera) == 0 ||
	    g_regex_match_simple(unasked, words, G_REGEX_CASELESS | G_REGEX_DOTALL, 0))
		return NULL;
	return g_steal_pointer(&words);
}

/* Takes the strings. */
static bool add_item(GArray *items, enum metadata_field field, char *language, char *words)
{
	if (words)
		g_array_append_vals(items, &(struct metadata_item){field, language, words}, 1);
	else
		g_free(language);
	return words;
}

static bool add_alternatives(GArray *items, enum metadata_field field, XmpPtr xmp, const char *name)
{
	bool added = false;

	for (int i = 1; i <= MAX_ITEMS; i++) {
		g_autofree char *path = g_strdup_printf("%s[%d]", name, i);
		g_autofree char *qualifier = g_strconcat(path, "/?xml:lang", NULL);
		g_autofree char *tag = property(xmp, DUBLIN_CORE, qualifier);

		if (!tag && i > 1)
			break;
		added |= add_item(items, field,
				  tag && !g_str_has_prefix(tag, "x-") ? g_ascii_strdown(tag, -1)
								      : NULL,
				  own_words(xmp, DUBLIN_CORE, path));
	}
	return added;
}

static char *list_creators(XmpPtr xmp)
{
	GString *names = g_string_new(NULL);

	for (int i = 1; i <= MAX_ITEMS; i++) {
		g_autofree char *path = g_strdup_printf("creator[%d]", i);
		g_autofree char *name = own_words(xmp, DUBLIN_CORE, path);

		if (!name)
			break;
		g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
	}
	return g_string_free(names, !names->len);
}

/* IPTC's credit line is the wording that the owner asks for. Without one, a credit is made of who
 * made the picture and whose it is. */
static void add_credit(GArray *items, XmpPtr xmp)
{
	if (add_item(items, METADATA_CREDIT, NULL, own_words(xmp, PHOTOSHOP, "Credit")))
		return;

	g_autofree char *creators = list_creators(xmp);
	guint first = items->len;

	if (!add_alternatives(items, METADATA_CREDIT, xmp, "rights"))
		add_item(items, METADATA_CREDIT, NULL, g_strdup(creators));
	for (guint i = first; creators && i < items->len; i++) {
		char **words = &g_array_index(items, struct metadata_item, i).words;
		g_autofree char *rights = *words;

		*words = strstr(rights, creators) ? g_strdup(rights)
						  : g_strconcat(creators, "; ", rights, NULL);
	}
}

static void item_clear(void *data)
{
	struct metadata_item *item = data;

	g_free(item->language);
	g_free(item->words);
}

static void start_library(void)
{
	exempi.xmp_init();
}

GArray *metadata_read(const char *path, struct error *error)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	if (!library_load(&exempi_library, error))
		return NULL;
	pthread_once(&once, start_library);

	GArray *items = g_array_new(false, false, sizeof(struct metadata_item));
	XmpFilePtr file = exempi.xmp_files_open_new(path, XMP_OPEN_READ);
	XmpPtr xmp = file ? exempi.xmp_files_get_new_xmp(file) : NULL;

	g_array_set_clear_func(items, item_clear);
	if (xmp) {
		if (!add_alternatives(items, METADATA_TITLE, xmp, "title"))
			add_item(items, METADATA_TITLE, NULL,
				 own_words(xmp, PHOTOSHOP, "Headline"));
		add_alternatives(items, METADATA_TEXT, xmp, "description");
		add_credit(items, xmp);
		exempi.xmp_free(xmp);
	}
	if (file)
		exempi.xmp_files_free(file);
	return items;
}
