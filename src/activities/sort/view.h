/* The view of a sort: the scene, the bins, and the items on their way between slots and bins. */
#pragma once

#include "activities/sort/bins.h"
#include "ui/banner.h"

/* The stage owns it. It follows `sorting` by itself, gliding each item to where that says it is,
 * and lighting up those in the `selection`. */
struct sort_view *sort_view_create(struct stage *stage, const struct sort_art *art,
				   const struct sorting *sorting, const struct selection *selection,
				   int glide_ms, moment now);

/* The item that a finger here would take, or NOWHERE. One that is held cannot be taken. */
int sort_view_item_at(struct sort_view *view, struct point at);

/* Takes each gesture of a finger that holds an item, from its PRESS. Returns the bin into which the
 * item would fall, or NOWHERE. */
int sort_view_hold(struct sort_view *view, const struct gesture *finger);

bool sort_view_is_held(const struct sort_view *view, int item);

/* Whether an item is being dragged over the banner. */
bool sort_view_drags_over(const struct sort_view *view, const struct banner *banner, moment now);

/* Sends an item as far as a bin that does not take it, and back. */
void sort_view_rebound(struct sort_view *view, int item, int bin, moment now);
