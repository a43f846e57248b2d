/* Where an attraction and the invitation go on the screen. */
#pragma once

#include "base/screen.h"
#include "kiosk/attract/attraction.h"

/* How the invitation stands to what else is on the screen. */
enum invitation_company { INVITATION_ALONE, INVITATION_OVER, INVITATION_BESIDE };

/* At a table, its areas are on the screen as it is seen by `facing`. */
struct attraction_layout {
	enum invitation_company company;
	enum rotation facing;
	struct rect invitation; /* within which it moves about */
	struct rect picture;    /* a still with its label, or else the room of a game */
	struct rect label;      /* of a game; empty if it has none */
	int language_shift;     /* as for bar_init_languages */
};

/* In the plain look, and beside pictures that are shown whole, the invitation has a part of the
 * screen to itself, and changes places with the picture each time. */
struct attraction_layout attraction_layout_of(const struct attraction *attraction,
					      const struct exhibit *exhibit,
					      const struct screen *screen);

/* The room in which its game plays, on the screen. */
struct rect attraction_room(const struct attraction *attraction, const struct exhibit *exhibit,
			    const struct screen *screen);
