/* What a game tells `vitrine check` about the art that it has loaded for one screen. */
#pragma once

#include "exhibit/exhibit.h"

struct layered_art;

struct review {
	/* Visitors touch these layers where they are painted. That covers their size, their
	 * transparency, and objects that are covered, too small or too high. */
	void (*layers)(struct review *review, const struct layered_art *art);
	/* After `layers`: the game cannot be won without a touch on this object. */
	void (*needs)(struct review *review, const struct object *object);
	/* Anything else that must be touched, apart from widgets. `what` is a plural, such as "the
	 * bins", and of all the areas that are given for it, the hardest to reach counts. */
	void (*target)(struct review *review, const char *what, struct rect area);
	/* Any other picture: the whole of it would be this large on the screen. */
	void (*picture)(struct review *review, const struct asset *asset, struct size shown);
	/* This picture ought to have a transparent ground. */
	void (*cutout)(struct review *review, const struct asset *asset);
	/* What only the game can know. Each is a line of cause and remedy, without the activity's
	 * name. The first is for what spoils a visit, such as a game that cannot be won. */
	void (*spoils)(struct review *review, const char *format, ...) PRINTF_LIKE(2, 3);
	void (*advise)(struct review *review, const char *format, ...) PRINTF_LIKE(2, 3);
};
