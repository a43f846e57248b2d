/* A gallery in the attract loop: one picture after another, each whole and with its label. */
#pragma once

#include "activities/gallery/collection.h"
#include "ui/stage.h"

/* It starts from this work, and lasts as long as the stage. */
void slide_show_start(struct stage *stage, const struct collection *collection, int first);
