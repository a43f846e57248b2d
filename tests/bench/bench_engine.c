/* How the engine's costs grow: with sprites that keep still, with layers, and with image size. */
#include "base/memory.h"
#include "base/moment.h"
#include "compose/compositor.h"
#include "support/flock.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, ROUNDS = 7, FRAMES = 400 };

static const struct size SCREEN = {WIDTH, HEIGHT};

/* A disc 120 pixels across moves among still ones that are up to `side` across. If `apart`, those
 * keep to the left half of the screen, and it to the right. */
static double one_among(int count, int side, bool apart)
{
	struct flock flock = flock_create(SCREEN, count, side, 1);
	struct compositor *compositor = compositor_create(flock.scene, 1);
	struct surface surface = {memory_create_aligned(WIDTH * HEIGHT * 4, 64), WIDTH * 4, SCREEN};
	struct bitmap disc = disc_bitmap(120, 0xff808080);
	struct sprite *mover =
		layer_add_bitmap(sprite_layer(flock.sprites[0]), &disc, (struct point){0});
	moment best = NEVER;

	for (int i = 0; apart && i < count; i++) {
		struct point at = sprite_position(flock.sprites[i]);

		sprite_move(flock.sprites[i], (struct point){at.x / 2 - side, at.y});
	}
	for (int round = 0; round < ROUNDS; round++) {
		moment start = clock_cpu();

		for (int i = 0; i < FRAMES; i++, surface.age = 1) {
			sprite_move(mover, (struct point){WIDTH / 2 + 2 * i, 2 * i});
			compositor_draw(compositor, &surface);
		}
		best = moment_earlier(best, clock_cpu() - start);
	}
	compositor_destroy(compositor);
	flock_destroy(&flock);
	free(surface.pixels);
	return (double)best / FRAMES;
}

static size_t heap_bytes(void)
{
	struct mallinfo2 heap = mallinfo2();

	return heap.uordblks + heap.hblkhd;
}

static double megabytes_with(int layer_count)
{
	size_t before = heap_bytes();
	struct flock flock = flock_create(SCREEN, 1000, 120, layer_count);
	struct compositor *compositor = compositor_create(flock.scene, 1);

	scene_has_damage(flock.scene);

	size_t bytes = heap_bytes() - before;

	compositor_destroy(compositor);
	flock_destroy(&flock);
	return (double)bytes / 1e6;
}

static void print_preparation(struct size size, enum rotation rotation)
{
	struct bitmap disc = disc_bitmap(size.height, 0xff808080);
	moment best = NEVER;
	size_t bytes = 0;

	for (int round = 0; round < ROUNDS; round++) {
		struct bitmap bitmap = bitmap_create(size);

		bitmap_fill(&bitmap, rect_of(size), 0);
		bitmap_draw(&bitmap, &disc, (struct point){0}, 255);

		moment start = clock_cpu();
		struct image *image = image_create(&bitmap, rotation);

		best = moment_earlier(best, clock_cpu() - start);
		bytes = image_bytes(image);
		image_release(image);
	}
	printf("| %dx%d%s | %.2f | %.1f%% |\n", size.width, size.height, rotation ? ", turned" : "",
	       (double)best / 1e3, 100.0 * (double)bytes / (4.0 * size.width * size.height) - 100);
	bitmap_finish(&disc);
}

int main(void)
{
	puts("\n| One sprite moves, µs a frame | Among 100 | Among 10,000 |\n|---|--:|--:|");
	printf("| The still ones lie elsewhere | %.1f | %.1f |\n", one_among(100, 64, true),
	       one_among(10000, 64, true));
	for (int side = 256; side >= 16; side /= 4)
		printf("| They lie beneath it, up to %d pixels across | %.1f | %.1f |\n", side,
		       one_among(100, side, false), one_among(10000, side, false));

	puts("\n| Layers that hold 1,000 sprites | MB, images included |\n|---|--:|");
	for (int count = 1; count <= 1000; count *= 10)
		printf("| %d | %.2f |\n", count, megabytes_with(count));

	puts("\n| Preparing a cut-out | ms | Masks add |\n|---|--:|--:|");
	print_preparation((struct size){24, 24}, ROTATE_0);
	print_preparation((struct size){150, 150}, ROTATE_0);
	print_preparation(SCREEN, ROTATE_0);
	print_preparation(SCREEN, ROTATE_90);
	return 0;
}
