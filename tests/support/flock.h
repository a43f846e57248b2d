/* A busy scene for tests and benchmarks: soft-edged discs over a backdrop. Needs libc alone. */
#pragma once

#include "base/random.h"
#include "scene/scene.h"

/* Opaque in the middle, and fading out over its last two pixels. */
struct bitmap disc_bitmap(int side, uint32_t colour);

/* Opaque, with no two neighbouring pixels alike. */
struct bitmap noise_bitmap(struct size size, struct random *random);

struct flock {
	struct scene *scene;
	struct sprite **sprites;
	int count;
	struct random random;
};

/* The discs are targets, up to `side` across, and are dealt out among `layer_count` layers. */
struct flock flock_create(struct size size, int count, int side, int layer_count);
void flock_destroy(struct flock *flock);

/* Each of the top `count` discs takes a small random step. */
void flock_stir(struct flock *flock, int count);

/* Scales each of the bottom `count` discs, and turns every other one of them. */
void flock_pose(struct flock *flock, int count, double scale);
