/* What it takes to cut a 3:2 picture into a jigsaw for a 1920x1080 screen, once it is decoded. */
#include "activities/jigsaw/layout.h"
#include "activities/jigsaw/piece_set.h"
#include "base/memory.h"
#include "raster/store.h"

#include <stdio.h>

enum { RUNS = 7 };

static void report(int pieces, bool turns)
{
	const struct size shape = {3, 2};
	struct jigsaw_layout layout = jigsaw_layout_of((struct rect){9, 9, 1911, 950}, shape,
						       cut_grid(shape, pieces), turns);
	struct piece_set_spec spec = {
		.cut = {.grid = layout.grid, .picture = rect_size(layout.board)},
		.theme.accent = 0xfff2a93b,
		.rim = 4,
		.turns = turns,
		.has_guide = true};
	struct bitmap picture = bitmap_create(spec.cut.picture);
	moment wall = NEVER;
	moment cpu = NEVER;
	size_t bytes = 0;

	bitmap_fill(&picture, rect_of(picture.size), 0xff4080c0);
	for (int run = 0; run < RUNS; run++) {
		size_t bytes_before = store_bytes_held();
		moment wall_before = clock_monotonic();
		moment cpu_before = clock_cpu();
		struct piece_set *set = piece_set_create(&spec, &picture);

		wall = moment_earlier(wall, clock_monotonic() - wall_before);
		cpu = moment_earlier(cpu, clock_cpu() - cpu_before);
		bytes = store_bytes_held() - bytes_before;
		piece_set_destroy(set);
	}
	printf("| %d%s | %dx%d | %.0f | %.0f | %.1f |\n", cut_count(&spec.cut),
	       turns ? ", turned" : "", picture.size.width, picture.size.height,
	       moment_seconds(wall) * 1000, moment_seconds(cpu) * 1000, (double)bytes / (1 << 20));
	bitmap_finish(&picture);
}

int main(void)
{
	static const int counts[] = {12, 104, 300};

	puts("\n| Pieces | Board | ms | ms of CPU | Pixels, MB |\n|---|--:|--:|--:|--:|");
	for (int i = 0; i < 2 * COUNT_OF(counts); i++)
		report(counts[i / 2], i % 2);
	return 0;
}
