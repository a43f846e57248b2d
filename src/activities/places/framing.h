/* Where a camera should look to show a place. */
#pragma once

#include "activities/places/place.h"
#include "ui/camera.h"

/* A shape takes this much of the clear part of the screen, so that some of its setting shows. */
enum { FRAMED_PERCENT = 70 };

/* A point is shown at this zoom, or at half the file's own size if that is closer. */
static const double point_zoom = 4;

/* For camera_go_to: the place shows large in `clear`, a part of the window that its card leaves
 * free. */
static inline struct viewpoint place_viewpoint(const struct picture_place *place,
					       const struct camera *camera, struct rect clear)
{
	bool is_point = place->low.x == place->high.x && place->low.y == place->high.y;
	struct rect within = rect_centred((struct size){rect_width(clear) * FRAMED_PERCENT / 100,
							rect_height(clear) * FRAMED_PERCENT / 100},
					  clear);
	struct viewpoint closest =
		camera_framing(camera, place->low, place->high, within, INFINITY);

	if (!is_point)
		return closest;
	return camera_framing(camera, place->low, place->high, within,
			      fmax(point_zoom, closest.zoom / 2));
}
