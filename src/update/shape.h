/* Whether a folder is one activity or a whole exhibit, going by its pictures. Names cannot tell:
 * "coast/a.png" may be a puzzle or a layer. */
#pragma once

#include "update/level.h"

enum shape {
	SHAPE_UNSURE,
	SHAPE_ACTIVITY, /* a game's suffix; or a background and cut-outs, all of one size */
	SHAPE_ALBUM,    /* mostly opaque pictures, which make no sense as layers */
	SHAPE_EXHIBIT,  /* it holds activities, or only wraps something else */
};

/* Decodes a few pictures at most. */
enum shape shape_of_level(const struct level *level);
enum shape shape_of_folder(const struct level *level, const struct source_item *folder);
