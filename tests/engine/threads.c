/* Heavy frames on four threads equal those of the portable kernel on one; light frames wake no
 * thread; and no steady frame allocates. The linker routes the calls that are counted. */
#include "base/memory.h"
#include "compose/compositor.h"
#include "raster/kernels.h"
#include "support/flock.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, SPRITES = 9000, SIDE = 40, BYTES = WIDTH * HEIGHT * 4 };

static atomic_int allocations, wakings;

#define COUNTED(counter, type, name, parameters, arguments) \
	type __real_##name parameters; \
	type __wrap_##name parameters; \
	type __wrap_##name parameters \
	{ \
		(counter)++; \
		return __real_##name arguments; \
	}

COUNTED(allocations, void *, malloc, (size_t size), (size))
COUNTED(allocations, void *, calloc, (size_t count, size_t size), (count, size))
COUNTED(allocations, void *, reallocarray, (void *old, size_t count, size_t size),
	(old, count, size))
COUNTED(wakings, int, pthread_cond_broadcast, (pthread_cond_t * condition), (condition))

struct side {
	struct flock flock;
	struct compositor *compositor;
	struct surface surface;
};

static struct side side_create(int threads)
{
	struct size size = {WIDTH, HEIGHT};
	struct side side = {.flock = flock_create(size, SPRITES, SIDE, 3),
			    .surface = {memory_create_aligned(BYTES, 64), WIDTH * 4, size}};

	side.compositor = compositor_create(side.flock.scene, threads);
	return side;
}

static void side_destroy(struct side *side)
{
	compositor_destroy(side->compositor);
	flock_destroy(&side->flock);
	free(side->surface.pixels);
}

static void expect(bool truth, const char *what)
{
	if (truth)
		return;
	fprintf(stderr, "expected that %s\n", what);
	exit(1);
}

static void draw_both(struct side sides[2], int moving)
{
	int64_t pixels[2];

	for (int i = 0; i < 2; i++) {
		flock_stir(&sides[i].flock, moving);
		pixels[i] = compositor_draw(sides[i].compositor, &sides[i].surface)->pixels;
		sides[i].surface.age = 1;
	}
	expect(pixels[0] == pixels[1], "threads paint as many pixels");
	expect(!memcmp(sides[0].surface.pixels, sides[1].surface.pixels, BYTES),
	       "threads paint the same picture");
}

int main(void)
{
	struct side sides[] = {side_create(1), side_create(4)};
	int portable = 0;

	while (kernels_supported(portable + 1))
		portable++;
	compositor_use_kernels(sides[0].compositor, kernels_supported(portable));
	draw_both(sides, 0);
	expect(allocations > 0, "allocations are counted");
	allocations = 0;
	for (int frame = 0; frame < 3; frame++) {
		wakings = 0;
		draw_both(sides, SPRITES);
		expect(wakings == 1, "a heavy frame is split");
	}
	wakings = 0;
	for (int frame = 0; frame < 3; frame++)
		draw_both(sides, 4);
	expect(!wakings, "light frames wake no thread");
	expect(!allocations, "steady frames allocate nothing");

	for (int frame = 0; frame < 2; frame++) {
		wakings = 0;
		flock_pose(&sides[0].flock, SPRITES / 8, 1.1 + frame);
		flock_pose(&sides[1].flock, SPRITES / 8, 1.1 + frame);
		draw_both(sides, SPRITES);
	}
	expect(wakings == 1, "a heavy frame of posed sprites is split");
	side_destroy(&sides[0]);
	side_destroy(&sides[1]);
	return 0;
}
