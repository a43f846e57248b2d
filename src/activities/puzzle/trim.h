/* What makes patches of a picture look like tiles in a tray. Each image is the caller's to release.
 */
#pragma once

#include "ui/shape.h"
#include "ui/ui.h"

enum edging { EDGING_PLAIN, EDGING_PRESSED, EDGING_MARKED, EDGING_COUNT };

/* Adds the tray around and beneath `picture`. */
void trim_add_tray(const struct ui *ui, struct layer *layer, struct rect picture, int rim);

/* Laid over a patch, it rounds the corners, cuts the seams and bevels the edge. */
struct image *trim_edging(const struct ui *ui, struct size tile, enum edging edging);

/* To lay over the tile's top left corner. */
struct image *trim_number(const struct ui *ui, struct size tile, int number);

/* A hint's icon on a disc, turned clockwise by `turn`. */
struct image *trim_pointer(const struct ui *ui, struct size tile, enum icon icon,
			   enum rotation turn);
