/* An activity's title and credit, which stay for the whole visit. They lie in a margin of the
 * stage's picture where there is room, and otherwise small, at its foot. Touches pass through. */
#pragma once

#include "ui/stage.h"

/* Call it once the stage's `picture` is set and the activity's controls are shown. `avoid`, which
 * is optional, is what the label should not hide. The attract loop has no label. */
void wall_label_show(struct stage *stage, const struct activity *activity,
		     const struct footprint *avoid);

/* Moves the stage's label, if it has one, from under controls and claims that have come since. */
void wall_label_make_way(struct stage *stage);

/* Places it afresh, for when a better place has come free. */
void wall_label_rehang(struct stage *stage);

/* Changes what it should not hide, for when it next has to move. */
void wall_label_set_avoid(struct stage *stage, const struct footprint *avoid);

/* All that is claimed, but for the label itself. */
struct footprint wall_label_neighbours(const struct stage *stage);

/* A margin of this height holds a title and a line of credit. It is known before there is a ui. */
int wall_label_height(const struct screen *screen);
