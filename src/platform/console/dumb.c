#include "platform/console/dumb.h"

#include <errno.h>
#include <sys/mman.h>

static bool allocate(struct dumb *dumb, int card, const struct route *route, struct size size)
{
	uint32_t pitch;
	uint64_t offset;

	if (drmModeCreateDumbBuffer(card, size.width, size.height, 8 * format_bytes(route->format),
				    0, &dumb->handle, &pitch, &dumb->bytes) ||
	    drmModeAddFB2(card, size.width, size.height, route->fourcc, (uint32_t[4]){dumb->handle},
			  (uint32_t[4]){pitch}, (uint32_t[4]){0}, &dumb->framebuffer, 0) ||
	    drmModeMapDumbBuffer(card, dumb->handle, &offset))
		return false;

	void *pixels = mmap(NULL, dumb->bytes, PROT_READ | PROT_WRITE, MAP_SHARED, card, offset);

	if (pixels == MAP_FAILED)
		return false;
	dumb->surface = (struct surface){
		.pixels = pixels, .pitch = pitch, .size = size, .format = route->format, .age = 0};
	return true;
}

int dumb_init(struct dumb *dumb, int card, const struct route *route, struct size size)
{
	*dumb = (struct dumb){0};
	if (allocate(dumb, card, route, size))
		return 0;

	int cause = errno;

	dumb_finish(dumb, card);
	return cause;
}

void dumb_finish(struct dumb *dumb, int card)
{
	if (dumb->surface.pixels)
		munmap(dumb->surface.pixels, dumb->bytes);
	if (dumb->framebuffer)
		drmModeRmFB(card, dumb->framebuffer);
	if (dumb->handle)
		drmModeDestroyDumbBuffer(card, dumb->handle);
	*dumb = (struct dumb){0};
}
