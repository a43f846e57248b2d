/* SVG, through librsvg. It is drawn afresh at each size that is asked for, and never scaled. */
#include "base/library.h"
#include "media/decoder.h"
#include "media/formats/svg_text.h"

#include <librsvg/rsvg.h>
#include <math.h>

/* librsvg brings cairo and GIO with it. */
/* clang-format off */
#define RSVG_CALLS(X) \
	X(g_memory_input_stream_new_from_bytes) X(g_object_unref) \
	X(rsvg_handle_new_from_stream_sync) X(rsvg_handle_set_dpi) \
	X(rsvg_handle_get_intrinsic_size_in_pixels) X(rsvg_handle_get_intrinsic_dimensions) \
	X(rsvg_handle_get_geometry_for_layer) X(rsvg_handle_render_document) \
	X(cairo_image_surface_create_for_data) X(cairo_surface_destroy) X(cairo_create) \
	X(cairo_destroy) X(cairo_translate) X(cairo_scale)
/* clang-format on */
LIBRARY(rsvg, "librsvg-2.so.2", "librsvg2-2", RSVG_CALLS);

enum {
	CSS_DPI = 96,
	LEAST_SIDE = 64, /* below this, rounding a size to whole pixels would change its shape */
	MOST_SIDE = 16384,
	BAND_PIXELS = 8 << 20,
	SURFACES = 4,               /* each group that is faded, masked or filtered takes another */
	TREE_BYTES_A_BYTE = 12,     /* librsvg's tree, for each byte of text */
	PLAIN_TEXT_BYTES = 8 << 20, /* longer embedded pictures need libxml2's limits lifted */
};

struct svg_state {
	RsvgHandle *handle;
	RsvgRectangle page; /* in CSS pixels */
	int64_t text_bytes;
};

static bool recognise(const uint8_t *signature)
{
	char start[FORMAT_SIGNATURE_BYTES + 1] = {0};

	memcpy(start, signature, FORMAT_SIGNATURE_BYTES);
	if (g_str_has_prefix(start, "\x1f\x8b") || g_str_has_prefix(start, "\xff\xfe<"))
		return true;

	const char *text = g_strchug(start + (g_str_has_prefix(start, "\xef\xbb\xbf") ? 3 : 0));

	if (!*text)
		return g_ascii_isspace(signature[FORMAT_SIGNATURE_BYTES - 1]);
	return *text == '<' && g_ascii_strncasecmp(text, "<!DOCTYPE h", 11) != 0 &&
	       g_ascii_strncasecmp(text, "<html", 5) != 0;
}

static bool parse(struct decoder *decoder, struct svg_state *state)
{
	g_autoptr(GBytes) text = svg_read_text(decoder);
	g_autoptr(GError) failure = NULL;

	if (!text)
		return false;

	GInputStream *stream = rsvg.g_memory_input_stream_new_from_bytes(text);

	state->text_bytes = (int64_t)g_bytes_get_size(text);
	decoder->omissions = svg_find_omissions(text);
	state->handle = rsvg.rsvg_handle_new_from_stream_sync(stream, NULL,
							      state->text_bytes > PLAIN_TEXT_BYTES
								      ? RSVG_HANDLE_FLAG_UNLIMITED
								      : RSVG_HANDLE_FLAGS_NONE,
							      NULL, &failure);
	rsvg.g_object_unref(stream);
	if (!state->handle)
		return decoder_damaged(decoder, failure ? failure->message : "it is unreadable");
	rsvg.rsvg_handle_set_dpi(state->handle, CSS_DPI);
	return true;
}

/* Its stated size; or else its view box; or else as far as its paint reaches. */
static RsvgRectangle measure_page(RsvgHandle *handle)
{
	RsvgRectangle page = {0}, box = {0};
	gboolean has_box;

	if (rsvg.rsvg_handle_get_intrinsic_size_in_pixels(handle, &page.width, &page.height))
		return page;
	rsvg.rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, &has_box, &box);
	if (has_box)
		return (RsvgRectangle){.width = box.width, .height = box.height};
	rsvg.rsvg_handle_get_geometry_for_layer(
		handle, NULL, &(RsvgRectangle){.width = 300, .height = 150}, &box, NULL, NULL);
	return (RsvgRectangle){.width = box.x + box.width, .height = box.y + box.height};
}

