#include "compose/compositor.h"

#include "base/memory.h"
#include "compose/history.h"
#include "compose/output.h"
#include "compose/thread_pool.h"
#include "compose/visibility.h"

#include <assert.h>
#include <stdlib.h>

enum {
	/* Work is counted in blended cells. These say about what the other kinds cost. */
	COPIES_PER_BLEND = 5,
	BLENDS_PER_TURN = 5,
	CELL_PIXELS = CELL_WIDTH * CELL_HEIGHT,
	/* From this many cells up, a frame would only push the images out of the cache, unless the
	 * screen is so small that the buffers fit there too. */
	STREAMED_CELLS = 3000,
	SMALL_SCREEN = 800 * 600,
	CACHE_LINE = 64,
};

struct painter {
	struct visibility visibility;
	int64_t pixels, cells;
};

struct compositor {
	struct scene *scene;
	const struct kernels *kernels;
	struct history history;
	struct frame frame;
	int64_t last_cells, last_work;

	bool show_damage;
	struct frame_change tinted; /* in the last frame, and so changed again in this one */

	/* The frame being drawn. */
	const struct surface *surface;
	bool everything;
	enum output output;
	struct rect tiles;
	atomic_int next_row;

	struct thread_pool *pool;
	int painter_count;
	struct painter *painters;
};

static void paint_tile(const struct compositor *compositor, struct painter *painter,
		       const struct tile_query *query, cell_set *changed)
{
	struct recipe *recipe = &painter->visibility.recipe;
	uint8_t *pixels = surface_at(compositor->surface, query->corner);

	*changed = visibility_resolve(&painter->visibility, compositor->scene, query);

	cell_set cells = query->stale | *changed;
	int count = cells_count(cells);

	painter->cells += count;
	painter->pixels += count * CELL_PIXELS;
	if (recipe->sampling_count)
		sample_grounds(compositor->kernels->samplers, recipe, compositor->output, pixels,
			       compositor->surface->pitch);
	compositor->kernels->paint[compositor->output](recipe, pixels, compositor->surface->pitch);
	if (cells & query->held)
		painter->pixels -= output_held(compositor->surface, query->corner, recipe,
					       cells & query->held);
}

static void visit_tile(const struct compositor *compositor, struct painter *painter, int x, int y)
{
	const struct damage *damage = &compositor->scene->damage;
	const struct frame_change *frames = compositor->history.frames;
	int index = y * damage->across + x;
	struct tile_query query = {
		.corner = {x * TILE_WIDTH, y * TILE_HEIGHT},
		.stale = compositor->tinted.tiles[index],
		.changed = damage->tiles[index].cells,
		.top_rank = damage->ranks_forgotten ? RANK_UNKNOWN : damage->tiles[index].top_rank,
		.tint = compositor->show_damage};
	cell_set changed;

	if (compositor->everything)
		query.stale = cells_touched(output_part(compositor->surface, query.corner));
	else
		for (int age = 1; age < compositor->surface->age; age++)
			query.stale |= frames[age].tiles[index];
	if (!(query.stale | query.changed))
		return;
	query.held = output_cells_to_hold(compositor->surface, query.corner);
	paint_tile(compositor, painter, &query, &changed);
	frames[0].tiles[index] = compositor->tinted.tiles[index] | changed;
	compositor->tinted.tiles[index] = query.tint ? changed : 0;
}

static void paint_rows(void *data, int member)
{
	struct compositor *compositor = data;
	struct rect tiles = compositor->tiles;

	for (int y; (y = atomic_fetch_add(&compositor->next_row, 1)) < tiles.y1;)
		for (int x = tiles.x0; x < tiles.x1; x++)
			visit_tile(compositor, &compositor->painters[member], x, y);
	compositor->kernels->flush();
}

struct compositor *compositor_create(struct scene *scene, int threads)
{
	struct compositor *compositor = memory_create(1, sizeof *compositor);
	size_t tile_count = (size_t)scene->damage.across * (size_t)scene->damage.down;

	compositor->scene = scene;
	compositor->kernels = kernels_best();
	compositor->tinted.tiles = memory_create(tile_count, sizeof(cell_set));
	history_init(&compositor->history, scene->panel);
	compositor->painter_count = int_clamp(threads, 1, THREAD_POOL_MAX);
	compositor->painters = memory_create_aligned(
		(size_t)compositor->painter_count * sizeof(struct painter), CACHE_LINE);
	for (int i = 0; i < compositor->painter_count; i++)
		visibility_init(&compositor->painters[i].visibility);
	compositor->pool = thread_pool_create(compositor->painter_count, paint_rows, compositor);
	return compositor;
}

