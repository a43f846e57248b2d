#include "compose/history.h"

#include "base/memory.h"

#include <stdlib.h>

void history_init(struct history *history, struct size panel)
{
	struct rect tiles = tiles_under(rect_of(panel));

	*history = (struct history){.panel = panel, .across = tiles.x1};
	for (int i = 0; i < HISTORY_FRAMES; i++)
		history->frames[i].tiles =
			memory_create((size_t)rect_area(tiles), sizeof(cell_set));
}

void history_finish(struct history *history)
{
	for (int i = 0; i < HISTORY_FRAMES; i++)
		free(history->frames[i].tiles);
}

void history_begin_frame(struct history *history, struct rect bounds)
{
	struct frame_change oldest = history->frames[HISTORY_FRAMES - 1];
	struct rect tiles = tiles_under(oldest.bounds);

	for (int y = tiles.y0; y < tiles.y1; y++)
		for (int x = tiles.x0; x < tiles.x1; x++)
			oldest.tiles[y * history->across + x] = 0;
	for (int i = HISTORY_FRAMES - 1; i > 0; i--)
		history->frames[i] = history->frames[i - 1];
	history->frames[0] = (struct frame_change){oldest.tiles, bounds};
	history->known = int_min(history->known + 1, HISTORY_FRAMES);
}

/* Around the cells of a column of tiles, from row `*y`, which has some, down to the next that has
 * none. Leaves `*y` there. */
static struct rect take_run(const struct history *history, int x, int *y, int end)
{
	const cell_set *tile = &history->frames[0].tiles[*y * history->across + x];
	int top = *y * TILE_HEIGHT + cell_corner(cells_first(*tile)).y;
	cell_set all = 0;
	cell_set last = 0;

	for (; *y < end && *tile; ++*y, tile += history->across) {
		last = *tile;
		all |= last;
	}

	uint32_t columns = cells_columns(all);

	return (struct rect){x * TILE_WIDTH + lowest_bit(columns) * CELL_WIDTH, top,
			     x * TILE_WIDTH + (32 - __builtin_clz(columns)) * CELL_WIDTH,
			     *y * TILE_HEIGHT - __builtin_clzll(last) / TILE_SIDE * CELL_HEIGHT};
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
	const struct frame_change *change = &history->frames[0];
	struct rect tiles = tiles_under(change->bounds);

	frame->clip_count = 0;
	for (int x = tiles.x0; x < tiles.x1; x++) {
		for (int y = tiles.y0; y < tiles.y1; y++) {
			if (!change->tiles[y * history->across + x])
				continue;

			struct rect area =
				rect_intersect(take_run(history, x, &y, tiles.y1), change->bounds);

			if (!rect_is_empty(area))
				add_clip(frame, area);
		}
	}
}
