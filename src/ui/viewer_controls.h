/* A viewer's buttons, and the sign that it is waiting for a pyramid. For viewer.c. */
#pragma once

#include "ui/viewer.h"

enum { PAN_WAYS = 4 };

struct viewer_controls {
	struct ui *ui;
	struct camera *camera;
	struct rect window;
	struct layer *layer;
	struct panel *panel, *arrows; /* NULL if there are no buttons */
	struct button *zoom[2], *pan[PAN_WAYS];
	struct sprite *dial;
	int percent;
};

void viewer_controls_init(struct viewer_controls *controls, const struct stage *stage,
			  const struct viewer_spec *spec);
void viewer_controls_finish(struct viewer_controls *controls);

/* Follows the camera. `progress` is as from tiled_picture_progress. */
void viewer_controls_update(struct viewer_controls *controls, double progress);
