#include "activities/activity.h"
#include "activities/puzzle/puzzle.h"

extern const struct activity_type explore_type, find_type, sort_type, runner_type;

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
