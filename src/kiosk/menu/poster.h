/* Draws the pictures of the menu. Slow, so for a worker thread. */
#pragma once

#include "exhibit/exhibit.h"

/* Exactly `size`, with its top corners rounded. The whole picture shows, on a wash of its own
 * colours if its shape differs. Fails only if the activity's own pictures cannot be read. */
bool poster_draw(const struct exhibit *exhibit, const struct activity *activity, struct size size,
		 int radius, struct bitmap *poster, struct error *error);

/* At most `room`, and on a plate if it would be lost on the background. */
bool poster_draw_logo(const struct exhibit *exhibit, struct size room, int radius,
		      struct bitmap *logo, struct error *error);
