#include "activities/activity.h"

extern const struct activity_type puzzle_type, explore_type, find_type, sort_type, runner_type;

const struct activity_type *const activity_types[] = {
	/* The first is what a picture becomes. */
	&puzzle_type,
	/* The second is what a folder of layers becomes. */
	&explore_type,
	&find_type,
	&sort_type,
	&runner_type,
	NULL,
};
