/* Tells when one finger has been held in a corner of the screen, with nobody else at play. */
#pragma once

#include "base/screen.h"
#include "input/contact.h"

/* During a visit it takes as long as a palm does. The corners hold buttons then, and whatever is
 * shorter may be a slow visitor's press. */
enum { HOLD_SECONDS = 3 };

/* Zeroed, nothing is held. */
struct corner_hold {
	bool is_held;
	int id;
	struct rect corner;
	moment due;
};

/* Takes every finger from the touch filter. */
void corner_hold_follow(struct corner_hold *hold, const struct contact *contact, bool deliberate,
			const struct screen *screen, bool is_visited);

/* When the hold will be complete; NEVER if there is none. */
moment corner_hold_due(const struct corner_hold *hold);
