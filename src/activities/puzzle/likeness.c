#include "activities/puzzle/likeness.h"

#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>

/* A tile is judged by the mean colours of its blocks. The limits are for the block and the channel
 * that differ most, out of 255. */
enum { BLOCKS = 12, TWIN_LIMIT = 3, ALIKE_LIMIT = 14, SOFT_ALIKE_LIMIT = 24, RESEMBLE_LIMIT = 64 };

/* A tile is soft if, in each block, pixels that are GRAIN apart differ by little on average. */
enum { GRAIN = 3, SOFT_LIMIT = 5 };

/* Blocks are measured only when asked for, since most tiles differ in the first few. */
struct tile_signature {
	const struct bitmap *picture;
	struct rect area;
	int measured;
	enum { DETAIL_UNKNOWN, DETAIL_SOFT, DETAIL_SHARP } detail;
	uint8_t levels[BLOCKS * BLOCKS][3];
};

struct rect patch_of(struct size picture, struct size grid, int cell)
{
	struct point origin = {cell % grid.width * picture.width / grid.width,
			       cell / grid.width * picture.height / grid.height};

	return rect_at(origin, (struct size){(picture.width + grid.width - 1) / grid.width,
					     (picture.height + grid.height - 1) / grid.height});
}

static void average(const struct bitmap *picture, struct rect block, uint8_t levels[3])
{
	uint64_t red_and_blue = 0;
	uint64_t green = 0;
	uint64_t count = (uint64_t)rect_width(block) * (uint64_t)rect_height(block);

	for (int y = block.y0; y < block.y1; y++) {
		const uint32_t *row = bitmap_row(picture, y);

		for (int x = block.x0; x < block.x1; x++) {
			red_and_blue += (row[x] | (uint64_t)row[x] << 16) & 0xff000000ff;
			green += row[x] & 0xff00;
		}
	}
	levels[0] = (uint8_t)((red_and_blue >> 32) / count);
	levels[1] = (uint8_t)((green >> 8) / count);
	levels[2] = (uint8_t)((uint32_t)red_and_blue / count);
}

/* The rim is left out: the seams hide it, and scaling bleeds the neighbours into it. */
static void sketch_patch(struct tile_signature *signature, const struct bitmap *picture,
			 struct rect patch)
{
	signature->picture = picture;
	signature->area = rect_inset(patch, int_min(rect_width(patch), rect_height(patch)) / 24);
}

static struct rect block_of(const struct tile_signature *signature, int block)
{
	return rect_shift(
		patch_of(rect_size(signature->area), (struct size){BLOCKS, BLOCKS}, block),
		rect_origin(signature->area));
}

static int green_at(const struct bitmap *picture, int x, int y)
{
	return (int)(bitmap_row(picture, y)[x] >> 8 & 255);
}

static bool block_is_soft(const struct tile_signature *signature, struct rect block)
{
	const struct bitmap *picture = signature->picture;
	int sum = 0;
	int count = 0;

	for (int y = int_max(block.y0, signature->area.y0 + GRAIN); y < block.y1; y += 2)
		for (int x = int_max(block.x0, signature->area.x0 + GRAIN); x < block.x1; x += 2) {
			int here = green_at(picture, x, y);

			sum += abs(here - green_at(picture, x - GRAIN, y)) +
			       abs(here - green_at(picture, x, y - GRAIN));
			count += 2;
		}
	return sum <= SOFT_LIMIT * count;
}

static bool is_soft(struct tile_signature *signature)
{
	for (int block = 0; signature->detail == DETAIL_UNKNOWN; block++)
		if (block == BLOCKS * BLOCKS)
			signature->detail = DETAIL_SOFT;
		else if (!block_is_soft(signature, block_of(signature, block)))
			signature->detail = DETAIL_SHARP;
	return signature->detail == DETAIL_SOFT;
}

/* Ask for the blocks in order. */
static const uint8_t *levels_of(struct tile_signature *signature, int block)
{
	if (block == signature->measured)
		average(signature->picture, block_of(signature, block),
			signature->levels[signature->measured++]);
	return signature->levels[block];
}

/* Stops counting once past `limit`. */
static int difference(struct tile_signature *a, struct tile_signature *b, int limit)
{
	int most = 0;

	for (int block = 0; block < BLOCKS * BLOCKS && most <= limit; block++) {
		const uint8_t *ours = levels_of(a, block);
		const uint8_t *theirs = levels_of(b, block);

		for (int channel = 0; channel < 3; channel++)
			most = int_max(most, abs(ours[channel] - theirs[channel]));
	}
	return most;
}

