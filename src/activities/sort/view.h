/* The view of a sort: the scene, the bins, and the items on their way between slots and bins. */
#pragma once

#include "activities/sort/bins.h"

/* Everything is borrowed, and must outlive it. It follows `sorting` by itself, gliding an item
 * wherever that says it is, over `glide`. */
struct sort_view *sort_view_create(const struct ui *ui, const struct sort_art *art,
				   const struct sorting *sorting, moment glide, moment now);
void sort_view_destroy(struct sort_view *view);

/* The item that a finger here would take, or NOWHERE. One that is held cannot be taken. */
int sort_view_item_at(struct sort_view *view, struct point at);

/* A finger holds an item from sort_view_grab to sort_view_release. It is `carried` once the finger
 * has gone too far for a tap. */
void sort_view_grab(struct sort_view *view, int item, struct point finger, moment now);
void sort_view_drag(struct sort_view *view, int item, struct point finger, bool carried);
void sort_view_release(struct sort_view *view, int item);
bool sort_view_is_held(const struct sort_view *view, int item);
bool sort_view_is_carried(const struct sort_view *view, int item);

/* The bin into which a carried item would fall, or NOWHERE. */
int sort_view_bin_under(const struct sort_view *view, int item);

/* Whether an item is being carried over this part of the screen. */
bool sort_view_carries_over(const struct sort_view *view, struct rect area);

/* Lights up one item, or none. */
void sort_view_select(struct sort_view *view, int item);

/* Lists the items in their slots, by their numbers; or, once one is selected, the open bins, whose
 * ids follow those of the items. Returns how many. */
int sort_view_stops(const struct sort_view *view, struct stop *stops, int capacity);

/* Sends an item as far as a bin that does not take it, and back. */
void sort_view_rebound(struct sort_view *view, int item, int bin, moment now);

/* Returns when to call it next. */
moment sort_view_advance(struct sort_view *view, moment now);
