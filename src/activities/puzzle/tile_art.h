/* What makes patches of a picture look like tiles in a tray. */
#pragma once

#include "ui/stage.h"

enum tile_edge { EDGE_PLAIN, EDGE_PRESSED, EDGE_MARKED, EDGE_COUNT };

/* Adds the tray around and beneath `picture`. */
struct layer *tile_art_add_tray(struct stage *stage, struct rect picture, int rim);

/* Laid over a patch, it rounds the corners, cuts the seams and bevels the edge. */
struct bitmap tile_art_edging(const struct ui *ui, struct size tile, enum tile_edge edging);

/* To lay over the tile's top left corner. */
struct bitmap tile_art_number(const struct ui *ui, struct size tile, int number);

/* A hint's icon on a disc, turned clockwise by `turn`. */
struct bitmap tile_art_pointer(const struct ui *ui, struct size tile, enum icon icon,
			       enum rotation turn);

/* Says that a tile is in the wrong place. */
struct bitmap tile_art_cross(const struct ui *ui, struct size tile);
