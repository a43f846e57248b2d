/* A dumb buffer: memory that the card scans out and the CPU draws in. */
#pragma once

#include "platform/console/card.h"

struct dumb {
	uint32_t handle, framebuffer;
	uint64_t bytes;
	struct surface surface; /* black at first; `pixels` is NULL while there is no buffer */
	int64_t frame;          /* the number of the frame that it holds; 0 for none */
};

/* Returns 0, or an errno value with nothing left to finish. */
int dumb_init(struct dumb *dumb, int card, const struct route *route, struct size size);
void dumb_finish(struct dumb *dumb, int card); /* zeroes it; accepts a zeroed one */
