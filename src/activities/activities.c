#include "activities/activity.h"

extern const struct activity_type puzzle_type, explore_type, find_type, sort_type, runner_type,
	gallery_type, compare_type, page_type, jigsaw_type, pairs_type, quiz_type, film_type;

const struct activity_type *const activity_types[] = {
	/* The first is what a picture becomes. */
	&puzzle_type,
	/* The second is what a folder of layers becomes. */
	&explore_type,
	/* The first collection is what a folder of photographs becomes. */
	&gallery_type,
	&compare_type,
	&page_type,
	&find_type,
	&sort_type,
	&runner_type,
	&jigsaw_type,
	&pairs_type,
	&quiz_type,
	&film_type,
	NULL,
};
