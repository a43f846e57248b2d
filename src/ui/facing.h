/* Which way things face. At a table, visitors stand at both long sides, and a facing is the turn
 * that makes a picture upright for one of them. Any other screen has only ROTATE_0. */
#pragma once

#include "base/screen.h"
#include "scene/quarter_turn.h"

/* For whoever touches this point, who is taken to stand at the nearer long side. */
static inline enum rotation screen_facing(const struct screen *screen, struct point at)
{
	if (!screen->is_table)
		return ROTATE_0;
	if (screen->size.height > screen->size.width)
		return at.x < screen->size.width / 2 ? ROTATE_90 : ROTATE_270;
	return at.y < screen->size.height / 2 ? ROTATE_180 : ROTATE_0;
}

/* For the foot of the screen, or the left of a portrait table. */
static inline enum rotation screen_near_facing(const struct screen *screen)
{
	return screen_facing(screen, (struct point){0, screen->size.height});
}

static inline enum rotation facing_opposite(enum rotation facing)
{
	return (enum rotation)((facing + ROTATE_180) % 4);
}

/* From the screen as that visitor sees it, whose size is size_rotate(screen->size, facing), to the
 * screen itself. A layer with this turn is laid out as if for an upright screen of that size. */
static inline struct quarter_turn screen_turn(const struct screen *screen, enum rotation facing)
{
	return turn_into(facing, rect_of(screen->size));
}
