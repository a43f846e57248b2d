/* Shows the attract loop's card. Every few seconds it comes back in another place, led by another
 * language, so that nothing burns in. */
#pragma once

#include "base/jobs.h"
#include "kiosk/attract/attraction.h"
#include "ui/ui.h"

enum { INVITATION_TURN_MS = 7000 };

/* It shows nothing until it is placed. */
struct invitation *invitation_create(struct ui *ui, struct jobs *jobs, bool has_games);
void invitation_destroy(struct invitation *invitation); /* accepts NULL */

/* Before the loop has begun, it is there at once. After that, it starts a new turn if its place has
 * changed. */
void invitation_place(struct invitation *invitation, const struct attraction *attraction,
		      moment now);

/* Fades it out, if the next attraction will give it another place. */
void invitation_leave_for(struct invitation *invitation, const struct attraction *next, moment now);
