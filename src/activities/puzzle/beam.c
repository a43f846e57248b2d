#include "activities/puzzle/beam.h"

#include "activities/puzzle/heuristic.h"
#include "base/memory.h"
#include "base/random.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
	MAX_WIDTH = 2000,
	MAX_NODES = 800000,
	SEEN_BITS = 16,
	RANKS = 512, /* scores this far behind the best all count as one */
};

struct node {
	uint64_t hash;
	int score;
	uint8_t gap, before;
};

/* How a position was reached. */
struct link {
	uint16_t parent;
	uint8_t cell;
};

struct candidate {
	int score;
	struct link link;
};

struct generation {
	struct node nodes[MAX_WIDTH];
	uint8_t *tiles;
	int count;
};

struct beam {
	struct heuristic *heuristic;
	int cells, width;
	/* A position's hash is the sum of each tile's key times its cell's, less the solved sum. */
	uint64_t tile_keys[GRID_MAX_CELLS], cell_keys[GRID_MAX_CELLS];
	/* Recent positions, which are not entered again. A clash only loses a candidate. */
	uint32_t seen[1 << SEEN_BITS];
	struct generation generations[2];
	struct candidate candidates[3 * MAX_WIDTH + 1], ranked[3 * MAX_WIDTH + 1];
	struct link *trail; /* `width` links for each step */
};

static void seed(struct beam *beam, const struct board *board)
{
	struct generation *first = beam->generations;
	struct random random = {0};

	for (int i = 0; i < beam->cells; i++) {
		beam->tile_keys[i] = i ? random_next(&random) | 1 : 0;
		beam->cell_keys[i] = random_next(&random);
	}
	first->count = 1;
	first->nodes[0].gap = first->nodes[0].before = (uint8_t)board->gap;
	for (int cell = 0; cell < beam->cells; cell++) {
		int tile = board->tiles[cell];

		first->tiles[cell] = (uint8_t)tile;
		first->nodes[0].hash +=
			beam->tile_keys[tile] *
			(beam->cell_keys[cell] - beam->cell_keys[board_home(board, tile)]);
	}
}

/* Lists every step but the one back, and returns how many. */
static int expand(struct beam *beam, const struct generation *from)
{
	struct candidate *next = beam->candidates;

	for (int parent = 0; parent < from->count; parent++) {
		const struct node *node = &from->nodes[parent];
		const uint8_t *tiles = from->tiles + parent * beam->cells;
		uint8_t steps[4];
		int count = 0;

		for (int side = 0; side < 4; side++) {
			steps[count] = beam->heuristic->beside[node->gap][side];
			count += (steps[count] != node->gap) & (steps[count] != node->before);
		}
		for (int i = 0; i < count; i++)
			*next++ = (struct candidate){
				.score = node->score + heuristic_step(beam->heuristic, tiles,
								      steps[i], node->gap),
				.link = {.parent = (uint16_t)parent, .cell = steps[i]}};
	}
	return (int)(next - beam->candidates);
}

/* A counting sort, best first. */
static void rank(struct beam *beam, int count)
{
	int starts[RANKS + 1] = {0};
	int best = INT_MAX;

	for (int i = 0; i < count; i++)
		best = int_min(best, beam->candidates[i].score);
	for (int i = 0; i < count; i++)
		starts[int_min(beam->candidates[i].score - best, RANKS - 1) + 1]++;
	for (int i = 1; i < RANKS; i++)
		starts[i] += starts[i - 1];
	for (int i = 0; i < count; i++)
		beam->ranked[starts[int_min(beam->candidates[i].score - best, RANKS - 1)]++] =
			beam->candidates[i];
}

static bool is_solved(const uint8_t *tiles, int cells)
{
	for (int cell = 0; cell < cells - 1; cell++)
		if (tiles[cell] != cell + 1)
			return false;
	return true;
}

/* Takes one step from every position. Returns whether the last one kept is solved. */
static bool advance(struct beam *beam, const struct generation *from, struct generation *to,
		    struct link *links)
{
	int count = expand(beam, from);

	rank(beam, count);
	to->count = 0;
	for (int i = 0; i < count && to->count < beam->width; i++) {
		struct link link = beam->ranked[i].link;
		const struct node *parent = &from->nodes[link.parent];
		const uint8_t *old = from->tiles + link.parent * beam->cells;
		uint8_t *tiles = to->tiles + to->count * beam->cells;
		uint64_t hash = parent->hash +
				beam->tile_keys[old[link.cell]] *
					(beam->cell_keys[parent->gap] - beam->cell_keys[link.cell]);
		uint32_t *seen = &beam->seen[hash >> (64 - SEEN_BITS)];
		uint32_t mark = (uint32_t)(hash >> 16) | 1;

		if (*seen == mark)
			continue;
		*seen = mark;
		memcpy(tiles, old, (size_t)beam->cells);
		tiles[parent->gap] = old[link.cell];
		tiles[link.cell] = 0;
		links[to->count] = link;
		to->nodes[to->count++] = (struct node){.hash = hash,
						       .score = beam->ranked[i].score,
						       .gap = link.cell,
						       .before = parent->gap};
		if (!hash && is_solved(tiles, beam->cells))
			return true;
	}
	return false;
}

static void retrace(const struct beam *beam, int length, int index, struct path *path)
{
	uint16_t *steps = path_extend(path, length);

	while (length-- > 0) {
		struct link link = beam->trail[length * beam->width + index];

		steps[length] = link.cell;
		index = link.parent;
	}
}

static bool search(struct beam *beam, int longest, struct path *path)
{
	for (int step = 0; step < longest; step++) {
		struct generation *to = &beam->generations[(step + 1) % 2];

		if (advance(beam, &beam->generations[step % 2], to,
			    beam->trail + step * beam->width)) {
			retrace(beam, step + 1, to->count - 1, path);
			return true;
		}
	}
	return false;
}

bool beam_solve(const struct board *board, struct path *path)
{
	int disorder = board_disorder(board);

	if (!disorder)
		return true;

	struct beam *beam = memory_create(1, sizeof *beam);
	int longest = 5 * disorder / 2 + 60;

	beam->heuristic = heuristic_create(board);
	beam->cells = board_cells(board);
	beam->width = int_min(MAX_NODES / longest, MAX_WIDTH);
	beam->trail = memory_resize(NULL, (size_t)longest * beam->width, sizeof *beam->trail);
	for (int i = 0; i < 2; i++)
		beam->generations[i].tiles = memory_create(beam->width, beam->cells);
	seed(beam, board);

	bool solved = search(beam, longest, path);

	for (int i = 0; i < 2; i++)
		free(beam->generations[i].tiles);
	free(beam->trail);
	free(beam->heuristic);
	free(beam);
	return solved;
}
