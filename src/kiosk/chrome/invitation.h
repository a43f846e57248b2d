/* The attract loop's card. Every few seconds it comes back in another place, led by another
 * language, so that nothing burns in. */
#pragma once

#include "ui/ui.h"

struct invitation *invitation_create(struct ui *ui, moment now);
void invitation_destroy(struct invitation *invitation); /* accepts NULL */
moment invitation_advance(struct invitation *invitation, moment now);
