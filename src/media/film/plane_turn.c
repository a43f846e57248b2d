#include "media/film/plane_turn.h"

#include <stddef.h>
#include <string.h>

/* A band is as many columns of the source as fill a cache line. */
enum { SIDE = 16, BAND = 64 };

typedef uint8_t byte_row __attribute__((vector_size(SIDE)));

struct plane_turn plane_turn_further(struct plane_turn turn, enum rotation rotation)
{
	for (int i = 0; i < (int)rotation; i++)
		turn = (struct plane_turn){.transposes = !turn.transposes,
					   .mirrors_x = !turn.mirrors_y,
					   .mirrors_y = turn.mirrors_x};
	return turn;
}

/* Four perfect shuffles transpose 16 rows of 16. */
static void transpose_block(const uint8_t *from, ptrdiff_t from_pitch, uint8_t *to,
			    ptrdiff_t to_pitch)
{
	byte_row rows[2][SIDE];

#pragma GCC unroll 16
	for (int i = 0; i < SIDE; i++)
		memcpy(&rows[0][i], from + i * from_pitch, SIDE);
#pragma GCC unroll 32
	for (int step = 0; step < 4 * SIDE / 2; step++) {
		int i = step % (SIDE / 2), side = step / (SIDE / 2) % 2;
		byte_row a = rows[side][i], b = rows[side][i + SIDE / 2];

		rows[!side][2 * i] = __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4,
							     20, 5, 21, 6, 22, 7, 23);
		rows[!side][2 * i + 1] = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27,
								 12, 28, 13, 29, 14, 30, 15, 31);
	}
#pragma GCC unroll 16
	for (int i = 0; i < SIDE; i++)
		memcpy(to + i * to_pitch, &rows[0][i], SIDE);
}

/* The last block of each row and column overlaps the one before. */
static void transpose(const uint8_t *from, ptrdiff_t from_pitch, struct size size, uint8_t *to,
		      ptrdiff_t to_pitch)
{
	if (int_min(size.width, size.height) < SIDE) {
		for (int y = 0; y < size.height; y++)
			for (int x = 0; x < size.width; x++)
				to[x * to_pitch + y] = from[y * from_pitch + x];
		return;
	}
	for (int band = 0; band < size.width; band += BAND) {
		for (int row = 0; row < size.height; row += SIDE) {
			int y = int_min(row, size.height - SIDE);

			for (int column = band; column < int_min(band + BAND, size.width);
			     column += SIDE) {
				int x = int_min(column, size.width - SIDE);

				transpose_block(from + y * from_pitch + x, from_pitch,
						to + x * to_pitch + y, to_pitch);
			}
		}
	}
}

static void reverse_row(const uint8_t *from, int width, uint8_t *to)
{
	uint64_t word;
	int x = 0;

	for (; x + (int)sizeof word <= width; x += sizeof word) {
		memcpy(&word, from + width - x - sizeof word, sizeof word);
		word = __builtin_bswap64(word);
		memcpy(to + x, &word, sizeof word);
	}
	for (; x < width; x++)
		to[x] = from[width - 1 - x];
}

void plane_turn_copy(struct plane_turn turn, struct yuv_plane from, struct size size, uint8_t *to,
		     int pitch)
{
	if (turn.mirrors_y) {
		to += (ptrdiff_t)(plane_turn_size(turn, size).height - 1) * pitch;
		pitch = -pitch;
	}
	if (turn.transposes && turn.mirrors_x) {
		from.bytes += (ptrdiff_t)(size.height - 1) * from.pitch;
		from.pitch = -from.pitch;
	}
	if (turn.transposes) {
		transpose(from.bytes, from.pitch, size, to, pitch);
		return;
	}
	for (ptrdiff_t y = 0; y < size.height; y++) {
		if (turn.mirrors_x)
			reverse_row(from.bytes + y * from.pitch, size.width, to + y * pitch);
		else
			memcpy(to + y * pitch, from.bytes + y * from.pitch, (size_t)size.width);
	}
}
