/* How the engine's costs grow: with sprites that keep still or change their order, with layers, and
 * with image size. */
#include "base/memory.h"
#include "base/moment.h"
#include "compose/compositor.h"
#include "support/flock.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, ROUNDS = 5, FRAMES = 400 };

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

enum jigsaw { DRAGGED, REORDERED, RESTING_TURNED };

/* One piece is replaced by a new one, and another is raised to the top. */
static void reorder(struct flock *flock, int z)
{
	struct sprite **slot = &flock->sprites[random_below(&flock->random, flock->count)];
	struct sprite *old = *slot;

	*slot = layer_add_sprite(sprite_layer(old), sprite_image(old), sprite_position(old));
	sprite_destroy(old);
	sprite_set_z(flock->sprites[random_below(&flock->random, flock->count)], z);
}

/* Ten pieces are dragged in every frame. The pieces' area is about the screen's. */
static void print_jigsaw(int count, enum jigsaw kind)
{
	struct flock flock =
		flock_create(SCREEN, count, (int)sqrt(1.5 * WIDTH * HEIGHT / count), 1);
	struct compositor *compositor = compositor_create(flock.scene, 1);
	struct surface surface = {memory_create_aligned(WIDTH * HEIGHT * 4, 64), WIDTH * 4, SCREEN};
	moment best = NEVER;

	for (int i = 0; kind == RESTING_TURNED && i < count; i++)
		sprite_set_pose(flock.sprites[i],
				sprite_centred_pose(flock.sprites[i], 1, 1 + i % 89));
	for (int round = 0; round < ROUNDS; round++) {
		moment start = clock_cpu();

		for (int i = 0; i < FRAMES; i++, surface.age = 1) {
			flock_stir(&flock, 10);
			if (kind == REORDERED)
				reorder(&flock, 1 + round * FRAMES + i);
			compositor_draw(compositor, &surface);
		}
		best = moment_earlier(best, clock_cpu() - start);
	}
	printf(" %.1f |", (double)best / FRAMES);
	compositor_destroy(compositor);
	flock_destroy(&flock);
	free(surface.pixels);
}

static void print_jigsaws(void)
{
	static const char *const names[] = {
		[DRAGGED] = "Ten pieces are dragged",
		[REORDERED] = "And one is removed, one added and one raised",
		[RESTING_TURNED] = "Ten are dragged, and all lie turned",
	};

	puts("\n| A jigsaw, µs a frame | 300 pieces | 10,000 |\n|---|--:|--:|");
	for (int kind = 0; kind < COUNT_OF(names); kind++) {
		printf("| %s |", names[kind]);
		print_jigsaw(300, (enum jigsaw)kind);
		print_jigsaw(10000, (enum jigsaw)kind);
		putchar('\n');
	}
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

	print_jigsaws();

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
