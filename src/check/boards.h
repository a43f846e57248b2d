/* How each Raspberry Pi would bear an exhibit, estimated from playing it on this machine. */
#pragma once

#include "check/checker.h"

struct board_model {
	const char *name;
	int megabytes;         /* of its smallest version */
	int usable_megabytes;  /* what the firmware and the kernel leave of that */
	int copied_per_second; /* megabytes */
};

/* Ends with a row whose name is NULL. */
extern const struct board_model board_models[];

/* The worst of each figure, over every screen. */
struct resource_use boards_worst_load(const struct checker *checker);

/* The program's peak: its pictures and their decoders, the display's buffers and itself. */
int boards_megabytes(const struct checker *checker, const struct resource_use *load);

/* A frame's work, as a number of pixels copied; and the milliseconds that so many take. */
int64_t boards_weigh_frame(const struct frame *frame);
double boards_frame_time(const struct board_model *board, int64_t weight);

/* "keeps up", "drops frames" or the like. */
const char *boards_verdict(const struct checker *checker, const struct board_model *board);

/* The verdict on the whole exhibit, which is never plainly ready while a board is too small for it.
 * The caller's to g_free. */
char *boards_summary(const struct checker *checker);

void boards_advise(struct checker *checker);
void boards_print(const struct checker *checker);
