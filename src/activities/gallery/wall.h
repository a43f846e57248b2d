/* The wall of thumbnails, with the gallery's introduction, and a timeline's axis. */
#pragma once

#include "activities/gallery/browsing.h"

/* The shell's stage owns it. It starts hidden if a work is open. */
struct wall *wall_create(struct browsing *browsing);

void wall_hide(struct wall *wall);

/* Shows it again, with this work in view and under the keys' focus. */
void wall_return_to(struct wall *wall, int index, moment now);

/* Returns whether it is a tap, whose item is then the id of what it chose. */
bool wall_touch(struct wall *wall, struct gesture *gesture);
bool wall_press(struct wall *wall, enum press key, moment now);

void wall_list(const struct wall *wall, struct target_list *targets);
int wall_pick(const struct wall *wall, struct point at);

/* For a tap on the axis. */
void wall_go_to_year(struct wall *wall, struct point at, moment now);

/* Borrowed; NULL if it is not in view, or has not been loaded. */
struct image *wall_thumbnail(const struct wall *wall, int index);
