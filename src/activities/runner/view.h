/* A race on the screen: the scenery, the player, and what lies on the course. */
#pragma once

#include "activities/runner/art.h"
#include "activities/runner/rollback.h"

/* It follows the race by itself. Prizes that are caught fly to `*score_icon`, if it is not empty.
 */
void runner_view_show(struct stage *stage, const struct runner_art *art,
		      const struct racetrack *track, const struct rollback *rollback,
		      const struct rect *score_icon);
