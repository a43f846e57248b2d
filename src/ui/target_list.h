/* The one account of what can be touched now, and of what to do next. The focus, the attract loop,
 * `vitrine check` and a script's `targets` all go by it. */
#pragma once

#include "exhibit/exhibit.h"

#include <glib.h>

struct touch_target {
	int id; /* not negative, and the same for the same thing each time that they are listed */
	const struct object *object; /* if it is one of the exhibit's */
	const char *name;            /* by default the object's */
	int number;                  /* if not 0, it follows the name: "tile-3" */
	struct rect area;
	struct rect range; /* for one that moves about: wherever it may be */
	struct point at;   /* where to touch it; by default the middle of its area */

	bool is_next;        /* choosing it takes the game on */
	bool skips_focus;    /* the keys pass it by */
	bool is_first_focus; /* a focus whose own target has gone comes here */
	bool is_widget;      /* ids of widgets are apart from those of the activity */

	/* It belongs somewhere. Once it is chosen, that place is listed as next. */
	bool has_destination;
	struct point to; /* where a drag would take it there */
};

/* Zeroed, it is empty. */
struct target_list {
	struct touch_target *all;
	int count, capacity;
};

/* Returns its place in the list, which is good until the next is added. */
struct touch_target *target_list_add(struct target_list *list, struct touch_target target);
void target_list_finish(struct target_list *list);

/* Puts those from `first` on in the order of reading: by rows, or else only across the screen. */
void target_list_sort(struct target_list *list, int first, bool by_rows, bool right_to_left);
