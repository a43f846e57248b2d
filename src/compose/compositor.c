#include "compose/compositor.h"

#include "base/memory.h"
#include "compose/crew.h"
#include "compose/history.h"
#include "compose/output.h"
#include "compose/visibility.h"

#include <assert.h>
#include <stdlib.h>

enum {
	/* Work counts each cell once for every source that shows in it. This much is about 3
	 * million arm64 instructions: a third of a refresh on a Pi 3. */
	HEAVY_WORK = 50000,
	/* From this many cells up, a frame would only push the images out of the cache. */
	STREAMED_CELLS = 3000,
	CACHE_LINE = 64,
};

struct painter {
	struct visibility visibility;
	int64_t pixels, cells, work;
	char apart[CACHE_LINE];
};

struct compositor {
	struct scene *scene;
	const struct kernels *kernels;
	struct history history;
	struct frame frame;
	int64_t last_cells, last_work;

	bool show_damage;
	struct change tinted; /* in the last frame, and so changed again in this one */

	/* The frame being drawn. */
	const struct surface *surface;
	bool everything, streamed;
	struct rect tiles;
	atomic_int next_row;

	struct crew *crew;
	int painter_count;
	struct painter painters[CREW_MAX];
};

static void cells_add(struct cells *cells, const struct cells *more)
{
	for (int band = 0; band < TILE_BANDS; band++)
		cells->bands[band] |= more->bands[band];
}

/* The cells of a tile that lie on the panel. */
static struct cells whole_tile(struct size panel, struct point corner)
{
	uint32_t span = cells_touched(0, int_min(panel.width - corner.x, TILE_WIDTH));
	struct cells cells;

	for (int band = 0; band < TILE_BANDS; band++)
		cells.bands[band] = corner.y + band * CELL_HEIGHT < panel.height ? span : 0;
	return cells;
}

static void paint_band(const struct compositor *compositor, struct painter *painter,
		       struct point corner, int index, uint32_t cells)
{
	struct size panel = compositor->scene->panel;
	int count = __builtin_popcount(cells);
	int overhang = corner.x + (highest_bit(cells) + 1) * CELL_WIDTH - panel.width;
	struct band band;
	int stacked = visibility_band(&painter->visibility, index, cells, &band);

	corner.y += index * CELL_HEIGHT;
	painter->cells += count;
	painter->work += count * stacked / __builtin_popcount(band.starts);
	painter->pixels += (count * CELL_WIDTH - int_max(overhang, 0)) *
			   int_min(CELL_HEIGHT, panel.height - corner.y);
	output_band(compositor->kernels, compositor->surface, compositor->streamed, corner, &band);
}

static void paint_tile(const struct compositor *compositor, struct painter *painter, int x, int y)
{
	const struct scene *scene = compositor->scene;
	const struct change *frames = compositor->history.frames;
	int index = y * scene->damage.across + x;
	struct tile_query query = {.corner = {x * TILE_WIDTH, y * TILE_HEIGHT},
				   .changed = &scene->damage.tiles[index].cells,
				   .top_rank = scene->damage.tiles[index].top_rank,
				   .tint = compositor->show_damage};

	if (compositor->everything)
		query.stale = whole_tile(scene->panel, query.corner);
	for (int age = 1; !compositor->everything && age < compositor->surface->age; age++)
		cells_add(&query.stale, &frames[age].tiles[index]);
	frames[0].tiles[index] = compositor->tinted.tiles[index];
	cells_add(&query.stale, &frames[0].tiles[index]);
	if (!(cells_columns(&query.stale) | cells_columns(query.changed)))
		return;

	visibility_resolve(&painter->visibility, scene, &query);
	cells_add(&frames[0].tiles[index], query.changed);
	compositor->tinted.tiles[index] = query.tint ? *query.changed : (struct cells){0};
	for (int band = 0; band < TILE_BANDS; band++) {
		uint32_t cells = query.stale.bands[band] | query.changed->bands[band];

		if (cells)
			paint_band(compositor, painter, query.corner, band, cells);
	}
}

static void paint_rows(void *data, int member)
{
	struct compositor *compositor = data;
	struct rect tiles = compositor->tiles;

	for (int y; (y = atomic_fetch_add(&compositor->next_row, 1)) < tiles.y1;)
		for (int x = tiles.x0; x < tiles.x1; x++)
			paint_tile(compositor, &compositor->painters[member], x, y);
	compositor->kernels->flush();
}

