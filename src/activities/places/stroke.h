/* Draws lines along outlines. The result is in small patches, and only where there is a line, so it
 * costs by its length and not by the area that it surrounds. Safe from any thread. */
#pragma once

#include "activities/places/place.h"
#include "ui/cutout.h"

/* A crisp line with a soft light on either side. Widths are in pixels from its middle. */
struct stroke_style {
	double line, spread;
	uint32_t line_colour, spread_colour;
};

/* Zeroed, it is empty. */
struct stroke {
	struct cutout *patches;
	int count;
};

/* `picture` is where the whole picture lies, and nothing is drawn beyond `window`. */
struct stroke stroke_draw(const struct picture_points *outlines, int count, struct rect picture,
			  struct rect window, const struct stroke_style *style,
			  enum rotation rotation);
void stroke_finish(struct stroke *stroke);
