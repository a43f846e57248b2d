/* A scene under a camera. The viewer draws its ground from tiles, and jobs draw close-ups of the
 * other layers each time that the view comes to rest. */
#pragma once

#include "activities/layered/view.h"
#include "ui/viewer.h"

struct zoom_spec {
	struct camera *camera; /* in the game's state */
	bool fills;
	const struct picture_point *first_look; /* optional: to be in view, where not all is */
	struct rect controls;                   /* as in a viewer_spec */
};

/* For `show`, in place of layered_view_show. The stage owns it. It sends the `view` event, and
 * keeps the stage's `picture` up to date. */
struct zoomed_scene *zoomed_scene_create(struct shell *shell, const struct zoom_spec *spec,
					 struct layered_view *view, moment now);

struct viewer *zoomed_scene_viewer(const struct zoomed_scene *zoomed);
