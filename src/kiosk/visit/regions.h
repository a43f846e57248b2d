/* Which section of exhibit.ini, and which key, each part of the screen comes from. */
#pragma once

#include "kiosk/visit/visit.h"

struct region {
	const struct settings *settings;
	const char *key; /* NULL for the section as a whole */
	struct rect area;
	int z;
};

/* Of struct region, the uppermost first. The last is whatever the whole screen is about. */
GArray *visit_list_regions(struct visit *visit);

/* What a click means. Within an activity that is what a finger would reach, to the pixel. */
struct region visit_region_at(struct visit *visit, struct point at);
