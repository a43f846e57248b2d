/* Identifies the active screen's connector, so that audio can be sent down the same cable. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* All zeros where there is no screen, or where it has no connector, as in a window. */
struct screen_link {
	char connector[32]; /* such as "HDMI-A-1" */
	bool takes_sound;   /* by its EDID */
};

static inline bool screen_link_equal(const struct screen_link *a, const struct screen_link *b)
{
	return strcmp(a->connector, b->connector) == 0 && a->takes_sound == b->takes_sound;
}
