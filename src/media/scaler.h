/* Scales a picture as its rows arrive, holding only a few of them. The arithmetic is in integers on
 * premultiplied pixels, so edges get no colour fringe and every CPU gives the same result. */
#pragma once

#include "media/picture_types.h"
#include "media/span.h"

struct scaler_source {
	struct size size; /* of the whole picture */
	int reduction;    /* rows come already this many times smaller, rounded up */
	bool has_alpha;
};

struct scaler *scaler_create(const struct scaler_source *source,
			     const struct picture_request *request);
/* Makes only `part` of a picture of `size`. It is to be given just the pixels in `*needed`. */
struct scaler *scaler_create_part(const struct scaler_source *source, struct size size,
				  struct rect part, struct rect *needed);
void scaler_destroy(struct scaler *scaler);

/* Adds the next row, from the top, transparent outside `span`. Returns where the caller writes the
 * pixels of `span`, from its first, before the next call. */
uint32_t *scaler_add_row(struct scaler *scaler, struct span span);

/* Adds all of a bitmap's rows. */
void scaler_add_bitmap(struct scaler *scaler, const struct bitmap *bitmap);

/* Hands the picture over, once every row has been added. */
struct picture scaler_take(struct scaler *scaler);
