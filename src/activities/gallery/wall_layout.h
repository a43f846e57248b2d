/* Where each picture hangs on a wall. None is cropped or distorted. Needs no screen. */
#pragma once

#include "ui/scroller.h"

struct wall_rules {
	struct size window;
	int usual_height; /* of a picture, on a wall that has too many to fit the window */
	int gap;
	int caption;       /* the height that is kept free under each picture */
	struct size least; /* a cell, less its caption, however thin the picture */
};

/* A picture is no higher than this many percent of the usual height, on a wall that scrolls. */
enum { WALL_MOST_PERCENT = 125 };

/* A cell's `area` includes the caption, and its `placeholder` is the picture. Cells are in the
 * order of the shapes, and none starts before an earlier one. */
struct wall_layout {
	struct scroller_item *cells; /* the caller's to free */
	int length;
};

/* Rows that reach from side to side, going down. A few pictures grow to fill the window. */
struct wall_layout wall_layout_rows(const struct size *shapes, int count,
				    const struct wall_rules *rules);

/* Level bands that run across, as on a timeline. */
struct wall_layout wall_layout_bands(const struct size *shapes, int count,
				     const struct wall_rules *rules);
