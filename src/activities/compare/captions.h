/* The title, date and credit of each of the two pictures on show, each under its own side. */
#pragma once

#include "ui/stage.h"

struct captioned {
	const struct object *objects[2];
	const char *credit; /* optional; for one that has none of its own */
};

/* What the two need in a strip of this size, at most. */
int captions_height(const struct ui *ui, const struct captioned *pair, struct size strip);

/* With the same size of `strip`, they take the top of it. Gives the place of each in `areas`. */
void captions_add(struct panel *panel, const struct ui *ui, const struct captioned *pair,
		  struct rect strip, struct rect areas[2]);
