#include "platform/flipbook.h"

#include <glib.h>

enum { CACHE_LINE = 64, GREY = 0xc5 };

void flipbook_init(struct flipbook *book, struct size size, enum pixel_format format)
{
	int pitch = (size.width * format_bytes(format) / CACHE_LINE + 2) * CACHE_LINE;

	book->flips = 0;
	for (int i = 0; i < FLIPBOOK_PAGES; i++)
		book->pages[i] = (struct surface){.pitch = pitch, .size = size, .format = format};
}

void flipbook_finish(struct flipbook *book)
{
	for (int i = 0; i < FLIPBOOK_PAGES; i++)
		g_aligned_free(book->pages[i].pixels);
	*book = (struct flipbook){0};
}

struct surface flipbook_back(struct flipbook *book)
{
	struct surface *page = &book->pages[book->flips % FLIPBOOK_PAGES];

	if (!page->pixels) {
		page->pixels = g_aligned_alloc(page->size.height, page->pitch, CACHE_LINE);
		memset(page->pixels, GREY, (size_t)page->size.height * page->pitch);
	}
	return *page;
}

void flipbook_flip(struct flipbook *book)
{
	book->pages[book->flips++ % FLIPBOOK_PAGES].age = FLIPBOOK_PAGES;
}

const struct surface *flipbook_front(const struct flipbook *book)
{
	return book->flips ? &book->pages[(book->flips - 1) % FLIPBOOK_PAGES] : NULL;
}
