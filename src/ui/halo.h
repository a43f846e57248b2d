/* Light along the outline of a picture's paint. Safe from any thread. */
#pragma once

#include "ui/ui.h"

/* Widths are in pixels. */
struct halo_style {
	double line; /* a crisp line, right against the paint */
	int spread;  /* a soft light that dies away this far from the paint */
	uint32_t line_colour, spread_colour;
};

/* The glow of a thing that is chosen. */
struct halo_style halo_glow_style(const struct screen *screen, const struct theme *theme);

/* Turns `shape`, which should have an empty margin of `spread` all round, into its halo. Paint is
 * what has an alpha above `threshold`, and the halo leaves it clear. */
void halo_replace(struct bitmap *shape, int threshold, const struct halo_style *style);

/* The halo of a picture with no margin, which is larger by `spread` all round. */
struct bitmap halo_around(const struct bitmap *picture, const struct halo_style *style);

/* About the memory that it takes to make a halo for this area, with its shape and a turned copy. */
static inline int64_t halo_working_bytes(struct rect area)
{
	return 4 * bitmap_bytes(rect_size(area));
}
