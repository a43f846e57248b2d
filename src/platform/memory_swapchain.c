#include "platform/memory_swapchain.h"

#include <glib.h>

enum { CACHE_LINE = 64, GREY = 0xc5 };

void memory_swapchain_init(struct memory_swapchain *book, struct size size,
			   enum pixel_format format)
{
	int pitch = (size.width * format_bytes(format) / CACHE_LINE + 2) * CACHE_LINE;

	book->flips = 0;
	for (int i = 0; i < MEMORY_BUFFERS; i++)
		book->pages[i] = (struct surface){.pitch = pitch, .size = size, .format = format};
}

void memory_swapchain_finish(struct memory_swapchain *book)
{
	for (int i = 0; i < MEMORY_BUFFERS; i++)
		g_aligned_free(book->pages[i].pixels);
	*book = (struct memory_swapchain){0};
}

struct surface memory_swapchain_back(struct memory_swapchain *book)
{
	struct surface *page = &book->pages[book->flips % MEMORY_BUFFERS];

	if (!page->pixels) {
		page->pixels = g_aligned_alloc(page->size.height, page->pitch, CACHE_LINE);
		memset(page->pixels, GREY, (size_t)page->size.height * page->pitch);
	}
	return *page;
}

void memory_swapchain_flip(struct memory_swapchain *book)
{
	book->pages[book->flips++ % MEMORY_BUFFERS].age = MEMORY_BUFFERS;
}

const struct surface *memory_swapchain_front(const struct memory_swapchain *book)
{
	return book->flips ? &book->pages[(book->flips - 1) % MEMORY_BUFFERS] : NULL;
}
