/* The banner of find: a clue, a thumbnail of each thing that is wanted, and the count so far. */
#pragma once

#include "activities/find/art.h"
#include "activities/find/hunt.h"
#include "activities/find/poster.h"
#include "ui/banner.h"

struct checklist {
	struct banner banner; /* its layer is NULL while there is no checklist to show */
	const struct find_art *art;
	const struct hunt *hunt;
	struct wanted_poster poster;
	struct layer *chips;
	struct image *wells[2], *tick; /* the second well is for the thing that is asked for */
	int asked;
};

/* `art` and `hunt` must outlast the stage. It keeps off `wanted` where it can. */
void checklist_show(struct checklist *checklist, struct stage *stage, const struct find_art *art,
		    const struct hunt *hunt, const struct footprint *wanted);

/* After a find. Once the hunt is won, the checklist goes. */
void checklist_update(struct checklist *checklist);
void checklist_describe(const struct checklist *checklist, struct description *description);

/* Lets a point of the scene show through it, if it lies there. */
void checklist_uncover(struct checklist *checklist, struct point at);
