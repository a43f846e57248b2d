/* How a sprite is scaled and turned. Lengths are in pixels, upright, and may have fractions. */
#pragma once

#include <stdbool.h>

/* The sprite is scaled along its own axes and then turned, both about its pivot, and then shifted.
 * So the point `p` of the sprite, measured from its top left corner, comes to lie at
 *
 *	position + pivot + shift + turn(scale * (p - pivot))
 *
 * A negative scale mirrors, and a scale of 0 shows nothing. The filter is bilinear, so fine detail
 * shimmers below a scale of one half: show a smaller image instead. */
struct pose {
	double scale_x, scale_y; /* at most POSE_MAX_SCALE either way */
	double degrees;          /* clockwise */
	double pivot_x, pivot_y; /* from the sprite's top left corner; may lie outside it */
	double shift_x, shift_y;
	/* For a large picture whose scale is changing: if it has hard edges and is not turned, the
	 * filter goes by half pixels, which takes NEON half the work, or by whole pixels near
	 * its own size. It shows steps when it is much enlarged. */
	bool is_draft;
};

enum { POSE_MAX_SCALE = 4096 };

#define POSE_PLAIN ((struct pose){.scale_x = 1, .scale_y = 1})
