#include "media/metadata.h"

#include "base/library.h"
#include "base/memory.h"
#include "media/iptc.h"

#include <exempi/xmp.h>
#include <string.h>

/* clang-format off */
#define EXEMPI_CALLS(X) \
	X(xmp_init) X(xmp_files_open_new) X(xmp_files_get_new_xmp) X(xmp_files_free) X(xmp_free) \
	X(xmp_set_property) X(xmp_set_localized_text) X(xmp_append_array_item) \
	X(xmp_delete_property) X(xmp_files_get_xmp_xmpstring) X(xmp_new) \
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

struct properties {
	XmpPtr merged; /* from XMP, IPTC and EXIF */
	XmpPtr packet; /* from XMP alone, with its translations intact; may be NULL */
};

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

static bool add_alternatives(GArray *items, enum metadata_field field, struct properties from,
			     const char *name)
{
	bool added = false;

	for (int i = 1; i <= MAX_ITEMS; i++) {
		g_autofree char *path = g_strdup_printf("%s[%d]", name, i);
		g_autofree char *qualifier = g_strconcat(path, "/?xml:lang", NULL);
		g_autofree char *tag = property(from.merged, DUBLIN_CORE, qualifier);

		if (!tag && i > 1)
			break;
		if (!tag || g_str_has_prefix(tag, "x-")) {
			added |= add_item(items, field, NULL,
					  own_words(from.merged, DUBLIN_CORE, path));
			continue;
		}

		g_autofree char *tagged = g_strdup_printf("%s[?xml:lang='%s']", name, tag);

		added |= add_item(
			items, field, g_ascii_strdown(tag, -1),
			own_words(from.packet ? from.packet : from.merged, DUBLIN_CORE, tagged));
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
static void add_credit(GArray *items, struct properties from)
{
	if (add_item(items, METADATA_CREDIT, NULL, own_words(from.merged, PHOTOSHOP, "Credit")))
		return;

	g_autofree char *creators = list_creators(from.merged);
	guint first = items->len;

	if (!add_alternatives(items, METADATA_CREDIT, from, "rights"))
		add_item(items, METADATA_CREDIT, NULL, g_strdup(creators));
	for (guint i = first; creators && i < items->len; i++) {
		char **words = &g_array_index(items, struct metadata_item, i).words;
		g_autofree char *rights = *words;

		*words = strstr(rights, creators) ? g_strdup(rights)
						  : g_strconcat(creators, "; ", rights, NULL);
	}
}

static void restore_dropped_iptc(XmpPtr xmp, const char *path)
{
	static const struct {
		enum iptc_dataset dataset;
		enum { PLAIN, ALTERNATIVES, LIST } shape;
		const char *space, *name;
	} fields[] = {
		{IPTC_OBJECT_NAME, ALTERNATIVES, DUBLIN_CORE, "title"},
		{IPTC_CAPTION, ALTERNATIVES, DUBLIN_CORE, "description"},
		{IPTC_COPYRIGHT, ALTERNATIVES, DUBLIN_CORE, "rights"},
		{IPTC_BYLINE, LIST, DUBLIN_CORE, "creator"},
		{IPTC_HEADLINE, PLAIN, PHOTOSHOP, "Headline"},
		{IPTC_CREDIT, PLAIN, PHOTOSHOP, "Credit"},
	};
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = path}, &(struct error){0}))
		return;

	g_autoptr(GBytes) block = iptc_find(&reader);

	reader_close(&reader);
	for (int i = 0; block && i < COUNT_OF(fields); i++) {
		const char *space = fields[i].space, *name = fields[i].name;
		g_autofree char *first =
			g_strconcat(name, fields[i].shape == PLAIN ? "" : "[1]", NULL);
		g_autofree char *known = own_words(xmp, space, first);
		g_autofree char *text = known ? NULL : iptc_text(block, fields[i].dataset);

		if (!text)
			continue;
		exempi.xmp_delete_property(xmp, space, name);
		if (fields[i].shape == PLAIN)
			exempi.xmp_set_property(xmp, space, name, text, 0);
		else if (fields[i].shape == ALTERNATIVES)
			exempi.xmp_set_localized_text(xmp, space, name, "", "x-default", text, 0);
		else
			exempi.xmp_append_array_item(xmp, space, name, XMP_PROP_ARRAY_IS_ORDERED,
						     text, 0);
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

/* Where a default has just one translation, Adobe's toolkit overwrites that with the default. An
 * extra, empty alternative stops it. */
static XmpPtr parse_packet(XmpFilePtr file)
{
	XmpStringPtr raw = exempi.xmp_string_new();
	XmpPacketInfo place;
	bool found = exempi.xmp_files_get_xmp_xmpstring(file, raw, &place);
	g_autoptr(GString) text = g_string_new(found ? exempi.xmp_string_cstr(raw) : "");

	exempi.xmp_string_free(raw);
	if (!g_string_replace(text, "</rdf:Alt>", "<rdf:li xml:lang='x-spare'/></rdf:Alt>", 0))
		return NULL;
	return exempi.xmp_new(text->str, text->len);
}

static void add_items(GArray *items, XmpFilePtr file, const char *path)
{
	struct properties from = {.merged = exempi.xmp_files_get_new_xmp(file)};

	if (!from.merged)
		return;
	from.packet = parse_packet(file);
	restore_dropped_iptc(from.merged, path);
	if (!add_alternatives(items, METADATA_TITLE, from, "title"))
		add_item(items, METADATA_TITLE, NULL,
			 own_words(from.merged, PHOTOSHOP, "Headline"));
	add_alternatives(items, METADATA_TEXT, from, "description");
	add_credit(items, from);
	exempi.xmp_free(from.merged);
	if (from.packet)
		exempi.xmp_free(from.packet);
}

GArray *metadata_read(const char *path, struct error *error)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	if (!library_load(&exempi_library, error))
		return NULL;
	pthread_once(&once, start_library);

	GArray *items = g_array_new(false, false, sizeof(struct metadata_item));
	XmpFilePtr file = exempi.xmp_files_open_new(path, XMP_OPEN_READ);

	g_array_set_clear_func(items, item_clear);
	if (file) {
		add_items(items, file, path);
		exempi.xmp_files_free(file);
	}
	return items;
}
