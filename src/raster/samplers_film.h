/* The sampler for film that is not turned. Each plane is scaled into a tile of its own, still as
 * 4:2:0, and the three are converted on their way to the output. At the film's own size the planes
 * are read where they lie. Its primitives are:
 *
 *	shorts_load(from)                    a byte for each lane
 *	shorts_load_doubled(from)            a byte for the high halves of each two lanes
 *	block_from_sums(blue, green, red)    arrays of sums with YUV_FRACTION_BITS, clamped */
#pragma once

#include "raster/samplers_scale.h"

#include <stdlib.h>

typedef uint8_t plane_tile[TILE_HEIGHT][TILE_WIDTH];

static void scale_plane_scalar(const struct scale_source *source, struct rect area, plane_tile tile)
{
	struct tap_pair across[TILE_WIDTH];

	for (int x = area.x0; x < area.x1; x++)
		across[x] = axis_taps(&source->u,
				      source->u.start + source->u.step_x * (source->corner.x + x));
	for (int y = area.y0; y < area.y1; y++) {
		struct tap_pair down = axis_taps(
			&source->v, source->v.start + source->v.step_y * (source->corner.y + y));
		const uint8_t *upper = source->bytes + (ptrdiff_t)down.index[0] * source->stride;
		const uint8_t *lower = source->bytes + (ptrdiff_t)down.index[1] * source->stride;

		/* The two rows go across together, as two channels of a pixel. */
		for (int x = area.x0; x < area.x1; x++) {
			const int *at = across[x].index;
			uint32_t both = pixel_between(upper[at[0]] | (uint32_t)lower[at[0]] << 16,
						      upper[at[1]] | (uint32_t)lower[at[1]] << 16,
						      across[x].fraction);

			tile[y][x] = (uint8_t)pixel_between(both & 0xff, both >> 16, down.fraction);
		}
	}
}

/* Whether the samples from `first` up to `end` are the plane's own, one for one. */
static bool is_unscaled(const struct image_axis *axis, int64_t step, int first, int end)
{
	int64_t start = axis->start + step * first;

	return step == COORDINATE_ONE && start >= 0 &&
	       (start & (COORDINATE_ONE - 1)) < 1 << WEIGHT_SHIFT &&
	       (start >> COORDINATE_BITS) + end - first <= axis->size;
}

/* A view of the plane's samples in `area`, a byte each. `tile` holds them if they are scaled. */
static struct tile_view plane_view(const struct scale_source *source, struct rect area,
				   plane_tile tile)
{
	const struct image_axis *u = &source->u;
	const struct image_axis *v = &source->v;
	struct rect wanted = rect_shift(area, source->corner);

	if (is_unscaled(u, u->step_x, wanted.x0, wanted.x1) &&
	    is_unscaled(v, v->step_y, wanted.y0, wanted.y1)) {
		ptrdiff_t x = (ptrdiff_t)(u->start >> COORDINATE_BITS) + source->corner.x;
		ptrdiff_t y = (ptrdiff_t)(v->start >> COORDINATE_BITS) + source->corner.y;

		return (struct tile_view){(uintptr_t)source->bytes +
						  (uintptr_t)(y * source->stride + x),
					  source->stride};
	}
	if (llabs(u->step_x) > MAX_SHUFFLED_STEP || llabs(v->step_y) > MAX_VECTOR_STEP)
		scale_plane_scalar(source, area, tile);
	else
		scale_cells(source, cells_touched(area),
			    (struct target){.pixels = tile[0], .pitch = TILE_WIDTH}, 1);
	return (struct tile_view){(uintptr_t)tile, TILE_WIDTH};
}

/* The caller cuts film to its bounds, so every sample counts as shown. */
static struct image_axis luma_axis(struct image_axis axis, struct point corner)
{
	axis.start = axis_at(&axis, corner);
	axis.first = -INT32_MAX / 2;
	axis.end = INT32_MAX / 2;
	return axis;
}

/* A sample of colour lies amid two by two pixels, on the panel as in the film. */
static struct image_axis chroma_axis(struct image_axis luma)
{
	int64_t middle = luma.start + ((luma.step_x + luma.step_y) >> 1);

