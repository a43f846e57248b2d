/* The chrome of the attract loop: the invitation, the languages, and in the plain look a picture or
 * a game's label. */
#pragma once

#include "base/jobs.h"
#include "kiosk/chrome/state.h"

/* It shows nothing until attract_update. */
struct attract *attract_create(struct ui *ui, struct jobs *jobs, struct activity_list *activities,
			       struct command_handler handler);
void attract_destroy(struct attract *attract); /* accepts NULL */

void attract_update(struct attract *attract, const struct chrome_state *state, moment now);

/* Whether it shows this attraction, and has finished loading its picture. */
bool attract_has_still(const struct attract *attract, const struct attraction *attraction);
