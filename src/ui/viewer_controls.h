/* A viewer's buttons, and the sign that it is waiting for a pyramid. */
#pragma once

#include "ui/camera.h"
#include "ui/stage.h"

/* What a viewer's `controls` need for the two zoom buttons, or for the arrows too. */
int viewer_controls_length(const struct ui *ui, bool with_arrows);

/* A row for controls that is at least `width` long: the bar, or else one that is cut from the foot
 * of `room`. It is for a panel that faces both sides, and the second puts a part of it on the
 * screen. */
struct row_layout viewer_controls_row(const struct stage *stage, struct rect *room, int width);
struct rect viewer_controls_on_screen(const struct stage *stage, struct rect part);

/* The rest is for viewer.c. */

enum { PAN_WAYS = 4 };

struct viewer_controls {
	struct ui *ui;
	struct camera *camera;
	struct rect window;
	enum rotation turn; /* of the pictures */
	struct layer *layer;
	struct panel *panel, *arrows; /* NULL if there are no buttons */
	struct button *zoom[2], *pan[PAN_WAYS];
	/* Whoever pinches can drag too, so is spared arrows that would cover the picture. */
	bool arrows_cover, was_pinched;
	struct sprite *dial;
	int percent;
};

void viewer_controls_init(struct viewer_controls *controls, const struct stage *stage,
			  struct camera *camera, struct rect strip, int z);
void viewer_controls_finish(struct viewer_controls *controls);

/* Follows the camera. `progress` is as from tiled_picture_progress. */
void viewer_controls_update(struct viewer_controls *controls, double progress);
