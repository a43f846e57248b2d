/* Gives drawings their sizes. A drawing is shown sharp at any size, but is zoomed only as far as
 * its pixels go, and the size that its file states is often that of an icon or a sheet of paper.
 * Private to this folder. */
#pragma once

#include "exhibit/builder.h"

/* For one that is shown by itself. Any other picture is left as it is. */
void drawing_enlarge(struct picture_info *info);

/* Adds to a set the path, to g_free, of each file that is linked to by a drawing in use, at or
 * beneath `entry`. */
void drawings_add_links(GHashTable *paths, const struct entry *entry);

/* For an activity's pictures, once they are probed and its kind is known. */
void builder_size_drawings(struct activity_builder *builder);
