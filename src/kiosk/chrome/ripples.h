/* The ring that answers every finger as it lands. */
#pragma once

#include "ui/stage.h"

/* The stage owns it. */
struct ripples *ripples_create(struct stage *stage);

void ripples_add(struct ripples *ripples, struct point at, moment now);
