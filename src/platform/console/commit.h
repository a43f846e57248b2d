/* Requests to a KMS card, atomic or legacy. Each returns 0 or an errno value. */
#pragma once

#include "platform/console/card.h"

/* A route with a mode on it. */
struct pipe {
	int card;
	bool atomic;
	struct route route;
	drmModeModeInfo mode;
	uint32_t framebuffer_property, clips_property; /* found by commit_mode */
};

/* Shows `framebuffer` on this pipe, and waits until it does. */
int commit_mode(struct pipe *pipe, uint32_t framebuffer);

/* Asks for `framebuffer` at the next blank. The card's event will carry `data`. */
int commit_flip(const struct pipe *pipe, uint32_t framebuffer, const struct frame *frame,
		void *data);

int commit_power(const struct pipe *pipe, bool on);
