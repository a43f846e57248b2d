#include "media/formats/svg_text.h"

#include "media/formats/sandboxed.h"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

enum { MAX_MEGABYTES = 128 };

/* Nothing depends on this for safety: librsvg is given no address, so it can follow no link. */
#define LINK_PATTERN \
	"<!--.*?-->|<(?:\\w+:)?(?:image|feImage|use)(?=\\s)[^>]*?\\s(?:\\w+:)?href\\s*=\\s*" \
	"([\"'])(?!\\s*+(?:#|data:|\\1))(.*?)\\1"

/* zlib passes a file that is not compressed straight through. */
static GString *unpack(const struct decoder *decoder)
{
	int file = fcntl(decoder->reader->descriptor, F_DUPFD_CLOEXEC, 0);
	gzFile stream = lseek(file, 0, SEEK_SET) == 0 ? gzdopen(file, "rb") : NULL;
	g_autoptr(GString) text = g_string_new(NULL);
	char part[16384];
	int got = -1;

	while (stream && text->len <= MAX_MEGABYTES << 20 &&
	       (got = gzread(stream, part, sizeof part)) > 0)
		g_string_append_len(text, part, got);
	gzclose(stream);
	if (got > 0)
		error_describe(decoder->error,
			       "the SVG is over the limit of %d MB; export it as PNG",
			       MAX_MEGABYTES);
	else if (got < 0)
		decoder_damaged(decoder, "it does not unpack");
	return got ? NULL : g_steal_pointer(&text);
}

/* CorelDRAW writes UTF-16. The declaration that says so has to go with it. */
static void narrow_text(GString *text)
{
	if (!g_str_has_prefix(text->str, "\xff\xfe"))
		return;

	g_autofree char *narrow = g_utf16_to_utf8((const gunichar2 *)(void *)(text->str + 2),
						  (glong)text->len / 2 - 1, NULL, NULL, NULL);
	const char *end = narrow && g_str_has_prefix(narrow, "<?xml") ? strstr(narrow, "?>") : NULL;

	if (narrow)
		g_string_assign(text, end ? end + 2 : narrow);
}

/* Of the kinds that every version of librsvg draws. */
static const char *media_type(GBytes *bytes)
{
	uint8_t signature[FORMAT_SIGNATURE_BYTES] = {0};

	if (g_bytes_get_size(bytes) >= sizeof signature)
		memcpy(signature, g_bytes_get_data(bytes, NULL), sizeof signature);
	if (png_format.recognise(signature))
		return "image/png";
	if (jpeg_format.recognise(signature))
		return "image/jpeg";
	return NULL;
}

/* Programs differ in whether they escape a file's name as an address. */
static GBytes *read_link(const char *link)
{
	g_autoptr(GString) name = g_string_new(link);

	g_string_replace(name, "&amp;", "&", 0);
	g_string_replace(name, "&apos;", "'", 0);
	g_strdelimit(name->str, "\\", '/');

	g_autofree char *unescaped = g_uri_unescape_string(name->str, NULL);

	return sandboxed_read_link(unescaped ? unescaped : name->str);
}

static bool append_embedded(GString *text, const char *link, struct error *error)
{
	g_autoptr(GBytes) bytes = read_link(link);
	const char *type = bytes ? media_type(bytes) : NULL;

	if (!type)
		return error_set(error,
				 "links to \"%.200s\", which is %s; save it with its pictures "
				 "embedded, or export it as PNG",
				 link,
				 bytes ? "not a PNG or a JPEG"
				       : "not in the drawing's own folder or beneath it");

	g_autofree char *coded =
		g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

	g_string_append_printf(text, "data:%s;base64,", type);
	g_string_append(text, coded);
	return true;
}

static GBytes *embed_links(const GString *text, struct error *error)
{
	g_autoptr(GRegex) pattern =
		g_regex_new(LINK_PATTERN, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autoptr(GString) whole = g_string_sized_new(text->len);
	int copied = 0, start, end;

	for (g_regex_match_full(pattern, text->str, (gssize)text->len, 0, 0, &match, NULL);
	     g_match_info_matches(match); g_match_info_next(match, NULL)) {
		if (!g_match_info_fetch_pos(match, 2, &start, &end) || start < 0)
			continue;

		g_autofree char *link = g_match_info_fetch(match, 2);

		g_string_append_len(whole, text->str + copied, start - copied);
		if (!append_embedded(whole, link, error))
			return NULL;
		copied = end;
	}
	g_string_append_len(whole, text->str + copied, (gssize)text->len - copied);
	return g_string_free_to_bytes(g_steal_pointer(&whole));
}

/* Photoshop calls an embedded picture "img/png", and others write "image/jpg". Browsers go by the
 * contents, and librsvg by the label. The text stays as it is if that cannot be changed. */
static void correct_labels(GString *text)
{
	static const struct {
		const char *pattern, *label;
	} kinds[] = {
		{"data:(?!image/png;)[\\w/.+-]*(?=;base64,\\s*iVBOR)", "data:image/png"},
		{"data:(?!image/jpeg;)[\\w/.+-]*(?=;base64,\\s*/9j/)", "data:image/jpeg"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
		g_autoptr(GRegex) pattern = g_regex_new(kinds[i].pattern, G_REGEX_RAW, 0, NULL);
		g_autofree char *corrected =
			g_regex_match(pattern, text->str, 0, NULL)
				? g_regex_replace_literal(pattern, text->str, -1, 0, kinds[i].label,
							  0, NULL)
				: NULL;

		if (corrected)
			g_string_assign(text, corrected);
	}
}

GBytes *svg_read_text(const struct decoder *decoder)
{
	g_autoptr(GString) text = unpack(decoder);

	if (!text)
		return NULL;
	narrow_text(text);
	correct_labels(text);
	return embed_links(text, decoder->error);
}

unsigned svg_find_omissions(GBytes *text)
{
	static const char *const patterns[DRAWING_OMISSION_COUNT] = {
		[DRAWING_TEXT_ON_PATH] = "<(svg:)?textPath\\s",
		[DRAWING_FLOWED_TEXT] = "<(svg:)?flow(Para|Span)[^>]*+>[^<\\s]",
		/* The first of a switch has a stand-in after it. */
		[DRAWING_WEB_CONTENT] =
			"<switch[^>]*+>\\s*+<foreignObject(*SKIP)(*FAIL)|<foreignObject",
		[DRAWING_MESH] = "<(svg:)?meshgradient\\s",
		[DRAWING_VARIABLES] = "var\\(--",
		[DRAWING_RARE_PICTURE] = "data:image/(webp|avif|tiff|jp2|jxl|hei[cf]|x-[ew]mf);",
	};
	size_t length;
	const char *bytes = g_bytes_get_data(text, &length);
	unsigned omissions = 0;

	for (int i = 0; length && i < DRAWING_OMISSION_COUNT; i++) {
		g_autoptr(GRegex) pattern = g_regex_new(patterns[i], G_REGEX_RAW, 0, NULL);

		if (g_regex_match_full(pattern, bytes, (gssize)length, 0, 0, NULL, NULL))
			omissions |= 1U << i;
	}
	return omissions;
}
