/* traced WIDTH HEIGHT BYTES_A_PIXEL: draws a few frames into buffers that the probe watches, and
 * prints how many bytes the compositor says that it wrote in each. The last frame is the probe's
 * own test: it reads a byte back, and writes one twice. */
#include "compose/compositor.h"
#include "probe/probe.h"
#include "support/flock.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 5, SPRITES = 60, PADDING = 64 };

int main(int argc, char **argv)
{
	if (argc != 4)
		return 2;

	struct size size = {atoi(argv[1]), atoi(argv[2])};
	int bytes = atoi(argv[3]);
	struct flock flock = flock_create(size, SPRITES, 90, 1);
	struct compositor *compositor = compositor_create(flock.scene, 1);
	uint8_t *buffers = probe_map_buffers();
	struct surface surface = {.pitch = size.width * bytes / PADDING * PADDING + PADDING,
				  .size = size,
				  .format = bytes == 2 ? FORMAT_RGB565 : FORMAT_XRGB8888};

	for (int i = 0; i < FRAMES; i++) {
		probe_mark();
		flock_stir(&flock, SPRITES / 4);
		flock_pose(&flock, SPRITES / 8, 1.2 + i / 10.0);
		sprite_set_opacity(flock.sprites[SPRITES - 1], 255 - 40 * i);
		surface.pixels = buffers + i % 2 * PROBE_BUFFER_BYTES / 2;
		surface.age = i < 2 ? 0 : 2;
		printf("%" PRId64 "\n", compositor_draw(compositor, &surface)->pixels * bytes);
	}
	probe_mark();
	*(volatile uint8_t *)buffers = 1;
	*(volatile uint8_t *)buffers += 1;
	probe_mark();
	compositor_destroy(compositor);
	flock_destroy(&flock);
	return 0;
}
