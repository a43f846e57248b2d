/* Buffers in ordinary memory that take turns as a display's do. Their rows are padded and they
 * start full of grey, so that a wrong pitch or stale damage shows. */
#pragma once

#include "raster/surface.h"

/* As many as a KMS card has, while its frames keep time. */
enum { FLIPBOOK_PAGES = 2 };

struct flipbook {
	struct surface pages[FLIPBOOK_PAGES];
	int64_t flips;
};

/* A zeroed flipbook may be finished too. */
void flipbook_init(struct flipbook *book, struct size size, enum pixel_format format);
void flipbook_finish(struct flipbook *book);

struct surface flipbook_back(struct flipbook *book);
void flipbook_flip(struct flipbook *book);

/* NULL before the first flip. */
const struct surface *flipbook_front(const struct flipbook *book);