void compositor_destroy(struct compositor *compositor)
{
	if (!compositor)
		return;
	thread_pool_destroy(compositor->pool);
	for (int i = 0; i < compositor->painter_count; i++)
		visibility_finish(&compositor->painters[i].visibility);
	history_finish(&compositor->history);
	free(compositor->painters);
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
		return rect_area(tiles) * TILE_CELLS;
	/* A row of tiles speaks for the three below it. */
	for (int y = tiles.y0; y < tiles.y1; y += 4)
		for (int x = tiles.x0; x < tiles.x1; x++)
			count += cells_count(damage->tiles[y * damage->across + x].cells) *
				 int_min(tiles.y1 - y, 4);
	return count;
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

	bool streamed = cells >= STREAMED_CELLS &&
			rect_area(rect_of(surface->size)) > SMALL_SCREEN &&
			((uintptr_t)surface->pixels | (uintptr_t)surface->pitch) % CACHE_LINE == 0;

	compositor->output = surface->format == FORMAT_RGB565 ? OUTPUT_RGB565
			     : streamed                       ? OUTPUT_XRGB_STREAMED
							      : OUTPUT_XRGB;
	return cells * compositor->last_work >
	       compositor->kernels->heavy_work * compositor->last_cells;
}

/* Adds a painter's counts to the frame's, and starts them again. */
static void take_counts(struct frame *frame, struct painter *painter)
{
	struct visibility *visibility = &painter->visibility;
	int64_t *sampled = visibility->sampled;

	frame->pixels += painter->pixels;
	frame->blended += visibility->blends * CELL_PIXELS;
	frame->tinted += visibility->tints * CELL_PIXELS;
	frame->scaled += sampled[PATH_SCALED] * CELL_PIXELS;
	frame->turned += (sampled[PATH_TURNED] + sampled[PATH_SCALAR]) * CELL_PIXELS;
	frame->converted += sampled[PATH_FILM] * CELL_PIXELS;
	frame->visits += visibility->visits;
	painter->pixels = painter->cells = 0;
	visibility->blends = visibility->tints = visibility->visits = 0;
	memset(visibility->sampled, 0, sizeof visibility->sampled);
}

static void sum_up(struct compositor *compositor)
{
	struct frame *frame = &compositor->frame;

	frame->pixels = frame->blended = frame->visits = compositor->last_cells = 0;
	frame->tinted = frame->scaled = frame->turned = frame->converted = 0;
	for (int i = 0; i < compositor->painter_count; i++) {
		compositor->last_cells += compositor->painters[i].cells;
		take_counts(frame, &compositor->painters[i]);
	}
	compositor->last_work = compositor->last_cells / COPIES_PER_BLEND +
				(frame->blended + frame->scaled + frame->converted +
				 frame->turned * BLENDS_PER_TURN) /
					CELL_PIXELS;
}

const struct frame *compositor_draw(struct compositor *compositor, const struct surface *surface)
{
	struct scene *scene = compositor->scene;
	struct frame *frame = &compositor->frame;

	assert(size_equal(surface->size, scene->panel));
	scene_settle(scene);
	damage_complete(&scene->damage);
	pose_caches_update(scene);
	if (plan_frame(compositor, surface) && compositor->painter_count > 1)
		thread_pool_run(compositor->pool);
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

void compositor_repaint(struct compositor *compositor, const struct surface *surface,
			struct rect area)
{
	struct rect tiles = tiles_under(area);
	cell_set changed;

	assert(size_equal(surface->size, compositor->scene->panel));
	compositor->surface = surface;
	compositor->output = surface->format == FORMAT_RGB565 ? OUTPUT_RGB565 : OUTPUT_XRGB;
	for (int y = tiles.y0; y < tiles.y1; y++) {
		for (int x = tiles.x0; x < tiles.x1; x++) {
			struct point corner = {x * TILE_WIDTH, y * TILE_HEIGHT};
			const struct tile_query query = {
				.corner = corner,
				.stale = cells_touched(output_part(surface, corner)),
				.held = output_cells_to_hold(surface, corner),
				.top_rank = RANK_UNKNOWN};

			paint_tile(compositor, compositor->painters, &query, &changed);
		}
	}
	take_counts(&(struct frame){0}, compositor->painters);
}
