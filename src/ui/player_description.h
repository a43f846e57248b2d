/* The player in words, for Read aloud. */
#pragma once

#include "ui/description.h"
#include "ui/player.h"

enum { PLAYER_END_SERIAL = -1000 };

/* The words that mark the end, while it rests there. They have that serial. */
void player_describe(const struct player *player, struct description *description);