static struct size size_in_pixels(RsvgRectangle page)
{
	double longest = fmax(page.width, page.height);
	bool is_whole = page.width == floor(page.width) && page.height == floor(page.height);
	double scale =
		(is_whole ? fmin(longest, MOST_SIDE) : CLAMP(longest, LEAST_SIDE, MOST_SIDE)) /
		longest;

	return (struct size){int_max((int)lround(page.width * scale), 1),
			     int_max((int)lround(page.height * scale), 1)};
}

static bool open_svg(struct decoder *decoder)
{
	struct svg_state *state = decoder->state;
	struct size drawn = decoder->reader->drawn_size;

	if (!library_load(&rsvg_library, decoder->error) || !parse(decoder, state))
		return false;
	state->page = measure_page(state->handle);
	if (!(state->page.width > 0 && state->page.height > 0) ||
	    !isfinite(state->page.width * state->page.height))
		return decoder_damaged(decoder, "it has no size");
	decoder->size = rect_is_empty(rect_of(drawn)) ? size_in_pixels(state->page) : drawn;
	decoder->layout =
		(struct sample_layout){.alpha = ALPHA_PREMULTIPLIED, .depth = 8, .channels = 4};
	decoder->is_drawing = true;
	return true;
}

static int band_rows(struct size size)
{
	return CLAMP(BAND_PIXELS / size.width, 1, size.height);
}

/* A blur or a shadow needs the paint beyond its band, or it would show a seam. */
static struct rect band_with_margins(struct size size, int y)
{
	int margin = band_rows(size) / 8;

	return rect_intersect(
		(struct rect){0, y - margin, size.width, y + band_rows(size) + margin},
		rect_of(size));
}

static int64_t working_bytes(const struct decoder *decoder)
{
	const struct svg_state *state = decoder->state;
	struct size size = decoder->request.size;

	return TREE_BYTES_A_BYTE * state->text_bytes +
	       SURFACES * bitmap_bytes((struct size){size.width, band_rows(size)});
}

static bool draw(const struct decoder *decoder, struct bitmap *band, int top)
{
	const struct svg_state *state = decoder->state;
	struct size size = decoder->request.size;
	g_autoptr(GError) failure = NULL;
	cairo_surface_t *surface = rsvg.cairo_image_surface_create_for_data(
		(uint8_t *)band->pixels, CAIRO_FORMAT_ARGB32, band->size.width, band->size.height,
		4 * band->size.width);
	cairo_t *cairo = rsvg.cairo_create(surface);

	rsvg.cairo_translate(cairo, 0, -top);
	rsvg.cairo_scale(cairo, size.width / state->page.width, size.height / state->page.height);

	bool drawn = rsvg.rsvg_handle_render_document(state->handle, cairo, &state->page, &failure);

	rsvg.cairo_destroy(cairo);
	rsvg.cairo_surface_destroy(surface);
	return drawn || error_set(decoder->error, "the SVG cannot be drawn (%s); export it as PNG",
				  failure ? failure->message : "it is too large");
}

static bool decode_svg(struct decoder *decoder)
{
	struct size size = decoder->request.size;
	bool drawn = true;

	decoder_start(decoder, size, 1);
	for (int top = 0; drawn && top < size.height; top += band_rows(size)) {
		struct rect area = band_with_margins(size, top);
		struct bitmap band = bitmap_create(rect_size(area));

		drawn = draw(decoder, &band, area.y0);
		for (int y = top; drawn && y < int_min(top + band_rows(size), size.height); y++)
			memcpy(decoder_next_row(decoder, (struct span){0, size.width}),
			       bitmap_row(&band, y - area.y0),
			       (size_t)size.width * sizeof *band.pixels);
		bitmap_finish(&band);
	}
	return drawn;
}

static void close_svg(struct decoder *decoder)
{
	struct svg_state *state = decoder->state;

	if (state->handle)
		rsvg.g_object_unref(state->handle);
}

const struct format svg_format = {
	.name = "SVG",
	.recognise = recognise,
	.state_size = sizeof(struct svg_state),
	.open = open_svg,
	.working_bytes = working_bytes,
	.decode = decode_svg,
	.close = close_svg,
};
