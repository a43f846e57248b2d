#include "platform/memory_swapchain.h"

#include <glib.h>

enum { CACHE_LINE = 64, GREY = 0xc5 };

void memory_swapchain_init(struct memory_swapchain *swapchain, struct size size,
			   enum pixel_format format)
{
	int pitch = (size.width * format_bytes(format) / CACHE_LINE + 2) * CACHE_LINE;

	swapchain->flips = 0;
	for (int i = 0; i < MEMORY_BUFFERS; i++)
		swapchain->pages[i] =
			(struct surface){.pitch = pitch, .size = size, .format = format};
}

void memory_swapchain_finish(struct memory_swapchain *swapchain)
{
	for (int i = 0; i < MEMORY_BUFFERS; i++)
		g_aligned_free(swapchain->pages[i].pixels);
	*swapchain = (struct memory_swapchain){0};
}

struct surface memory_swapchain_back(struct memory_swapchain *swapchain)
{
	struct surface *page = &swapchain->pages[swapchain->flips % MEMORY_BUFFERS];

	if (!page->pixels) {
		page->pixels = g_aligned_alloc(page->size.height, page->pitch, CACHE_LINE);
		memset(page->pixels, GREY, (size_t)page->size.height * page->pitch);
	}
	return *page;
}

void memory_swapchain_flip(struct memory_swapchain *swapchain)
{
	swapchain->pages[swapchain->flips++ % MEMORY_BUFFERS].age = MEMORY_BUFFERS;
}

const struct surface *memory_swapchain_front(const struct memory_swapchain *swapchain)
{
	return swapchain->flips ? &swapchain->pages[(swapchain->flips - 1) % MEMORY_BUFFERS] : NULL;
}
