#include "check/boards.h"

#include "base/headroom.h"
#include "check/film_cost.h"
#include "exhibit/playables.h"

#include <stdio.h>

/* Code, libraries and fonts. */
enum { PROGRAM_BYTES = 13 << 20, DISPLAY_BUFFERS = 2, PIXEL_BYTES = 4 };

/* The kiosk refuses a load before the last of its memory has gone. */
enum { UNUSED_BYTES = 16 << 20 };

/* A fade between two screens may miss a refresh without anyone minding, so a curator is advised
 * only of a frame that takes this many, or of play that is slow on average. */
enum { NOTICEABLE_REFRESHES = 2 };

static const double refresh_ms = 1000.0 / 60;

struct resource_use boards_worst_load(const struct checker *checker)
{
	struct resource_use worst = checker->shell;

	for (int i = 0; i < checker->exhibit->activity_count; i++) {
		const struct resource_use *load = &checker->loads[i];

		worst.picture_bytes = MAX(worst.picture_bytes, load->picture_bytes);
		worst.peak_bytes = MAX(worst.peak_bytes, load->peak_bytes);
		for (int board = 0; board < BOARD_COUNT; board++)
			worst.heaviest_ms[board] =
				MAX(worst.heaviest_ms[board], load->heaviest_ms[board]);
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

void boards_count_frame(struct resource_use *load, const struct frame *frame)
{
	struct frame_work work = frame_work_of(frame);

	load->frames++;
	for (int board = 0; board < BOARD_COUNT; board++) {
		double taken = board_model_milliseconds(&board_models[board], work);

		load->heaviest_ms[board] = MAX(load->heaviest_ms[board], taken);
		load->total_ms[board] += taken;
	}
}

double boards_heaviest_frame(const struct resource_use *load, const struct board_model *board)
{
	return load->heaviest_ms[board - board_models];
}

static bool lacks_memory(const struct checker *checker, const struct board_model *board)
{
	struct resource_use worst = boards_worst_load(checker);

	return ((int64_t)boards_megabytes(checker, &worst) << 20) + UNUSED_BYTES >
	       headroom_of_board((int64_t)board->usable_megabytes << 20);
}

static bool drops_frames(const struct checker *checker, const struct board_model *board)
{
	struct resource_use worst = boards_worst_load(checker);

	return boards_heaviest_frame(&worst, board) > refresh_ms;
}

static bool is_slow(const struct checker *checker, const struct board_model *board)
{
	struct resource_use worst = boards_worst_load(checker);

	for (int i = 0; i < checker->exhibit->activity_count; i++)
		if (checker->loads[i].total_ms[board - board_models] >
		    refresh_ms * (double)checker->loads[i].frames)
			return true;
	return boards_heaviest_frame(&worst, board) > NOTICEABLE_REFRESHES * refresh_ms;
}

/* A file that cannot be probed is reported by the trial. */
static bool probe_picture(const struct playable *playable, struct film_info *film)
{
	return playable->medium == MEDIUM_FILM &&
	       film_probe(playable->path, film, &(struct error){0}) && film->has_picture;
}

/* A bit for each board. */
static unsigned boards_too_slow_for(const struct checker *checker, const struct playable *playable,
				    struct film_info *film)
{
	unsigned boards = 0;

	if (!probe_picture(playable, film))
		return 0;
	for (int board = 0; board < BOARD_COUNT; board++)
		boards |= (unsigned)film_cost_is_too_high(film, checker->screen.size, board)
			  << board;
	return boards;
}

static bool has_heavy_film(const struct checker *checker, const struct board_model *board)
{
	g_autoptr(GArray) playables = playables_list(checker->exhibit);
	struct film_info film;
	unsigned boards = 0;

	for (guint i = 0; i < playables->len; i++)
		boards |= boards_too_slow_for(checker,
					      &g_array_index(playables, struct playable, i), &film);
	return boards >> (board - board_models) & 1;
}

const char *boards_verdict(const struct checker *checker, const struct board_model *board)
{
	if (lacks_memory(checker, board))
		return "short of memory";
	if (is_slow(checker, board))
		return "drops frames";
	if (has_heavy_film(checker, board))
		return "drops frames of film";
	return drops_frames(checker, board) ? "drops frames at its busiest" : "keeps up";
}

static char *name_boards(unsigned boards)
{
	GString *names = g_string_new(NULL);

	for (const struct board_model *board = board_models; board->name; board++)
		if (boards >> (board - board_models) & 1)
			g_string_append_printf(names, "%s%s", names->len ? ", " : "", board->name);

	const char *last = g_strrstr(names->str, ", ");

	if (last) {
		gssize at = last - names->str;

		g_string_insert(g_string_erase(names, at, 1), at, " or");
	}
	return g_string_free(names, !names->len);
}

static char *list_boards(const struct checker *checker,
			 bool (*fails)(const struct checker *, const struct board_model *))
{
	unsigned boards = 0;

	for (int board = 0; board < BOARD_COUNT; board++)
		boards |= (unsigned)fails(checker, &board_models[board]) << board;
	return name_boards(boards);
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

static void advise_on_film(struct checker *checker, const struct playable *playable)
{
	struct film_info film;
	g_autofree char *slow = name_boards(boards_too_slow_for(checker, playable, &film));

	if (!slow)
		return;

	g_autofree char *kind = film_cost_describe(&film);
	g_autofree char *remedy = film_cost_remedy(&film, checker->screen.size);

	checker_report(
		checker, SEVERITY_ADVICE,
		(struct location){.activity = playable->activity, .source = playable->source},
		"%s: %s is estimated to be too heavy for a %s, and would stutter: export it as %s",
		playable->shown, kind, slow, remedy);
}

/* The kiosk's own figures leave out the child, which plays one of an activity's films at a time. */
static void count_decoder(struct checker *checker, const GArray *playables, int activity)
{
	struct resource_use *load = &checker->loads[activity];
	struct film_info film;
	int64_t most = 0;

	for (guint i = 0; i < playables->len; i++) {
		const struct playable *playable = &g_array_index(playables, struct playable, i);

		if (playable->activity == &checker->exhibit->activities[activity] &&
		    probe_picture(playable, &film))
			most = MAX(most, film_cost_bytes(&film));
	}
	load->picture_bytes += (size_t)most;
	load->peak_bytes += load->peak_bytes ? most : 0;
}

static void advise_on_films(struct checker *checker)
{
	g_autoptr(GArray) playables = playables_list(checker->exhibit);

	for (int i = 0; i < checker->exhibit->activity_count; i++)
		count_decoder(checker, playables, i);
	for (guint i = 0; i < playables->len; i++)
		advise_on_film(checker, &g_array_index(playables, struct playable, i));
}

void boards_advise(struct checker *checker)
{
	advise_on_films(checker);

	struct resource_use worst = boards_worst_load(checker);
	g_autofree char *short_of_memory = list_boards(checker, lacks_memory);
	g_autofree char *slow = list_boards(checker, is_slow);

	if (short_of_memory)
		checker_report(
			checker, SEVERITY_ADVICE, (struct location){0},
			"an estimated %d MB of memory is too much for a %s: use a board with more, or %s",
			boards_megabytes(checker, &worst), short_of_memory,
			worst.peak_bytes > 2 * counted_bytes(checker, &worst)
				? "save the largest files smaller, or as PNG or JPEG"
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
		       boards_heaviest_frame(&worst, board), refresh_ms,
		       boards_verdict(checker, board));
	putchar('\n');
}
