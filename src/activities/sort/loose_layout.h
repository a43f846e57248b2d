/* Where the bins and the slots of a sort of separate pictures go. */
#pragma once

#include "activities/sort/art.h"

/* The bins are below the items. At a table they are in the middle, with items on both sides. */
void loose_lay_out(struct sort_art *art, struct rect room);
