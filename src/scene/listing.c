#include "scene/listing.h"

#include "scene/graph.h"

struct sprite *layer_sprite(const struct layer *layer, int index)
{
	return index < layer->sprite_count ? layer->sprites[index] : NULL;
}