struct compositor *compositor_create(struct scene *scene, int threads)
{
	struct compositor *compositor = memory_create(1, sizeof *compositor);
	size_t tile_count = (size_t)scene->damage.across * (size_t)scene->damage.down;

	compositor->scene = scene;
	compositor->kernels = kernels_best();
	compositor->tinted.tiles = memory_create(tile_count, sizeof(struct cells));
	history_init(&compositor->history, scene->panel);
	compositor->painter_count = int_clamp(threads, 1, CREW_MAX);
	for (int i = 0; i < compositor->painter_count; i++)
		visibility_init(&compositor->painters[i].visibility);
	compositor->crew = crew_create(compositor->painter_count, paint_rows, compositor);
	return compositor;
}

void compositor_destroy(struct compositor *compositor)
{
	if (!compositor)
		return;
	crew_destroy(compositor->crew);
	for (int i = 0; i < compositor->painter_count; i++)
		visibility_finish(&compositor->painters[i].visibility);
	history_finish(&compositor->history);
	free(compositor->tinted.tiles);
	free(compositor);
}

void compositor_show_damage(struct compositor *compositor, bool show)
{
	compositor->show_damage = show;
}

void compositor_use_kernels(struct compositor *compositor, const struct kernels *kernels)
{
	compositor->kernels = kernels;
}

/* About how many cells this frame will paint. */
static int64_t expected_cells(const struct compositor *compositor)
{
	const struct damage *damage = &compositor->scene->damage;
	struct rect tiles = compositor->tiles;
	int64_t count = 0;

	if (compositor->everything)
		return rect_area(tiles) * BAND_CELLS * TILE_BANDS;
	/* One band speaks for its tile. */
	for (int y = tiles.y0; y < tiles.y1; y++)
		for (int x = tiles.x0; x < tiles.x1; x++)
			count += __builtin_popcount(
				damage->tiles[y * damage->across + x].cells.bands[0]);
	return count * TILE_BANDS;
}

/* Sets the frame up, and returns whether it is heavy. */
static bool plan_frame(struct compositor *compositor, const struct surface *surface)
{
	struct history *history = &compositor->history;
	struct rect changed = compositor->scene->damage.bounds;
	struct rect area = rect_union(changed, compositor->tinted.bounds);

	compositor->surface = surface;
	compositor->everything = !surface->age || surface->age > history->known;
	history_begin_frame(history, area);
	for (int age = 1; !compositor->everything && age < surface->age; age++)
		area = rect_union(area, history->frames[age].bounds);
	compositor->tiles = tiles_under(compositor->everything ? rect_of(surface->size) : area);
	atomic_store(&compositor->next_row, compositor->tiles.y0);

	/* The tint covers whole cells, which may reach past the changed pixels. */
	if (compositor->show_damage)
		history->frames[0].bounds = rect_of(surface->size);
	compositor->tinted.bounds =
		compositor->show_damage ? rect_of(surface->size) : (struct rect){0};

	int64_t cells = expected_cells(compositor);

	compositor->streamed =
		cells >= STREAMED_CELLS &&
		((uintptr_t)surface->pixels | (uintptr_t)surface->pitch) % CACHE_LINE == 0;
	return cells * compositor->last_work > HEAVY_WORK * compositor->last_cells;
}

static void sum_up(struct compositor *compositor)
{
	compositor->frame.pixels = compositor->last_cells = compositor->last_work = 0;
	for (int i = 0; i < compositor->painter_count; i++) {
		struct painter *painter = &compositor->painters[i];

		compositor->frame.pixels += painter->pixels;
		compositor->last_cells += painter->cells;
		compositor->last_work += painter->work;
		painter->pixels = painter->cells = painter->work = 0;
	}
}

const struct frame *compositor_draw(struct compositor *compositor, const struct surface *surface)
{
	struct scene *scene = compositor->scene;
	struct frame *frame = &compositor->frame;

	assert(size_equal(surface->size, scene->panel));
	scene_settle(scene);
	damage_complete(&scene->damage);
	if (plan_frame(compositor, surface))
		crew_run(compositor->crew);
	else
		paint_rows(compositor, 0);
	damage_clear(&scene->damage);
	sum_up(compositor);

	if (compositor->everything) {
		frame->clips[0] = rect_of(surface->size);
		frame->clip_count = 1;
	} else {
		history_clips(&compositor->history, frame);
	}
	return frame;
}
