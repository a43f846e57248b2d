/* Lists a layer's sprites, for code that asks what is on the screen. */
#pragma once

#include "scene/scene.h"

/* In no particular order, counting from 0; NULL after the last. */
struct sprite *layer_sprite(const struct layer *layer, int index);
