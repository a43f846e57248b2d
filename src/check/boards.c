#include "check/boards.h"

#include <stdio.h>

/* The speeds are those of memcpy, from ThomasKaiser/sbc-bench. */
const struct board_model board_models[] = {
	{"Pi Zero 2 W", 512, 1300},
	{"Pi 3 B+", 1024, 1120},
	{"Pi 4", 1024, 2460},
	{"Pi 5", 1024, 5270},
	{NULL},
};

/* Code, libraries, fonts and decoders. */
enum { PROGRAM_BYTES = 16 << 20, DISPLAY_BUFFERS = 3, PIXEL_BYTES = 4 };

static const double refresh_ms = 1000.0 / 60;

struct load boards_worst_load(const struct inspection *inspection)
{
	struct load worst = inspection->shell;

	for (int i = 0; i < inspection->exhibit->activity_count; i++) {
		const struct load *load = &inspection->loads[i];

		worst.picture_bytes = MAX(worst.picture_bytes, load->picture_bytes);
		worst.heaviest_frame = MAX(worst.heaviest_frame, load->heaviest_frame);
	}
	worst.picture_bytes += inspection->decoding_bytes;
	return worst;
}

int boards_megabytes(const struct inspection *inspection, const struct load *load)
{
	int64_t buffers =
		rect_area(rect_of(inspection->screen.size)) * DISPLAY_BUFFERS * PIXEL_BYTES;

	return (int)((PROGRAM_BYTES + buffers + (int64_t)load->picture_bytes + (1 << 20) - 1) >>
		     20);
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

/* The system and the kernel's own display memory need the other half. */
static bool lacks_memory(const struct inspection *inspection, const struct board_model *board)
{
	struct load worst = boards_worst_load(inspection);

	return boards_megabytes(inspection, &worst) > board->megabytes / 2;
}

static bool is_slow(const struct inspection *inspection, const struct board_model *board)
{
	return boards_frame_time(board, boards_worst_load(inspection).heaviest_frame) > refresh_ms;
}

const char *boards_verdict(const struct inspection *inspection, const struct board_model *board)
{
	if (lacks_memory(inspection, board))
		return "short of memory";
	return is_slow(inspection, board) ? "drops frames" : "keeps up";
}

static char *list_boards(const struct inspection *inspection,
			 bool (*fails)(const struct inspection *, const struct board_model *))
{
	GString *names = g_string_new(NULL);

	for (const struct board_model *board = board_models; board->name; board++)
		if (fails(inspection, board))
			g_string_append_printf(names, "%s%s", names->len ? ", " : "", board->name);
	return g_string_free(names, !names->len);
}

void boards_advise(struct inspection *inspection)
{
	struct load worst = boards_worst_load(inspection);
	g_autofree char *short_of_memory = list_boards(inspection, lacks_memory);
	g_autofree char *slow = list_boards(inspection, is_slow);

	if (short_of_memory)
		findings_add(
			&inspection->findings, ADVICE, (struct spot){0},
			"an estimated %d MB of memory is too much for a %s: use a board with more, or %s",
			boards_megabytes(inspection, &worst), short_of_memory,
			inspection->decoding_bytes > worst.picture_bytes / 2
				? "save the largest pictures as ordinary (baseline) JPEG"
				: "merge large layers and use fewer frames");
	if (slow)
		findings_add(
			&inspection->findings, ADVICE, (struct spot){0},
			"the heaviest frame is estimated to miss a refresh on a %s: merge see-through layers, use a faster board, or set the screen to fewer pixels",
			slow);
}

void boards_print(const struct inspection *inspection)
{
	struct load worst = boards_worst_load(inspection);

	printf("\n%-14s%-19s%s\n", "Estimated", "Memory needed", "Heaviest frame");
	for (const struct board_model *board = board_models; board->name; board++)
		printf("%-12s%4d of %4d MB    %5.1f of %.1f ms   %s\n", board->name,
		       boards_megabytes(inspection, &worst), board->megabytes,
		       boards_frame_time(board, worst.heaviest_frame), refresh_ms,
		       boards_verdict(inspection, board));
	putchar('\n');
}
