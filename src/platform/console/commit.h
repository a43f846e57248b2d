/* Modesets, page flips and DPMS, by the atomic or legacy API. Each returns 0 or an errno value. */
#pragma once

#include "platform/console/card.h"

/* A display pipeline: a card, a route through it, and the mode to set. */
struct pipe {
	int card;
	bool atomic;
	struct route route;
	drmModeModeInfo mode;
	uint32_t framebuffer_property, clips_property; /* found by commit_mode */
};

/* Sets the mode, showing `framebuffer`. Blocks until that is done. */
int commit_mode(struct pipe *pipe, uint32_t framebuffer);

/* Queues a page flip to `framebuffer` for the next vblank. Its event will carry `data`. */
int commit_flip(const struct pipe *pipe, uint32_t framebuffer, const struct frame *frame,
		void *data);

int commit_power(const struct pipe *pipe, bool on);
