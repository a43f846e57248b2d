/* How each Raspberry Pi would bear an exhibit, estimated from playing it on this machine. */
#pragma once

#include "check/checker.h"

/* The worst of each figure, over every screen. */
struct resource_use boards_worst_load(const struct checker *checker);

/* The program's peak: its pictures and their decoders, the display's buffers and itself. */
int boards_megabytes(const struct checker *checker, const struct resource_use *load);

void boards_count_frame(struct resource_use *load, const struct frame *frame);

/* In milliseconds. */
double boards_heaviest_frame(const struct resource_use *load, const struct board_model *board);

/* "keeps up", "drops frames" or the like. */
const char *boards_verdict(const struct checker *checker, const struct board_model *board);

/* The verdict on the whole exhibit, which is never plainly ready while a board is too small for it.
 * The caller's to g_free. */
char *boards_summary(const struct checker *checker);

void boards_advise(struct checker *checker);
void boards_print(const struct checker *checker);
