/* A swapchain in ordinary memory, for simulation. Its rows are padded and its buffers start grey,
 * so that a wrong pitch or missed damage is visible. */
#pragma once

#include "raster/surface.h"

/* Double buffering, as on a KMS card whose frames are drawn in time. */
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
