/* A mode such as Overlay does not treat a mixture as it treats its parts. So shading mist and the
 * hills behind it separately is not the same as shading what is seen. Such a layer is instead given
 * the colours that, over its shaded backdrop, come closest to that. For any thread. */
#pragma once

#include "exhibit/flatten.h"

/* False if it would make no difference worth drawing the backdrop for. */
bool translucent_needs_backdrop(const struct stack_node *layer, const struct picture *picture);

/* As bake_layer. */
bool translucent_bake(const struct stack_view *view, const struct stack_node *layer,
		      struct picture *picture, struct error *error);
