/* Where markers stand on a scene's objects, and masks for places that have only coordinates. Safe
 * from any thread. */
#pragma once

#include "activities/layered/scene.h"

/* A place's outline, or a disc around its point, with the canvas at `area`. As with a region,
 * exactly its own pixels have an alpha above REGION_THRESHOLD. The offset is on the screen. */
struct picture shape_of_place(const struct picture_place *place, struct rect area, int disc_side);

/* A pixel of the figure that is far from its edges, which the middle of a ring or a bay is not. */
struct point shape_inner_point(const struct layered_scene *scene, const struct figure *figure);
