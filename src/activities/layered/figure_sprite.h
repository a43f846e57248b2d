/* The sprites that show a cutout in its figure's pose. A figure that sways is cut into level
 * bands, each a pixel further over than the one below, so it bends without a pixel being redrawn.
 */
#pragma once

#include "activities/layered/figure.h"

enum { MAX_BANDS = 16 };

/* Zeroed, it is at rest. */
struct figure_pose {
	struct point shift;
	double lean; /* of its top, in pixels to the right */
	int frame;
};

/* `elapsed` is the time since the figure was at rest. */
struct figure_pose figure_pose_at(const struct figure *figure, moment elapsed);

/* When the pose next changes, on the same clock; NEVER for a figure that keeps still. */
moment figure_next_pose(const struct figure *figure, moment elapsed);

struct figure_sprite {
	const struct figure *figure;
	struct sprite *bands[MAX_BANDS]; /* from the foot up */
	int band_count;
};

/* Its sprites belong to the layer. They show nothing until figure_sprite_show. */
void figure_sprite_init(struct figure_sprite *sprite, struct layer *layer,
			const struct figure *figure, bool may_bend, int z);
void figure_sprite_finish(struct figure_sprite *sprite);

/* NULL hides it. */
void figure_sprite_show(struct figure_sprite *sprite, const struct cutout *cutout,
			struct figure_pose pose);
void figure_sprite_set_opacity(struct figure_sprite *sprite, int opacity);
