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

/* Where the whole canvas lay for a cutout when that was drawn, and where it lies now. */
struct figure_zoom {
	struct rect drawn_for, picture;
};

struct figure_sprite {
	const struct figure *figure;
	struct rect home;                /* the art's area */
	struct sprite *bands[MAX_BANDS]; /* from the foot up */
	int band_count;
};

/* Its sprites belong to the layer. They show nothing until figure_sprite_show. */
void figure_sprite_init(struct figure_sprite *sprite, struct layer *layer,
			const struct figure *figure, struct rect home, bool may_bend, int z);
void figure_sprite_finish(struct figure_sprite *sprite);

/* NULL hides it. However far it is zoomed, it moves by the pose's own pixels, so a bend stays
 * smooth. */
void figure_sprite_show(struct figure_sprite *sprite, const struct cutout *cutout,
			struct figure_pose pose, struct figure_zoom zoom);
void figure_sprite_set_opacity(struct figure_sprite *sprite, int opacity);
