/* How long a frame would take on each Raspberry Pi. `vitrine check` and the benchmarks both use
 * this one model. It is for one core, and adds the time to compute to the time to move memory,
 * which in truth partly overlap. It has not been compared with a real board. */
#pragma once

#include "compose/compositor.h"

struct board_model {
	const char *name;
	int megabytes;        /* of its smallest version */
	int usable_megabytes; /* what the firmware and the kernel leave of that */
	double instructions_per_second;
	double bytes_per_second; /* read plus written */
};

enum { BOARD_ZERO_2, BOARD_PI_3, BOARD_PI_4, BOARD_PI_5, BOARD_COUNT };

/* Ends with a row whose name is NULL. */
extern const struct board_model board_models[BOARD_COUNT + 1];

struct frame_work {
	double instructions; /* of arm64 */
	double bytes;        /* to and from main memory */
};

/* From the compositor's own counts, so it is the same on every machine. */
struct frame_work frame_work_of(const struct frame *frame);

double board_model_milliseconds(const struct board_model *board, struct frame_work work);
