/* Changes a layer's picture so that the layers, drawn in order as plain sprites with their
 * opacities, look as the whole stack does. For any thread. */
#pragma once

#include "exhibit/flatten.h"

/* False if bake_layer would change nothing. */
bool bake_is_needed(const struct stack_node *layer);

/* `picture` is any part of the layer, placed on the view's scaled canvas. It gains no paint where
 * it had none. */
bool bake_layer(const struct stack_view *view, const struct stack_node *layer,
		struct picture *picture, struct error *error);
