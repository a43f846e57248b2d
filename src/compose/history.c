#include "compose/history.h"

#include "base/memory.h"

#include <stdlib.h>

void history_init(struct history *history, struct size panel)
{
	struct rect tiles = tiles_under(rect_of(panel));

	*history = (struct history){.panel = panel, .across = tiles.x1};
	for (int i = 0; i < HISTORY_FRAMES; i++)
		history->frames[i].tiles =
			memory_create((size_t)rect_area(tiles), sizeof(struct cells));
}

void history_finish(struct history *history)
{
	for (int i = 0; i < HISTORY_FRAMES; i++)
		free(history->frames[i].tiles);
}

void history_begin_frame(struct history *history, struct rect bounds)
{
	struct change oldest = history->frames[HISTORY_FRAMES - 1];
	struct rect tiles = tiles_under(oldest.bounds);

	for (int y = tiles.y0; y < tiles.y1; y++)
		for (int x = tiles.x0; x < tiles.x1; x++)
			oldest.tiles[y * history->across + x] = (struct cells){0};
	for (int i = HISTORY_FRAMES - 1; i > 0; i--)
		history->frames[i] = history->frames[i - 1];
	history->frames[0] = (struct change){oldest.tiles, bounds};
	history->known = int_min(history->known + 1, HISTORY_FRAMES);
}

/* From the tile's corner; empty if no cell is set. */
static struct rect cells_bounds(const struct cells *cells)
{
	uint32_t columns = cells_columns(cells);
	int first = 0;
	int end = TILE_BANDS;

	if (!columns)
		return (struct rect){0};
	while (!cells->bands[first])
		first++;
	while (!cells->bands[end - 1])
		end--;
	return (struct rect){lowest_bit(columns) * CELL_WIDTH, first * CELL_HEIGHT,
			     (highest_bit(columns) + 1) * CELL_WIDTH, end * CELL_HEIGHT};
}

/* Joins the last clip if it adjoins that, or if there is no room for another. */
static void add_clip(struct frame *frame, struct rect area)
{
	if (frame->clip_count) {
		struct rect *last = &frame->clips[frame->clip_count - 1];

		if (frame->clip_count == FRAME_MAX_CLIPS ||
		    rect_overlaps(rect_inset(*last, -1), area)) {
			*last = rect_union(*last, area);
			return;
		}
	}
	frame->clips[frame->clip_count++] = area;
}

void history_clips(const struct history *history, struct frame *frame)
{
	const struct change *change = &history->frames[0];
	struct rect tiles = tiles_under(change->bounds);

	frame->clip_count = 0;
	for (int x = tiles.x0; x < tiles.x1; x++) {
		for (int y = tiles.y0; y < tiles.y1; y++) {
			struct rect area = cells_bounds(&change->tiles[y * history->across + x]);
			struct point corner = {x * TILE_WIDTH, y * TILE_HEIGHT};

			area = rect_intersect(rect_shift(area, corner), change->bounds);
			if (!rect_is_empty(area))
				add_clip(frame, area);
		}
	}
}
