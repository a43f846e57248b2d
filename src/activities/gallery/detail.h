/* One work, large in a viewer, with its words and the places on it. */
#pragma once

#include "activities/gallery/browsing.h"

/* The shell's stage owns it. It shows the work that is open, if any. `closed` is called when the
 * visitor has asked for all the pictures again. */
struct detail *detail_create(struct browsing *browsing,
			     void (*closed)(void *data, int index, moment now), void *data,
			     moment now);

/* `thumbnail`, which is optional, stands in until the picture has been loaded. */
void detail_open(struct detail *detail, int index, struct image *thumbnail);

void detail_touch(struct detail *detail, struct gesture *gesture);
bool detail_press(struct detail *detail, enum press key, moment now);

void detail_list(const struct detail *detail, struct target_list *targets);
void detail_describe(const struct detail *detail, struct description *description);
int detail_pick(const struct detail *detail, struct point at);
void detail_select(struct detail *detail, const struct gesture *tap);