/* A twin is compared with the first of its kind, so that a slow gradient is not all one look. */
static int first_twin(const struct likeness *likeness, struct tile_signature *signatures, int cell)
{
	for (int other = 0; other < cell; other++)
		if (likeness->look[other] == other &&
		    difference(&signatures[cell], &signatures[other], TWIN_LIMIT) <= TWIN_LIMIT)
			return other;
	return cell;
}

static void add_pair(struct cell_pairs *pairs, int a, int b)
{
	pairs->bits[a][b / 8] |= (uint8_t)(1 << b % 8);
	pairs->bits[b][a / 8] |= (uint8_t)(1 << a % 8);
}

/* Returns whether any two tiles are plainly different. */
static bool find_resemblances(struct likeness *likeness, struct tile_signature *signatures,
			      int cells)
{
	bool has_contrast = false;

	for (int a = 0; a < cells; a++)
		for (int b = 0; b <= a; b++)
			if (a == b || difference(&signatures[a], &signatures[b], RESEMBLE_LIMIT) <=
					      RESEMBLE_LIMIT)
				add_pair(&likeness->resembling, a, b);
			else
				has_contrast = true;
	return has_contrast;
}

/* In a picture with no subject that stands out, faint differences are all that there is to go by.
 */
static void find_near_twins(struct likeness *likeness, struct tile_signature *signatures, int cells)
{
	bool has_subject = find_resemblances(likeness, signatures, cells);

	for (int a = 0; a < cells; a++)
		for (int b = 0; b <= a; b++) {
			int apart = a == b ? 0
					   : difference(&signatures[a], &signatures[b],
							SOFT_ALIKE_LIMIT);

			if (likeness->look[a] == likeness->look[b] ||
			    (has_subject && apart <= SOFT_ALIKE_LIMIT && is_soft(&signatures[a]) &&
			     is_soft(&signatures[b])))
				add_pair(&likeness->passing, a, b);
			else if (apart <= ALIKE_LIMIT)
				likeness->numbered[a] = likeness->numbered[b] = true;
		}
}

struct likeness likeness_measure(const struct bitmap *picture, struct size grid)
{
	int cells = grid.width * grid.height;
	struct tile_signature *signatures = memory_create((size_t)cells, sizeof *signatures);
	struct likeness likeness = {0};
	bool blank = true;

	for (int cell = 0; cell < cells; cell++) {
		sketch_patch(&signatures[cell], picture, patch_of(picture->size, grid, cell));
		likeness.look[cell] = (uint8_t)first_twin(&likeness, signatures, cell);
		blank = blank && (!likeness.look[cell] || cell == cells - 1);
	}
	/* If any tile could go anywhere there would be no puzzle. */
	for (int cell = 0; blank && cell < cells; cell++)
		likeness.look[cell] = (uint8_t)cell;
	find_near_twins(&likeness, signatures, cells);
	free(signatures);
	return likeness;
}

bool likeness_suits(const struct likeness *likeness, const struct board *board, int from, int to)
{
	return likeness->look[board_home(board, board->tiles[from])] == likeness->look[to];
}

/* Exchanges the twins that gain most by it, if they gain more than `floor`. */
static bool exchange_twins(const struct likeness *likeness, struct board *board, int floor)
{
	int best_a = NO_CELL;
	int best_b = NO_CELL;

	for (int a = 0; a < board_cells(board); a++)
		for (int b = 0; b < a; b++) {
			int home_a = board->tiles[a] - 1;
			int home_b = board->tiles[b] - 1;

			if (home_a < 0 || home_b < 0 || !likeness_suits(likeness, board, a, home_b))
				continue;

			int gain = board_distance(board, a, home_a) -
				   board_distance(board, a, home_b) +
				   board_distance(board, b, home_b) -
				   board_distance(board, b, home_a);

			if (gain > floor) {
				floor = gain;
				best_a = a;
				best_b = b;
			}
		}
	if (best_a != NO_CELL)
		board_swap(board, best_a, best_b);
	return best_a != NO_CELL;
}

void likeness_simplify(const struct likeness *likeness, struct board *board)
{
	while (exchange_twins(likeness, board, 0))
		continue;
	if (!board_is_solvable(board))
		exchange_twins(likeness, board, INT_MIN);
}
