/* The child's side, which runs Exempi. */
#include "base/library.h"
#include "base/memory.h"
#include "media/iptc.h"
#include "media/metadata.h"
#include "media/metadata_protocol.h"

#include <exempi/xmp.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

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

enum { MAX_ITEMS = 64, MAX_SIDECAR_BYTES = 8 << 20, MAX_HEAP_BYTES = 256 << 20 };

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

/* Where a default has just one translation, Adobe's toolkit overwrites that with the default. An
 * extra, empty alternative stops it. */
static XmpPtr parse_packet(const char *packet, size_t length)
{
	g_autoptr(GString) text = g_string_new_len(packet, (gssize)length);

	g_string_replace(text, "</rdf:Alt>", "<rdf:li xml:lang='x-spare'/></rdf:Alt>", 0);
	return text->len ? exempi.xmp_new(text->str, text->len) : NULL;
}

static bool has_field(const GArray *items, enum metadata_field field)
{
	for (guint i = 0; i < items->len; i++)
		if (g_array_index(items, struct metadata_item, i).field == field)
			return true;
	return false;
}

/* Only for the fields that have none yet. */
static void add_items(GArray *items, struct properties from)
{
	if (!has_field(items, METADATA_TITLE) &&
	    !add_alternatives(items, METADATA_TITLE, from, "title"))
		add_item(items, METADATA_TITLE, NULL,
			 own_words(from.merged, PHOTOSHOP, "Headline"));
	if (!has_field(items, METADATA_TEXT))
		add_alternatives(items, METADATA_TEXT, from, "description");
	if (!has_field(items, METADATA_CREDIT))
		add_credit(items, from);
}

static void add_from_file(GArray *items, XmpFilePtr file, const char *path)
{
	struct properties from = {.merged = exempi.xmp_files_get_new_xmp(file)};
	XmpPacketInfo place;

	if (!from.merged)
		return;

	XmpStringPtr raw = exempi.xmp_string_new();

	if (exempi.xmp_files_get_xmp_xmpstring(file, raw, &place))
		from.packet = parse_packet(exempi.xmp_string_cstr(raw),
					   strlen(exempi.xmp_string_cstr(raw)));
	exempi.xmp_string_free(raw);
	restore_dropped_iptc(from.merged, path);
	add_items(items, from);
	exempi.xmp_free(from.merged);
	if (from.packet)
		exempi.xmp_free(from.packet);
}

/* A link is not followed, since it could lead out of the exhibit. */
static void add_from_sidecar(GArray *items, const char *path)
{
	int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
	struct reader reader;

	if (file < 0 || !reader_adopt(&reader, file, &(struct error){0}))
		return;

	g_autoptr(GBytes) text =
		reader.length <= MAX_SIDECAR_BYTES ? reader_read_all(&reader) : NULL;
	XmpPtr xmp =
		text ? parse_packet(g_bytes_get_data(text, NULL), g_bytes_get_size(text)) : NULL;

	reader_close(&reader);
	if (!xmp)
		return;
	add_items(items, (struct properties){.merged = xmp});
	exempi.xmp_free(xmp);
}

/* darktable and digiKam add to a picture's name, and Adobe's programs replace its ending. */
static void add_from_sidecars(GArray *items, const char *picture)
{
	const char *dot = strrchr(picture, '.');
	const int lengths[] = {(int)strlen(picture), dot ? (int)(dot - picture) : 0};

	for (int i = 0; i < 2 * COUNT_OF(lengths); i++) {
		g_autofree char *path =
			g_strdup_printf("%.*s.%s", lengths[i / 2], picture, i % 2 ? "XMP" : "xmp");

		add_from_sidecar(items, path);
	}
}

static void send_answer(int socket, int kind, const struct metadata_item *item)
{
	static struct metadata_answer answer;
	enum { MOST_LETTERS = sizeof answer.words / 4 - 1 };
	bool is_long = strlen(item->words) >= sizeof answer.words;
	size_t length = is_long ? (size_t)(g_utf8_offset_to_pointer(item->words, MOST_LETTERS) -
					   item->words)
				: strlen(item->words);

	answer.kind = kind;
	answer.field = item->field;
	g_strlcpy(answer.language,
		  item->language && g_str_is_ascii(item->language) ? item->language : "",
		  sizeof answer.language);
	g_snprintf(answer.words, sizeof answer.words, "%.*s%s", (int)length, item->words,
		   is_long ? "\u2026" : "");
	packet_send(socket, &(struct packet){.bytes = &answer,
					     .size = offsetof(struct metadata_answer, words) +
						     strlen(answer.words) + 1});
}

/* A sidecar comes first: it is where a catalogue puts corrections, to leave a master untouched. */
static void send_items(int socket, const char *path)
{
	g_autoptr(GArray) items = g_array_new(false, false, sizeof(struct metadata_item));
	XmpFilePtr file = exempi.xmp_files_open_new(path, XMP_OPEN_READ);

	g_array_set_clear_func(items, metadata_item_clear);
	add_from_sidecars(items, path);
	if (file) {
		add_from_file(items, file, path);
		exempi.xmp_files_free(file);
	}
	for (guint i = 0; i < items->len; i++)
		send_answer(socket, METADATA_ITEM, &g_array_index(items, struct metadata_item, i));
	send_answer(socket, METADATA_END, &(struct metadata_item){.words = (char *)""});
}

static void serve(int socket)
{
	struct error error;
	bool is_loaded = library_load(&exempi_library, &error);
	char path[PATH_MAX];

	/* The library prints complaints that name no file. */
	dup2(STDOUT_FILENO, STDERR_FILENO);
	if (is_loaded)
		exempi.xmp_init();
	child_limit_memory(MAX_HEAP_BYTES);
	for (;;) {
		struct packet request = {.bytes = path, .size = sizeof path - 1};

		if (!packet_receive(socket, &request))
			return;
		path[request.size] = '\0';
		if (is_loaded)
			send_items(socket, path);
		else
			send_answer(socket, METADATA_FAILURE,
				    &(struct metadata_item){.words = error.message});
	}
}

CHILD_SERVICE(metadata_service, "words", serve, .reads_any_file = true)
