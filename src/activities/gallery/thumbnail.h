/* A work's small picture, and its caption on the wall. All of it is safe on a worker. */
#pragma once

#include "ui/article_text.h"

/* How high pictures usually hang on a wall that scrolls. */
int thumbnail_height(const struct screen *screen);

/* The size at which a picture's thumbnail is kept in the cache. It depends on no neighbour, text or
 * language, so an update can make it ahead, and it is scaled down from there. */
struct size thumbnail_kept_size(const struct screen *screen, struct size picture);

/* The height of a caption with this many lines, and the space above it. */
int caption_height(const struct ui *ui, int lines);

/* A picture, or else the caption under one. */
struct wall_piece {
	struct ui ui; /* a copy, of which only the plain values and the fonts are of use */
	const struct asset *asset;
	const char *title, *date; /* either may be NULL */
	struct size size;
};

/* A picture that cannot be read is logged, and an icon stands in for it. A title that is too long
 * ends in an ellipsis. */
struct bitmap wall_piece_draw(const struct wall_piece *piece);
