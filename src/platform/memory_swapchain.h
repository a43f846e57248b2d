/* Buffers in ordinary memory that take turns as a display's do. Their rows are padded and they
 * start full of grey, so that a wrong pitch or stale damage shows. */
#pragma once

#include "raster/surface.h"

/* As many as a KMS card has, while its frames keep time. */
enum { MEMORY_BUFFERS = 2 };

struct memory_swapchain {
	struct surface pages[MEMORY_BUFFERS];
	int64_t flips;
};

/* A zeroed swapchain may be finished too. */
void memory_swapchain_init(struct memory_swapchain *swapchain, struct size size,
			   enum pixel_format format);
void memory_swapchain_finish(struct memory_swapchain *swapchain);

struct surface memory_swapchain_back(struct memory_swapchain *swapchain);
void memory_swapchain_flip(struct memory_swapchain *swapchain);

/* NULL before the first flip. */
const struct surface *memory_swapchain_front(const struct memory_swapchain *swapchain);
