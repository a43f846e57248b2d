/* Which object a finger means, in a scene that has markers as well as paint. */
#pragma once

#include "activities/layered/scene.h"
#include "activities/places/markers.h"

struct marked_scene {
	const struct layered_art *art;
	struct layered_scene *scene;
	const struct markers *markers;
	struct pick_map *map; /* optional, as for layered_scene_pick */
};

/* An object's index, or NO_ITEM. */
int marked_scene_pick(const struct marked_scene *marked, struct point at);
