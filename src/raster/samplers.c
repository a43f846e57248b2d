#include "raster/samplers.h"

#include "raster/outline.h"

void sample_scalar(const struct sampling *sampling, cell_set cells, uint8_t *pixels)
{
	for (; cells; cells &= cells - 1) {
		struct rect cell = rect_at(cell_corner(cells_first(cells)),
					   (struct size){CELL_WIDTH, CELL_HEIGHT});

		for (struct point at = rect_origin(cell); at.y < cell.y1; at.y++)
			for (at.x = cell.x0; at.x < cell.x1; at.x++)
				((uint32_t *)(pixels + at.y * SAMPLED_PITCH))[at.x] = mapping_pixel(
					sampling->mapping, point_add(sampling->corner, at));
	}
}

void sample_grounds(const struct samplers *samplers, struct recipe *recipe, enum output output,
		    uint8_t *pixels, ptrdiff_t pitch)
{
	for (int i = 0; i < recipe->sampling_count; i++) {
		const struct sampling *sampling = &recipe->samplings[i];
		enum sampling_path path = sampling->mapping->path;
		output_sampler *const *opaque = samplers->opaque[path];
		cell_set *cells = &recipe->grounds[sampling->ground];

		if (opaque[output] && *cells & ~recipe->held) {
			opaque[output](sampling, *cells & ~recipe->held, pixels, pitch);
			*cells &= recipe->held;
		}
		if (*cells && opaque[OUTPUT_XRGB])
			opaque[OUTPUT_XRGB](sampling, *cells, (uint8_t *)recipe->scratch,
					    SAMPLED_PITCH);
		else if (*cells)
			samplers->any[path](sampling, *cells, (uint8_t *)recipe->scratch);
	}
}

/* The bitmap is clear already, and stays so where the outline has nothing. */
static void sample_tile(const struct sampling *sampling, cell_set cells,
			const struct bitmap *bitmap, struct point corner)
{
	uint32_t tile[TILE_HEIGHT][TILE_WIDTH];

	kernels_best()->samplers->any[sampling->mapping->path](sampling, cells, (uint8_t *)tile);
	for (; cells; cells &= cells - 1) {
		struct point from = cell_corner(cells_first(cells));
		struct point to = point_add(corner, from);
		int count = int_min(bitmap->size.width - to.x, CELL_WIDTH);

		for (int y = 0; y < CELL_HEIGHT && to.y + y < bitmap->size.height; y++)
			memcpy(bitmap_row(bitmap, to.y + y) + to.x, &tile[from.y + y][from.x],
			       (size_t)count * sizeof **tile);
	}
}

void sample_rows(const struct mapping *mapping, struct point corner, const struct bitmap *bitmap,
		 int first, int end)
{
	struct outline outline = {0};

	outline_trace(&outline, mapping, point_subtract((struct point){0}, corner),
		      (struct rect){0, first, bitmap->size.width, end});
	for (int y = outline.range.y0; y < outline.range.y1; y++) {
		for (int x = outline.range.x0; x < outline.range.x1; x++) {
			const struct outline_tile *shape = outline_tile(&outline, x, y);
			struct point at = {x * TILE_WIDTH, y * TILE_HEIGHT};
			struct sampling sampling = {.mapping = mapping,
						    .corner = point_add(corner, at),
						    .quads = shape->quads};

			if (shape->painted)
				sample_tile(&sampling, shape->painted, bitmap, at);
		}
	}
	outline_finish(&outline);
}
