/* The rules by which a level is the exhibit, only holds it, or could be either. */
#pragma once

#include "update/level.h"

enum level_place { LEVEL_STICK_TOP, LEVEL_ZIP_TOP, LEVEL_FOLDER };

struct level_role {
	enum {
		LEVEL_IS_EXHIBIT,
		LEVEL_HOLDS_EXHIBIT, /* in one of its folders or archives */
		LEVEL_IS_MIXED,  /* `loose` makes it look like an exhibit, and `other` does not fit
				  */
		LEVEL_IS_LAYERS, /* of one scene; `loose` is the first */
		LEVEL_IS_BARE,   /* the top of a stick, with nothing that looks like art */
	} kind;
	const struct source_item *loose, *other;
};

/* `name` is the level's own. */
struct level_role level_role(const struct level *level, enum level_place place, const char *name);
