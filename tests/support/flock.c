#include "support/flock.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { KINDS = 12, STEP = 5 };

struct bitmap disc_bitmap(int side, uint32_t colour)
{
	struct bitmap bitmap = bitmap_create((struct size){side, side});
	double radius = side / 2.0;

	for (int y = 0; y < side; y++) {
		for (int x = 0; x < side; x++) {
			double depth = radius - hypot(x + 0.5 - radius, y + 0.5 - radius);

			bitmap_row(&bitmap, y)[x] = pixel_scale(
				colour, (uint32_t)int_clamp((int)(depth * 128), 0, 255));
		}
	}
	return bitmap;
}

struct bitmap noise_bitmap(struct size size, struct random *random)
{
	struct bitmap bitmap = bitmap_create(size);

	for (int64_t i = 0; i < rect_area(rect_of(size)); i++)
		bitmap.pixels[i] = 0xff000000 | (uint32_t)random_next(random);
	return bitmap;
}

struct flock flock_create(struct size size, int count, int side, int layer_count)
{
	struct flock flock = {scene_create(size, ROTATE_0),
			      memory_create((size_t)count, sizeof *flock.sprites),
			      count,
			      {1}};
	struct layer *layer = scene_add_layer(flock.scene, 0);
	struct bitmap bitmap = noise_bitmap(size, &flock.random);
	struct image *images[KINDS];

	layer_add_bitmap(layer, &bitmap, (struct point){0});
	for (int i = 0; i < KINDS; i++) {
		bitmap = disc_bitmap(side - side * i / (2 * KINDS),
				     0xff000000 | (uint32_t)random_next(&flock.random));
		images[i] = image_create(&bitmap, ROTATE_0);
	}
	for (int i = 0; i < count; i++) {
		int x = random_below(&flock.random, size.width) - side / 2;
		int y = random_below(&flock.random, size.height) - side / 2;

		if (i && i % (count / layer_count) == 0)
			layer = scene_add_layer(flock.scene, i);
		flock.sprites[i] = layer_add_sprite(layer, images[(count - 1 - i) % KINDS],
						    (struct point){x, y});
		sprite_set_touch(flock.sprites[i], TOUCH_TARGET);
	}
	for (int i = 0; i < KINDS; i++)
		image_release(images[i]);
	return flock;
}

void flock_destroy(struct flock *flock)
{
	scene_destroy(flock->scene);
	free(flock->sprites);
}

void flock_stir(struct flock *flock, int count)
{
	for (int i = flock->count - count; i < flock->count; i++) {
		struct point at = sprite_position(flock->sprites[i]);

		at.x += random_between(&flock->random, -STEP, STEP);
		at.y += random_below(&flock->random, 2) ? STEP : -STEP;
		sprite_move(flock->sprites[i], at);
	}
}

void flock_pose(struct flock *flock, int count, double scale)
{
	for (int i = 0; i < count; i++)
		sprite_set_pose(flock->sprites[i],
				sprite_centred_pose(flock->sprites[i], scale, i % 2 * i * scale));
}
