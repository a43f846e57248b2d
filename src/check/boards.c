#include "check/boards.h"

#include "base/headroom.h"

#include <stdio.h>

/* The speeds are those of memcpy, from ThomasKaiser/sbc-bench. */
const struct board_model board_models[] = {
	{"Pi Zero 2 W", 512, 416, 1300},
	{"Pi 3 B+", 1024, 906, 1120},
	{"Pi 4", 1024, 906, 2460},
	{"Pi 5", 1024, 906, 5270},
	{NULL},
};

/* Code, libraries and fonts. */
enum { PROGRAM_BYTES = 13 << 20, DISPLAY_BUFFERS = 2, PIXEL_BYTES = 4 };

/* The kiosk refuses a load before the last of its memory has gone. */
enum { UNUSED_BYTES = 16 << 20 };

static const double refresh_ms = 1000.0 / 60;

struct resource_use boards_worst_load(const struct checker *checker)
{
	struct resource_use worst = checker->shell;

	for (int i = 0; i < checker->exhibit->activity_count; i++) {
		const struct resource_use *load = &checker->loads[i];

		worst.picture_bytes = MAX(worst.picture_bytes, load->picture_bytes);
		worst.peak_bytes = MAX(worst.peak_bytes, load->peak_bytes);
		worst.heaviest_frame = MAX(worst.heaviest_frame, load->heaviest_frame);
	}
	return worst;
}

static int64_t counted_bytes(const struct checker *checker, const struct resource_use *load)
{
	return PROGRAM_BYTES + (int64_t)load->picture_bytes +
	       DISPLAY_BUFFERS * bitmap_bytes(checker->screen.size);
}

/* A measurement wavers from run to run, so the count is given wherever the two agree. They part
 * where a file takes far more to read than to hold. */
int boards_megabytes(const struct checker *checker, const struct resource_use *load)
{
	int64_t counted = counted_bytes(checker, load);
	bool agree = !load->peak_bytes || llabs(counted - load->peak_bytes) < load->peak_bytes / 7;

	return (int)(((agree ? counted : load->peak_bytes) + (1 << 19)) >> 20);
}

/* A copy reads a pixel and writes it. A blend is done in the cache, so it only reads one more. */
int64_t boards_weigh_frame(const struct frame *frame)
{
	return frame->pixels + frame->blended / 2;
}

double boards_frame_time(const struct board_model *board, int64_t weight)
{
	return (double)weight * PIXEL_BYTES / (board->copied_per_second * 1e3);
}

static bool lacks_memory(const struct checker *checker, const struct board_model *board)
{
	struct resource_use worst = boards_worst_load(checker);

	return ((int64_t)boards_megabytes(checker, &worst) << 20) + UNUSED_BYTES >
	       headroom_of_board((int64_t)board->usable_megabytes << 20);
}

static bool is_slow(const struct checker *checker, const struct board_model *board)
{
	return boards_frame_time(board, boards_worst_load(checker).heaviest_frame) > refresh_ms;
}

const char *boards_verdict(const struct checker *checker, const struct board_model *board)
{
	if (lacks_memory(checker, board))
		return "short of memory";
	return is_slow(checker, board) ? "drops frames" : "keeps up";
}

static char *list_boards(const struct checker *checker,
			 bool (*fails)(const struct checker *, const struct board_model *))
{
	GString *names = g_string_new(NULL);

	for (const struct board_model *board = board_models; board->name; board++)
		if (fails(checker, board))
			g_string_append_printf(names, "%s%s", names->len ? ", " : "", board->name);

	const char *last = g_strrstr(names->str, ", ");

	if (last) {
		gssize at = last - names->str;

		g_string_insert(g_string_erase(names, at, 1), at, " or");
	}
	return g_string_free(names, !names->len);
}

static bool has_memory(const struct checker *checker, const struct board_model *board)
{
	return !lacks_memory(checker, board);
}

char *boards_summary(const struct checker *checker)
{
	g_autofree char *too_small = list_boards(checker, lacks_memory);
	g_autofree char *enough = list_boards(checker, has_memory);

	if (!too_small || checker->findings.counts[SEVERITY_ERROR])
		return checker_summary(checker);
	return g_strdup_printf("Not ready for a %s: it needs the memory of a %s", too_small,
			       enough ? enough : "board with more than 1 GB");
}

void boards_advise(struct checker *checker)
{
	struct resource_use worst = boards_worst_load(checker);
	g_autofree char *short_of_memory = list_boards(checker, lacks_memory);
	g_autofree char *slow = list_boards(checker, is_slow);

	if (short_of_memory)
		checker_report(
			checker, SEVERITY_ADVICE, (struct location){0},
			"an estimated %d MB of memory is too much for a %s: use a board with more, or %s",
			boards_megabytes(checker, &worst), short_of_memory,
			worst.peak_bytes > 2 * counted_bytes(checker, &worst)
				? "save the largest files smaller, or as PNG or ordinary (baseline) JPEG"
				: "merge large layers and use fewer frames");
	if (slow)
		checker_report(
			checker, SEVERITY_ADVICE, (struct location){0},
			"the heaviest frame is estimated to miss a refresh on a %s: merge see-through layers, use a faster board, or set the screen to fewer pixels",
			slow);
}

void boards_print(const struct checker *checker)
{
	struct resource_use worst = boards_worst_load(checker);

	printf("\n%-14s%-19s%s\n", "Estimated", "Memory needed", "Heaviest frame");
	for (const struct board_model *board = board_models; board->name; board++)
		printf("%-12s%4d of %4d MB    %5.1f of %.1f ms   %s\n", board->name,
		       boards_megabytes(checker, &worst), board->megabytes,
		       boards_frame_time(board, worst.heaviest_frame), refresh_ms,
		       boards_verdict(checker, board));
	putchar('\n');
}
