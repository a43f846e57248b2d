/* The keys that do not depend on the game. Each table ends with a row whose name is NULL. */
#pragma once

#include "exhibit/settings.h"

extern const struct key exhibit_keys[];
extern const struct key activity_keys[]; /* `type` has no choices here: the schema has them */
extern const struct key object_keys[];
