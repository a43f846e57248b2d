#include "compose/output.h"

typedef uint32_t any_uint32 __attribute__((aligned(1), may_alias));
typedef uint16_t any_uint16 __attribute__((aligned(1), may_alias));

/* A whole row of a cell is converted, so that the compiler can use vectors for it. */
static inline void write_row(uint8_t *to, const uint8_t *from, int count, int y,
			     enum pixel_format format)
{
	uint32_t pixels[CELL_WIDTH];

	memcpy(pixels, from, sizeof pixels);
	if (format_is_blue_first(format))
		for (int i = 0; i < CELL_WIDTH; i++)
			pixels[i] = pixel_swap_red_and_blue(pixels[i]);
	if (format_bytes(format) == 2)
		for (int i = 0; i < CELL_WIDTH; i++)
			pixels[i] = pixel_to_565(pixels[i], dither_pattern[y][i]);

	/* Not by memcpy, which writes some bytes twice when that is quicker in cached memory. */
	if (format_bytes(format) == 4)
		for (int i = 0; i < count; i++)
			((volatile any_uint32 *)to)[i] = pixels[i];
	else if (format_bytes(format) == 2)
		for (int i = 0; i < count; i++)
			((volatile any_uint16 *)to)[i] = (uint16_t)pixels[i];
	else
		for (int i = 0; i < count; i++)
			memcpy(to + 3 * i, &pixels[i], 3);
}

int output_held(const struct surface *surface, struct point corner, const struct recipe *recipe,
		cell_set cells)
{
	struct rect part = output_part(surface, corner);
	int missed = 0;

	for (; cells; cells &= cells - 1) {
		unsigned index = cells_first(cells);
		struct tile_view view = recipe->views[recipe->latest[index]];
		struct point at = cell_corner(index);
		int count = int_min(part.x1 - at.x, CELL_WIDTH);
		int rows = int_min(part.y1 - at.y, CELL_HEIGHT);

		for (int y = 0; y < rows; y++, at.y++)
			write_row(surface_at(surface, point_add(corner, at)), view_at(view, at),
				  count, y, surface->format);
		missed += CELL_WIDTH * CELL_HEIGHT - count * rows;
	}
	return missed;
}
