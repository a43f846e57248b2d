/* The steps from Easy to Hard, as far as the curator's `size` and `moves` leave them to visitors.
 */
#pragma once

#include "activities/puzzle/match.h"
#include "exhibit/settings.h"

enum { LEVEL_EASY, LEVEL_MIDDLE, LEVEL_HARD, LEVEL_COUNT };

/* Tiles along the shorter side. */
static inline int level_size(const struct settings *settings, int level)
{
	return settings_has(settings, "size") ? settings_number(settings, "size") : 3 + level;
}

/* As in struct deal_spec. */
static inline int level_moves(const struct settings *settings, int level)
{
	static const int moves[] = {
		[LEVEL_EASY] = DEAL_GENTLE, [LEVEL_MIDDLE] = 28, [LEVEL_HARD] = DEAL_SHUFFLE};

	return settings_has(settings, "moves") ? settings_number(settings, "moves") : moves[level];
}

static inline bool level_has_next(const struct settings *settings, int level)
{
	return level < LEVEL_HARD &&
	       !(settings_has(settings, "size") && settings_has(settings, "moves"));
}
