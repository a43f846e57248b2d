/* The pictures of a comparison: their order, how they lie on one another, and their first pixels.
 */
#pragma once

#include "activities/activity.h"

enum { MAX_COMPARED = 24 };

struct compared {
	const struct object *object;
	const struct asset *asset;
	struct rect place; /* on the canvas, which it covers; zeroed if it has that shape */
	struct image *image;
};

struct compare_art {
	struct size canvas; /* that of the picture with the most pixels */
	struct compared pictures[MAX_COMPARED];
	int count;
	struct size shown; /* the canvas, on the screen */
};

/* The least that the captions take from the foot of the room. */
int compare_caption_height(const struct screen *screen);

/* Cuts room for the activity's `text` from `room`: beside the pictures or above them, whichever
 * leaves them larger. Both then keep off the edges. It is empty if there is no text. */
struct rect compare_take_story(const struct activity *activity, const struct screen *screen,
			       struct size canvas, bool right_to_left, struct rect *room);

/* For the kind's table. */
bool compare_check(const struct activity *activity, struct error *error);
void *compare_load(const struct art_request *request, struct error *error);
void compare_unload(void *data);
bool compare_poster(const struct exhibit *exhibit, const struct activity *activity,
		    struct size room, struct bitmap *poster, struct error *error);
void compare_review(const struct activity *activity, const void *data, struct review *review);
