/* Outlines that fade in and out on a picture that moves. A job draws them when they are first lit,
 * and again whenever the picture comes to rest somewhere else; until then they are stretched. */
#pragma once

#include "activities/places/stroke.h"
#include "ui/stage.h"

/* It starts dark, on a layer of its own. It has its own copy of the array, but not of the corners,
 * which must last as long as the exhibit. */
struct lit_outline *lit_outline_create(const struct stage *stage, int z,
				       const struct picture_points *outlines, int count,
				       const struct stroke_style *style);
void lit_outline_destroy(struct lit_outline *outline); /* accepts NULL */

/* Call it before each frame. Returns false once it has faded out, and may be destroyed. */
bool lit_outline_follow(struct lit_outline *outline, bool lit, struct rect picture,
			struct rect window, moment now);
