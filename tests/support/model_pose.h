/* The model's posed sprites and film, a pixel at a time and in plain arithmetic. */
#pragma once

#include "support/model.h"

/* Call after any change to the sprite. */
void model_pose_update(struct model_sprite *sprite);

/* `at` is upright, and the layer's clip plays no part. */
uint32_t model_pose_pixel(const struct model_sprite *sprite, struct point at);

/* Often extreme, but mostly such that some of a sprite of this size stays in sight. */
struct pose model_random_pose(struct random *random, struct size size);
