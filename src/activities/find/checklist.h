/* The banner of find: a clue, a thumbnail of each thing that is wanted, and the count so far. */
#pragma once

#include "activities/find/art.h"
#include "activities/find/hunt.h"
#include "ui/banner.h"

struct checklist {
	struct banner banner; /* its layer is NULL while there is no checklist to show */
	const struct find_art *art;
	const struct hunt *hunt;
	struct layer *chips;
	struct image *wells[2], *tick; /* the second well is for the thing that is asked for */
	int asked;
};

/* `art` and `hunt` must outlast the stage. */
void checklist_show(struct checklist *checklist, struct stage *stage, const struct find_art *art,
		    const struct hunt *hunt);

/* After a find. Once the hunt is won, the checklist goes. */
void checklist_update(struct checklist *checklist);

/* Lets a point of the scene show through it, if it lies there. */
void checklist_uncover(struct checklist *checklist, struct point at);
