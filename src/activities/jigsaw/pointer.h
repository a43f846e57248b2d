/* A hand that shows, without words, how a piece goes to its place. */
#pragma once

#include "activities/jigsaw/pieces.h"

struct jigsaw_pointer {
	const struct ui *ui;
	struct sprite *hand;
	struct vector from, to;
	moment start; /* NEVER while it is away */
};

/* Away at first. */
void pointer_show(struct jigsaw_pointer *pointer, struct stage *stage);

/* It makes the move twice, from `start` on. */
void pointer_start(struct jigsaw_pointer *pointer, struct vector from, struct vector to,
		   moment start);
void pointer_stop(struct jigsaw_pointer *pointer);

void pointer_update(struct jigsaw_pointer *pointer, moment now);
