/* Works out what a finger can get at in art that has just been loaded. For a worker thread. */
#pragma once

#include "activities/layered/figure.h"

/* Fills in each figure's `shown`, and the art's `targets`. */
void survey_figures(struct layered_art *art);

/* After that: fills in the art's `places`, and adds their markers to its `targets`. */
void survey_places(struct layered_art *art);
