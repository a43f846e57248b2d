#include "pick/id_buffer.h"

#include "base/memory.h"
#include "pick/hits.h"

#include <assert.h>
#include <stdlib.h>

static struct patch *patch_at(const struct pick_map *map, struct point at)
{
	return &map->patches[at.y / PATCH * map->scene->grid.columns + at.x / PATCH];
}

static void outdate(void *data, struct rect area)
{
	for (struct pick_map *map = data; map; map = map->next) {
		for (int y = area.y0 / PATCH * PATCH; y < area.y1; y += PATCH) {
			struct patch *patch = patch_at(map, (struct point){area.x0, y});

			for (int x = area.x0 / PATCH * PATCH; x < area.x1; x += PATCH)
				patch++->current = false;
		}
	}
}

struct pick_map *pick_map_create(struct scene *scene)
{
	struct pick_map *map = memory_create(1, sizeof *map);

	map->scene = scene;
	return map;
}

static void stop_watching(struct pick_map *map)
{
	struct pick_map *first = map->scene->watch_data;
	struct pick_map **link = &first;

	while (*link != map)
		link = &(*link)->next;
	*link = map->next;
	map->scene->watch_data = first;
	map->scene->watch = first ? outdate : NULL;
}

void pick_map_destroy(struct pick_map *map)
{
	if (map && map->patches) {
		stop_watching(map);
		for (int i = 0; i < map->scene->grid.rows * map->scene->grid.columns; i++)
			free(map->patches[i].ids);
		free(map->patches);
	}
	free(map);
}

void pick_map_settle(struct pick_map *map)
{
	struct scene *scene = map->scene;

	scene_settle(scene);
	assert(scene->rank_count <= MAX_ID);
	if (map->patches)
		return;
	map->patches = memory_create((size_t)scene->grid.rows * (size_t)scene->grid.columns,
				     sizeof *map->patches);
	map->next = scene->watch_data;
	scene->watch = outdate;
	scene->watch_data = map;
}

static void write_ids(uint32_t *row, uint32_t pixels, uint32_t id)
{
	typedef uint32_t four __attribute__((vector_size(16), aligned(4), may_alias));
	four bits = {1, 2, 4, 8};

	for (int x = 0; x < PATCH; x += 4, bits <<= 4)
		*(four *)(row + x) |= (four)((bits & pixels) != 0) & id;
}

/* From the top down, so that each pixel gets one id, and the search ends once all have one. */
static void paint_patch(const struct scene *scene, uint32_t (*ids)[PATCH], struct point corner)
{
	struct grid_search search = grid_search_square(&scene->grid, scene->rank_count, corner);
	uint32_t taken[PATCH] = {0};
	uint32_t open_rows = UINT32_MAX;

	memset(ids, 0, PATCH * sizeof *ids);
	for (int rank; open_rows && (rank = grid_search_next(&search)) >= 0;) {
		const struct placement *placement = &scene->placements[rank];
		uint32_t rows =
			open_rows & bits_between(int_max(placement->box.y0 - corner.y, 0),
						 int_min(placement->box.y1 - corner.y, PATCH));

		for (; rows && placement->role != TOUCH_THROUGH; rows &= rows - 1) {
			int y = lowest_bit(rows);
			uint32_t hits = placement_hits(
				placement, (struct point){corner.x, corner.y + y}, ~taken[y]);

			if (hits)
				write_ids(ids[y], hits, id_of_rank(rank));
			taken[y] |= hits;
			open_rows &= ~((uint32_t)(taken[y] == UINT32_MAX) << y);
		}
	}
}

const uint32_t *pick_map_ids(struct pick_map *map, struct point at)
{
	struct patch *patch = patch_at(map, at);
	struct point within = {at.x % PATCH, at.y % PATCH};

	if (!patch->current) {
		if (!patch->ids)
			patch->ids = memory_resize(NULL, PATCH, sizeof *patch->ids);
		paint_patch(map->scene, patch->ids, point_subtract(at, within));
		patch->current = true;
	}
	return &patch->ids[within.y][within.x];
}
