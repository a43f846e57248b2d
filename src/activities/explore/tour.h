/* Where the view goes for a step of the tour. */
#pragma once

#include "activities/places/framing.h"
#include "ui/stage.h"

/* It leaves room for a card beside the place, unless the camera's `window` has a margin for that.
 */
struct viewpoint tour_viewpoint(const struct stage *stage, const struct camera *camera,
				struct rect window, const struct picture_place *place);
