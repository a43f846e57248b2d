/* vitrine solve TILE...: prints the tiles to slide, in order. */
#include "activities/puzzle/solver.h"
#include "cli/command.h"
#include "cli/options.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

static const struct syntax syntax = {
	.arguments = "TILE...",
	.summary = "Prints the tiles to slide, in order, to bring a square board to 1 2 ... 0.\n"
		   "Give the board row by row, with 0 for the gap: 1 2 3 4 5 6 0 7 8",
	.fewest = 1,
	.most = INT_MAX,
};

/* A board may come as one quoted argument, or with commas. */
static GStrv split_words(char **arguments)
{
	g_autofree char *line = g_strjoinv(" ", arguments);
	GStrv words = g_strsplit_set(line, " ,\t\r\n", -1);
	int count = 0;

	for (char **word = words; *word; word++)
		if (**word)
			words[count++] = *word;
		else
			g_free(*word);
	words[count] = NULL;
	return words;
}

static bool read_tiles(struct board *board, char **words, struct error *error)
{
	bool seen[BOARD_MAX_CELLS] = {0};
	int last = board_cells(board) - 1;

	for (int cell = 0; cell <= last; cell++) {
		guint64 tile;

		if (!g_ascii_string_to_unsigned(words[cell], 10, 0, (guint64)last, &tile, NULL))
			return error_set(error,
					 "\"%s\" is not a tile: expected a number from 0 to %d",
					 words[cell], last);
		if (seen[tile])
			return error_set(error, "tile %d appears twice: give each of 0 to %d once",
					 (int)tile, last);
		seen[tile] = true;
		board->tiles[cell] = (uint16_t)tile;
		if (!tile)
			board->gap = cell;
	}
	return true;
}

static bool read_board(struct board *board, char **words, struct error *error)
{
	int count = (int)g_strv_length(words);
	int side = (int)lround(sqrt(count));

	if (count > BOARD_MAX_CELLS)
		return error_set(error, "%d tiles are too many: the largest board is %dx%d", count,
				 BOARD_MAX_SIDE, BOARD_MAX_SIDE);
	if (side < BOARD_MIN_SIDE || side * side != count)
		return error_set(error,
				 "a square board has 4, 9, 16, 25... numbers, with 0 for the gap, "
				 "and this has %d",
				 count);
	board_init(board, (struct size){side, side});
	if (!read_tiles(board, words, error))
		return false;
	if (!board_is_solvable(board))
		return error_set(error,
				 "this board is unsolvable: sliding cannot change the parity "
				 "of its order; exchange any two tiles to make it solvable");
	return true;
}

static void print_solution(struct board *board)
{
	struct path path = solver_solve(board);

	for (int i = 0; i < path.length; i++) {
		printf("%s%d", i ? " " : "", board->tiles[path.cells[i]]);
		board_slide(board, path.cells[i]);
	}
	putchar('\n');
	path_finish(&path);
}

/* That is a bad tile, and not an unknown option. */
static bool has_negative_number(char **arguments)
{
	for (; *arguments; arguments++)
		if (**arguments == '-' && g_ascii_isdigit((*arguments)[1]))
			return true;
	return false;
}

int command_solve(int argc, char **argv)
{
	struct options options = {.arguments = argv + 1};

	if (!has_negative_number(options.arguments) &&
	    !options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;

	g_auto(GStrv) words = split_words(options.arguments);
	struct board board;
	struct error error;

	if (!read_board(&board, words, &error))
		return report_failure(&error);
	print_solution(&board);
	return STATUS_OK;
}
