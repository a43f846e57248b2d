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

/* Whether two touches are likely to be one visitor's: on one side of a table, and within 200 mm or
 * a third of the screen, whichever is less. */
static inline bool screen_is_one_visitor(const struct screen *screen, struct point a,
					 struct point b)
{
	int64_t reach = int_min(screen_mm(screen, 200),
				int_max(screen->size.width, screen->size.height) / 3);

	return screen_facing(screen, a) == screen_facing(screen, b) &&
	       point_distance_squared(a, b) <= reach * reach;
}

/* From the screen as that visitor sees it, whose size is size_rotate(screen->size, facing), to the
 * screen itself. A layer with this turn is laid out as if for an upright screen of that size. */
static inline struct quarter_turn screen_turn(const struct screen *screen, enum rotation facing)
{
	return turn_into(facing, rect_of(screen->size));
}
