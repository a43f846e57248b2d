#include "check/board_model.h"

#include "base/memory.h"

/* An instruction is assumed to take two cycles on a Cortex-A53, and one on the later cores. The
 * memcpy speeds are from ThomasKaiser/sbc-bench; a copy both reads and writes each byte. */
const struct board_model board_models[] = {
	[BOARD_ZERO_2] = {.name = "Pi Zero 2 W",
			  .megabytes = 512,
			  .usable_megabytes = 416,
			  .instructions_per_second = 0.5e9,
			  .bytes_per_second = 2 * 1300e6},
	[BOARD_PI_3] = {.name = "Pi 3 B+",
			.megabytes = 1024,
			.usable_megabytes = 906,
			.instructions_per_second = 0.7e9,
			.bytes_per_second = 2 * 1120e6},
	[BOARD_PI_4] = {.name = "Pi 4",
			.megabytes = 1024,
			.usable_megabytes = 906,
			.instructions_per_second = 1.5e9,
			.bytes_per_second = 2 * 2460e6},
	[BOARD_PI_5] = {.name = "Pi 5",
			.megabytes = 1024,
			.usable_megabytes = 906,
			.instructions_per_second = 2.4e9,
			.bytes_per_second = 2 * 5270e6},
	{0},
};

/* The costs are a least-squares fit to the ten traces of bench_arm.py, which prints both side by
 * side. Fit them again when the kernels change. Film has not been traced, and is not counted. */
struct frame_work frame_work_of(const struct frame *frame)
{
	const struct {
		int64_t count;
		struct frame_work each;
	} parts[] = {
		{frame->pixels, {.instructions = 0.34, .bytes = 6.4}},
		{frame->blended, {.instructions = 1.12}},
		{frame->blended - frame->tinted, {.bytes = 5.5}},
		{frame->scaled, {.instructions = 3.4, .bytes = 0.2}},
		{frame->turned, {.instructions = 13.1, .bytes = 1.2}},
		{frame->visits, {.instructions = 595}},
	};
	struct frame_work work = {0};

	for (int i = 0; i < COUNT_OF(parts); i++) {
		work.instructions += (double)parts[i].count * parts[i].each.instructions;
		work.bytes += (double)parts[i].count * parts[i].each.bytes;
	}
	return work;
}

double board_model_milliseconds(const struct board_model *board, struct frame_work work)
{
	return 1e3 * (work.instructions / board->instructions_per_second +
		      work.bytes / board->bytes_per_second);
}
