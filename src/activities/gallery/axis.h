/* A timeline's axis. It is the whole wall in little, so it names the years of the pictures that
 * hang at each point, however unevenly those are spread in time. */
#pragma once

#include "activities/gallery/wall_plan.h"

/* The stage owns it, and `plan` must last as long. */
struct time_axis *axis_create(struct stage *stage, const struct collection *collection,
			      const struct wall_plan *plan, struct panel *panel);

void axis_show_position(struct time_axis *axis, int position);

/* The position of the wall that has in its middle what a finger at this point means. If it `snaps`,
 * a finger on a year means the picture of that year. */
int axis_position_at(const struct time_axis *axis, struct point at, bool snaps);

/* Adds its years, with ids from `first_id` on. The keys pass them by. */
void axis_list(const struct time_axis *axis, int first_id, struct target_list *targets);
int axis_pick(const struct time_axis *axis, int first_id, struct point at);
