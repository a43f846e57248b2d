/* A race on the screen: the scenery, the player, and what lies on the course. */
#pragma once

#include "activities/runner/art.h"
#include "activities/runner/rollback.h"

/* Everything passed in is borrowed. Prizes that are caught fly to `purse`, if it is not empty. */
struct runner_view *runner_view_create(const struct ui *ui, const struct runner_art *art,
				       const struct track *track, const struct rollback *rollback,
				       struct rect purse);
void runner_view_destroy(struct runner_view *view);

/* Returns whether anything still moves. */
bool runner_view_show(struct runner_view *view);
