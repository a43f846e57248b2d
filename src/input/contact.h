/* The input events that the kiosk receives: touch contacts and key presses. */
#pragma once

#include "base/geometry.h"
#include "base/moment.h"

/* More fingers than this at once are ignored until some lift. */
enum { MAX_CONTACTS = 64 };

/* Touch slop: a contact may drift this far and still count as a tap, or as a resting hand. */
enum { ROLL_MM = 10 };

enum contact_phase { CONTACT_DOWN, CONTACT_MOVE, CONTACT_UP, CONTACT_CANCEL };

/* Each DOWN is followed, after any MOVEs, by exactly one UP or CANCEL. */
struct contact {
	enum contact_phase phase;
	int id;          /* not negative, and unique among the contacts that are down */
	struct point at; /* upright, and on the screen */
	moment time;     /* when the kernel saw it, on the platform's clock */
};

static inline bool contact_ends(const struct contact *contact)
{
	return contact->phase == CONTACT_UP || contact->phase == CONTACT_CANCEL;
}

/* Not KEY_*: the kernel's headers own those names. */
enum press {
	PRESS_NEXT,
	PRESS_PREVIOUS,
	PRESS_SELECT,
	PRESS_BACK,
	PRESS_UP,
	PRESS_DOWN,
	PRESS_LEFT,
	PRESS_RIGHT,
};

/* One step the way that an arrow key points; zero for any other key. */
static inline struct point press_direction(enum press key)
{
	return (struct point){(key == PRESS_RIGHT) - (key == PRESS_LEFT),
			      (key == PRESS_DOWN) - (key == PRESS_UP)};
}

/* The names that scripts use, indexed by enum press. Ends with NULL. */
extern const char *const press_names[];
