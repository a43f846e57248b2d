/* What the runner tells the visitor: how to play, the score, and how far there is to go. */
#pragma once

#include "activities/runner/art.h"

struct gauges *gauges_create(const struct stage *stage, const struct runner_art *art,
			     const char *words);
void gauges_destroy(struct gauges *gauges); /* accepts NULL */

/* Where the score is kept. */
struct rect gauges_purse(const struct gauges *gauges);

void gauges_show(struct gauges *gauges, const struct race *race, const struct course *course);
