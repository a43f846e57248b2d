#include "compose/output.h"

#include <string.h>

/* The formats that only fbdev drivers offer, from the nearest one that the kernels write. */
static void convert_row(uint8_t *to, const uint8_t *from, int count, enum pixel_format format)
{
	size_t bytes = (size_t)format_bytes(format);

	for (int i = 0; i < count; i++, to += bytes) {
		uint32_t word = 0;

		if (format == FORMAT_BGR565) {
			memcpy(&word, from + 2 * i, 2);
			word = word >> 11 | (word & 0x07e0) | word << 11;
		} else {
			memcpy(&word, from + 4 * i, 4);
			word = format_is_blue_first(format) ? pixel_swap_red_and_blue(word) : word;
		}
		memcpy(to, &word, bytes);
	}
}

static bool is_native(enum pixel_format format)
{
	return format == FORMAT_XRGB8888 || format == FORMAT_RGB565;
}

static uint8_t *surface_at(const struct surface *surface, int x, int y)
{
	return surface->pixels + (ptrdiff_t)y * surface->pitch +
	       (ptrdiff_t)x * format_bytes(surface->format);
}

/* Paints into a strip on the stack, and copies out what lies on the surface. */
static void output_by_strip(const struct kernels *kernels, const struct surface *surface,
			    struct point corner, const struct band *band)
{
	uint8_t strip[CELL_HEIGHT][TILE_WIDTH * sizeof(uint32_t)];
	int bytes = format_bytes(surface->format) == 2 ? 2 : 4;
	int rows = int_min(CELL_HEIGHT, surface->size.height - corner.y);

	kernels->paint[bytes == 2 ? OUTPUT_RGB565 : OUTPUT_XRGB](band, strip[0], sizeof strip[0]);
	for (uint32_t starts = band->starts; starts; starts &= starts - 1) {
		int x = lowest_bit(starts) * CELL_WIDTH;
		int count = int_min(band_run_length(band, lowest_bit(starts)) * CELL_WIDTH,
				    surface->size.width - corner.x - x);

		for (int y = 0; y < rows; y++) {
			uint8_t *to = surface_at(surface, corner.x + x, corner.y + y);

			if (is_native(surface->format))
				memcpy(to, &strip[y][x * bytes], (size_t)count * (size_t)bytes);
			else
				convert_row(to, &strip[y][x * bytes], count, surface->format);
		}
	}
}

void output_band(const struct kernels *kernels, const struct surface *surface, bool streamed,
		 struct point corner, struct band *band)
{
	uint32_t starts = band->starts;
	uint32_t whole =
		bits_between(0, int_min(cell_of(surface->size.width - corner.x), BAND_CELLS));
	enum output output = surface->format == FORMAT_RGB565 ? OUTPUT_RGB565
			     : streamed                       ? OUTPUT_XRGB_STREAMED
							      : OUTPUT_XRGB;

	if (!is_native(surface->format) || corner.y + CELL_HEIGHT > surface->size.height)
		whole = 0;
	band->starts = starts & whole;
	kernels->paint[output](band, surface_at(surface, corner.x, corner.y), surface->pitch);
	band->starts = starts & ~whole;
	if (band->starts)
		output_by_strip(kernels, surface, corner, band);
}
