/* Applies one of a Photoshop layer's masks to its alpha, a row at a time from the top. */
#pragma once

#include "media/photoshop.h"
#include "media/span.h"

/* A feathered mask is held whole, in so many bytes. */
int64_t photoshop_masking_bytes(const struct photoshop_file *file,
				const struct photoshop_mask *mask);

/* Both are borrowed. */
struct photoshop_masking *photoshop_masking_create(const struct photoshop_file *file,
						   const struct photoshop_mask *mask);
void photoshop_masking_destroy(struct photoshop_masking *masking); /* accepts NULL */

/* `alpha` is for the pixels of `span` in row `y` of the canvas. False if the file is damaged. */
bool photoshop_masking_apply(struct photoshop_masking *masking, int y, struct span span,
			     uint8_t *alpha);
