/* The markers of a picture's places. They keep their size as the picture moves, and shrink to dots
 * where they crowd. Ids are the indexes of the places' objects. */
#pragma once

#include "activities/places/place.h"
#include "ui/stage.h"

/* Adds layers at `z` and the next two, which take no touches, and shows nothing until
 * markers_follow. The stage owns
 * it, and it has its own copy of the list. */
struct markers *markers_create(struct stage *stage, const struct place_list *places, int z);

/* For another picture in the same view. The list may be empty. */
void markers_replace(struct markers *markers, const struct place_list *places);

/* Call it before each frame. `picture` is where the whole picture lies, and `window` the part of
 * the screen in which it shows. It costs nothing while both stay the same. */
void markers_follow(struct markers *markers, struct rect picture, struct rect window, moment now);

/* The place that a finger means, or NO_ITEM: a marker right under it, else the nearest point or
 * small shape within a full-size touch target, else the smallest outline around it. */
int markers_pick(const struct markers *markers, struct point at);

/* Only the first of those three, for a picture that has other things to touch. */
int markers_pick_exactly(const struct markers *markers, struct point at);

/* Adds those that are in view and not painted, in the order of the tour. Each is next. */
void markers_list(const struct markers *markers, struct target_list *targets);

/* Lights a marker and its outline, or puts them out. Does nothing if it is so already. */
void markers_set_lit(struct markers *markers, int id, bool lit, moment now);

/* After a miss: for a moment, the markers draw the eye and the outlines show. */
void markers_reveal(struct markers *markers, moment now);

/* Around a place and its marker, as they lie on the screen now. */
struct rect markers_area(const struct markers *markers, int id);
