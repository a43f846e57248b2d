/* The ring that answers every finger as it lands. */
#pragma once

#include "ui/ui.h"

struct ripples *ripples_create(struct ui *ui);
void ripples_destroy(struct ripples *ripples); /* accepts NULL */

void ripples_add(struct ripples *ripples, struct point at, moment now);
moment ripples_advance(struct ripples *ripples, moment now);
