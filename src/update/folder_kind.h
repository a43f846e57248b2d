/* Whether a folder is one activity or a whole exhibit, going by its pictures. Names cannot tell:
 * "coast/a.png" may be a puzzle or a layer. */
#pragma once

#include "update/level.h"

enum folder_kind {
	FOLDER_UNSURE,
	FOLDER_ACTIVITY, /* a game's suffix; or a background and cut-outs, all of one size */
	FOLDER_ALBUM,    /* mostly opaque pictures, which make no sense as layers */
	FOLDER_EXHIBIT,  /* it holds activities, or only wraps something else */
};

/* Decodes a few pictures at most. */
enum folder_kind folder_kind_of_level(const struct level *level);
enum folder_kind folder_kind_of_item(const struct level *level, const struct source_item *folder);
