/* Where a scene's buttons go, and the two that tour its places. */
#pragma once

#include "ui/stage.h"

/* Either may be empty. */
struct controls_layout {
	struct rect zoom; /* on the screen */
	struct rect tour; /* as seen from the near side */
};

/* At the two ends of the bar, so that the tour's arrows are not taken for those that pan; and in
 * the corner of the room for whatever the bar cannot hold. */
struct controls_layout controls_lay_out(const struct stage *stage, bool has_zoom, bool has_tour);

/* Zeroed, there are none. */
struct tour_controls {
	const struct ui *ui;
	struct panel *panel;
	struct rect count_area; /* between the buttons; may be too narrow to use */
	struct sprite *count;
};

/* `step` gets a tag of -1 or 1. */
struct tour_controls tour_controls_show(struct stage *stage, struct rect area,
					void (*step)(void *data, int tag, moment now), void *data);

/* `number` counts from 1, and is 0 before the tour has begun. */
void tour_controls_count(struct tour_controls *controls, int number, int total);