	luma.start = (middle - COORDINATE_ONE / 2 + COORDINATE_BIAS) >> 1;
	luma.size = (luma.size + 1) / 2;
	return luma;
}

struct film_tile {
	struct tile_view y, u, v;
	plane_tile planes[3];
};

static void film_tile_init(struct film_tile *tile, const struct sampling *sampling, cell_set cells)
{
	const struct yuv_frame *film = sampling->mapping->image->film;
	struct rect area = cells_bounds(cells);
	struct rect half = {area.x0 / 2, area.y0 / 2, area.x1 / 2, area.y1 / 2};
	struct scale_source source = {.bytes = film->y.bytes,
				      .stride = film->y.pitch,
				      .u = luma_axis(sampling->mapping->u, sampling->corner),
				      .v = luma_axis(sampling->mapping->v, sampling->corner)};

	tile->y = plane_view(&source, area, tile->planes[0]);
	source.u = chroma_axis(source.u);
	source.v = chroma_axis(source.v);
	source.bytes = film->u.bytes;
	source.stride = film->u.pitch;
	tile->u = plane_view(&source, half, tile->planes[1]);
	source.bytes = film->v.bytes;
	source.stride = film->v.pitch;
	tile->v = plane_view(&source, half, tile->planes[2]);
}

INLINE const uint8_t *plane_at(struct tile_view view, int x, int y)
{
	return (const uint8_t *)(view.corner + (uintptr_t)(y * view.pitch + x));
}

/* What two rows of a cell add to their luma. */
struct chroma {
	shorts blue[SHORT_PARTS], green[SHORT_PARTS], red[SHORT_PARTS];
};

INLINE shorts shorts_product(shorts values, int factor)
{
	return shorts_product_of(values, shorts_all(factor));
}

INLINE struct chroma chroma_from(const uint8_t *u_row, const uint8_t *v_row,
				 struct yuv_factors factors)
{
	struct chroma chroma;

	__builtin_prefetch(u_row + TILE_WIDTH);
	__builtin_prefetch(v_row + TILE_WIDTH);
	EACH_SHORTS(i)
	{
		shorts u = shorts_load_doubled(u_row + i * SHORT_LANES / 2) ^ INT16_MIN;
		shorts v = shorts_load_doubled(v_row + i * SHORT_LANES / 2) ^ INT16_MIN;

		chroma.blue[i] = factors.offset + shorts_product(u, factors.blue_u);
		chroma.green[i] = factors.offset - shorts_product(u, factors.green_u) -
				  shorts_product(v, factors.green_v);
		chroma.red[i] = factors.offset + shorts_product(v, factors.red_v);
	}
	return chroma;
}

INLINE struct block convert_row(const uint8_t *row, struct chroma sums, struct yuv_factors factors)
{
	EACH_SHORTS(i)
	{
		shorts luma =
			shorts_product(shorts_load(row + i * SHORT_LANES) * 128, factors.luma);

		sums.blue[i] += luma;
		sums.green[i] += luma;
		sums.red[i] += luma;
	}
	return block_from_sums(sums.blue, sums.green, sums.red);
}

INLINE void convert(const struct sampling *sampling, cell_set cells, struct target target)
{
	struct yuv_factors factors = yuv_factors(sampling->mapping->image->film);
	struct film_tile tile;

	film_tile_init(&tile, sampling, cells);

	const struct tile_view luma = tile.y, u = tile.u, v = tile.v;

	for (; cells; cells &= cells - 1) {
		struct point at = cell_corner(cells_first(cells));
		struct block_writer to = writer_of(target, at);
		const uint8_t *from = plane_at(luma, at.x, at.y);
		const uint8_t *u_row = plane_at(u, at.x / 2, at.y / 2);
		const uint8_t *v_row = plane_at(v, at.x / 2, at.y / 2);
		struct chroma chroma;

		EACH_ROW(y)
		{
			if (y % 2 == 0)
				chroma = chroma_from(u_row + y / 2 * u.pitch,
						     v_row + y / 2 * v.pitch, factors);
			__builtin_prefetch(from + TILE_WIDTH);
			write_next(&to, convert_row(from, chroma, factors), y);
			from += luma.pitch;
		}
	}
}
