/* Decides whether an OpenRaster or Photoshop file is played by its layers, or as the flattened
 * picture that it also holds. Private to this folder. */
#pragma once

#include "exhibit/builder.h"

/* Before an activity's pictures are collected: makes a picture of a file with no layers, and of
 * every file in a collection. `kind` is that of the entry's suffix, or NULL. */
void entry_choose_flattened(struct entry *entry, const struct activity_kind *kind);

/* For an activity that has proved to be a collection since: adds those files to `pictures`. */
void builder_collect_flattened(struct activity_builder *builder);

/* Adds the pieces and sets the canvas, or reports why not. */
void builder_read_layered_file(struct activity_builder *builder);
