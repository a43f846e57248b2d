#include "activities/jigsaw/layout.h"

#include <math.h>

enum { STRIPS = 4 };

/* Beyond its cell, as parts of the cell's shorter side: what a piece takes in all, and what it
 * takes beside another, since a tab seldom faces a tab. */
static const double tabs = 0.5, between = 0.3;

/* The part of the table on one side of the board, and the pieces that it holds across and down. */
struct place_strip {
	struct rect area;
	struct size count;
};

struct piece_room {
	struct vector extent, pitch;
};

static struct piece_room piece_room_of(const struct jigsaw_layout *layout)
{
	struct jigsaw_cut cut = {.grid = layout->grid, .picture = rect_size(layout->board)};
	double gap = between * cut_shorter(&cut);
	double beyond = tabs * cut_shorter(&cut);
	struct vector cell = layout->turns ? (struct vector){cut_longer(&cut), cut_longer(&cut)}
					   : cut_cell(&cut);

	return (struct piece_room){.extent = {cell.x + beyond, cell.y + beyond},
				   .pitch = {cell.x + gap, cell.y + gap}};
}

static int count_along(int length, double extent, double pitch)
{
	return length < extent ? 0 : 1 + (int)((length - extent) / pitch);
}

static struct place_strip strip_of(const struct jigsaw_layout *layout, int index)
{
	struct rect table = layout->table;
	struct rect board = layout->board;
	struct rect tall = layout->has_columns ? table : board;
	struct rect wide = layout->has_columns ? board : table;
	const struct rect areas[STRIPS] = {{table.x0, tall.y0, board.x0, tall.y1},
					   {board.x1, tall.y0, table.x1, tall.y1},
					   {wide.x0, board.y1, wide.x1, table.y1},
					   {wide.x0, table.y0, wide.x1, board.y0}};
	struct piece_room room = piece_room_of(layout);
	struct rect area = areas[index];

	return (struct place_strip){
		.area = area,
		.count = {count_along(rect_width(area), room.extent.x, room.pitch.x),
			  count_along(rect_height(area), room.extent.y, room.pitch.y)}};
}

int jigsaw_place_count(const struct jigsaw_layout *layout)
{
	int count = 0;

	for (int i = 0; i < STRIPS; i++)
		count += (int)rect_area(rect_of(strip_of(layout, i).count));
	return count;
}

/* The room that a strip has to spare is shared out, and a piece may stray over most of its share.
 */
static void spread(int length, int count, double extent, double pitch, int index, int span[2])
{
	double spare = (length - extent - (count - 1) * pitch) / count;
	double middle = extent / 2 + index * (pitch + spare) + spare / 2;
	double stray = fmin(spare * 0.4, extent / 4);

	span[0] = (int)lround(middle - stray);
	span[1] = (int)lround(middle + stray) + 1;
}

struct rect jigsaw_place(const struct jigsaw_layout *layout, int index)
{
	struct piece_room room = piece_room_of(layout);
	struct place_strip strip = strip_of(layout, 0);
	int across[2];
	int down[2];

	for (int i = 1; i < STRIPS && index >= rect_area(rect_of(strip.count)); i++) {
		index -= (int)rect_area(rect_of(strip.count));
		strip = strip_of(layout, i);
	}
	if (!strip.count.width || index >= rect_area(rect_of(strip.count)))
		return rect_at(rect_centre(layout->table), (struct size){1, 1});
	spread(rect_width(strip.area), strip.count.width, room.extent.x, room.pitch.x,
	       index % strip.count.width, across);
	spread(rect_height(strip.area), strip.count.height, room.extent.y, room.pitch.y,
	       index / strip.count.width, down);
	return rect_shift((struct rect){across[0], down[0], across[1], down[1]},
			  rect_origin(strip.area));
}

/* Shrinks the board until every piece has a place. One that leans is half a column off the middle,
 * so that the two sides can hold an odd number of columns between them. */
static struct jigsaw_layout fit_board(struct jigsaw_layout layout, struct size shape,
				      bool is_at_top, bool leans)
{
	struct size table = rect_size(layout.table);
	int count = layout.grid.width * layout.grid.height;

	for (int percent = 98; percent > 0; percent--) {
		struct size room = {table.width * percent / 100, table.height * percent / 100};

		layout.board = rect_centred(size_fit(shape, room), layout.table);
		if (is_at_top)
			layout.board =
				rect_shift(layout.board,
					   (struct point){0, layout.table.y0 + table.height / 100 -
								     layout.board.y0});
		if (leans)
			layout.board = rect_shift(
				layout.board,
				(struct point){-int_min((int)piece_room_of(&layout).pitch.x / 2,
							layout.board.x0 - layout.table.x0),
					       0});
		if (jigsaw_place_count(&layout) >= count)
			break;
	}
	return layout;
}

/* The board lies in the middle, unless it can be clearly larger at the top, or leaning. */
struct jigsaw_layout jigsaw_layout_of(struct rect table, struct size shape, struct size grid,
				      bool turns)
{
	const double top_handicap = 0.88;
	const double leaning_handicap = 0.95;
	struct jigsaw_layout best = {0};
	double most = -1;

	for (int i = 0; i < 8; i++) {
		bool is_at_top = i / 2 % 2;
		bool leans = i / 4;
		struct jigsaw_layout layout = fit_board(
			(struct jigsaw_layout){
				.table = table, .grid = grid, .turns = turns, .has_columns = i % 2},
			shape, is_at_top, leans);
		double worth = (double)rect_area(layout.board) * (is_at_top ? top_handicap : 1) *
			       (leans ? leaning_handicap : 1);

		if (worth > most) {
			most = worth;
			best = layout;
		}
	}
	return best;
}
