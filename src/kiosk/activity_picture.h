/* The picture that stands for an activity, in the menu and in the attract loop. */
#pragma once

#include "exhibit/exhibit.h"

/* Its width over its height, as far as that is known without loading it. */
double activity_picture_shape(const struct activity *activity);

/* The rest are slow, so for a worker thread. Each picture is whole, and as large as fits `room`. */

/* The bitmap is empty for an activity that is only words. */
bool activity_picture_load(const struct exhibit *exhibit, const struct activity *activity,
			   struct size room, struct bitmap *bitmap, struct error *error);

/* The first of a collection's pictures that can be read, going round from number `from`. NULL if
 * there is none. */
const struct piece *collection_picture_load(const struct activity *activity, int from,
					    struct size room, struct bitmap *bitmap,
					    struct error *error);

/* Whether it is itself a picture or a film, and not words or a recording. */
bool activity_has_picture(const struct activity *activity);
