/* The point on a card's edge that shows what the card is about. */
#pragma once

#include "ui/ui.h"

/* How far it sticks out. */
int tail_length(const struct ui *ui);

/* Adds none where no edge faces the subject, or from so far off that it would point at another. */
void tail_add(const struct ui *ui, struct layer *layer, struct rect card, struct rect subject);
