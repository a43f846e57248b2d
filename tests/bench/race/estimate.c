/* estimate SCENE_FOLDER FIRST END INSTRUCTIONS BYTES: prints a line of JSON for each Raspberry Pi,
 * with the milliseconds that the model gives for that much work, and what `vitrine check` would
 * make of the scene's frames from FIRST up to END. */
#include "base/memory.h"
#include "bench/race/subject.h"
#include "check/board_model.h"

#include <stdio.h>
#include <stdlib.h>

static struct frame_work mean_work(struct trace *trace, int first, int end)
{
	size_t pixels = (size_t)trace->w * (size_t)trace->h;
	uint32_t *buffers[] = {memory_create(pixels, 4), memory_create(pixels, 4)};
	struct stage *stage = subject_open(trace, buffers, (struct subject_options){.threads = 1});
	struct frame_work mean = {0};

	for (int i = 0; i < end; i++) {
		subject_draw(stage, &trace->frames[i], i & 1);

		struct frame_work work = frame_work_of(stage->frame);

		if (i < first)
			continue;
		mean.instructions += work.instructions / (end - first);
		mean.bytes += work.bytes / (end - first);
	}
	subject_close(stage);
	free(buffers[0]);
	free(buffers[1]);
	return mean;
}

int main(int argc, char **argv)
{
	struct trace trace;

	if (argc != 6 || !trace_load(&trace, argv[1]))
		return 2;

	struct frame_work counted = mean_work(&trace, atoi(argv[2]), atoi(argv[3]));
	struct frame_work traced = {.instructions = atof(argv[4]), .bytes = atof(argv[5])};

	for (const struct board_model *board = board_models; board->name; board++)
		printf("{\"board\": \"%s\", \"traced\": %f, \"check\": %f}\n", board->name,
		       board_model_milliseconds(board, traced),
		       board_model_milliseconds(board, counted));
	trace_free(&trace);
	return 0;
}
