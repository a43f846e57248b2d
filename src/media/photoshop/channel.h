/* Unpacks one channel of a Photoshop file, a row at a time from the top. */
#pragma once

#include "media/photoshop.h"

/* `pixels` starts with its compression, and holds `count` channels of `size`, of which this reads
 * number `index`. Only the flattened picture has more than one. */
struct photoshop_channel *photoshop_channel_create(const struct photoshop_file *file,
						   struct file_part pixels, struct size size,
						   int index, int count);
void photoshop_channel_destroy(struct photoshop_channel *channel); /* accepts NULL */

/* Good until the next call, which must ask for a later row. NULL if the file is damaged.
 * Samples of 32 bits are given as 16, clipped to the range from black to white. */
const uint8_t *photoshop_channel_row(struct photoshop_channel *channel, int y);
