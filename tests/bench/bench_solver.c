/* The solver's solutions and CPU time, on random boards and, where the public test data lies beside
 * the checkout, on Korf's hundred. */
#include "activities/puzzle/deal.h"
#include "activities/puzzle/solver.h"
#include "base/memory.h"
#include "base/moment.h"

#include <glib.h>
#include <stdio.h>
#include <sys/resource.h>

static const char KORF[] = "../shared/data/korf100.tsv";

struct visit_counter {
	int boards;
	double moves, bound;
	moment time, slowest;
};

static void measure(struct visit_counter *tally, struct board *board, int bound)
{
	moment start = clock_cpu();
	struct path path = solver_solve(board);
	moment time = clock_cpu() - start;

	for (int i = 0; i < path.length; i++)
		board_slide(board, path.cells[i]);
	g_assert(board_disorder(board) == 0);
	tally->boards++;
	tally->moves += path.length;
	tally->bound += bound;
	tally->time += time;
	tally->slowest = moment_later(tally->slowest, time);
	path_finish(&path);
}

static void print_row(const char *name, const struct visit_counter *tally, const char *bound)
{
	printf("| %s | %d | %.2f | %.2f (%s) | %.2f | %.2f |\n", name, tally->boards,
	       tally->moves / tally->boards, tally->bound / tally->boards, bound,
	       1e3 * moment_seconds(tally->time) / tally->boards,
	       1e3 * moment_seconds(tally->slowest));
}

/* Korf's goal has the gap first, so each board is turned half round and renumbered. */
static void measure_korf(void)
{
	g_autofree char *text = NULL;
	struct visit_counter tally = {0};

	if (!g_file_get_contents(KORF, &text, NULL, NULL)) {
		printf("| Korf's 4x4 | skipped: no %s | | | | |\n", KORF);
		return;
	}

	g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);

	for (char **line = lines + 1; *line; line++) {
		g_auto(GStrv) words = g_strsplit_set(*line, "\t ", -1);
		struct board board = {.columns = 4, .rows = 4};

		for (int cell = 0; cell < 16; cell++) {
			board.tiles[cell] =
				(16 - g_ascii_strtoull(words[18 - cell], NULL, 10)) % 16;
			if (!board.tiles[cell])
				board.gap = cell;
		}
		measure(&tally, &board, (int)g_ascii_strtoull(words[1], NULL, 10));
	}
	print_row("Korf's 4x4", &tally, "optimal");
}

static void measure_random(struct size grid, int count)
{
	g_autofree char *name = g_strdup_printf("Random %dx%d", grid.width, grid.height);
	struct random random = {2718281828};
	struct visit_counter tally = {0};
	struct board board;

	board_init(&board, grid);
	while (count-- > 0) {
		deal_shuffle(&board, &random);
		measure(&tally, &board, board_disorder(&board));
	}
	print_row(name, &tally, "Manhattan");
}

int main(void)
{
	static const struct {
		struct size grid;
		int count;
	} rows[] = {{{3, 3}, 2000}, {{4, 4}, 100}, {{5, 5}, 100}, {{5, 3}, 50},  {{9, 5}, 20},
		    {{6, 6}, 20},   {{8, 8}, 10},  {{18, 3}, 10}, {{14, 8}, 10}, {{64, 64}, 2}};
	struct rusage usage;

	puts("| Boards | Count | Mean moves | Lower bound | Mean ms | Slowest ms |");
	puts("|---|--:|--:|--:|--:|--:|");
	measure_korf();
	for (int i = 0; i < COUNT_OF(rows); i++)
		measure_random(rows[i].grid, rows[i].count);
	getrusage(RUSAGE_SELF, &usage);
	printf("\nPeak memory of the whole process: %.1f MB\n", (double)usage.ru_maxrss / 1024);
	return 0;
}
