/* What explore shows: the scene, its markers, and the lights on whatever has a card open. */
#pragma once

#include "activities/explore/zoom.h"
#include "activities/places/markers.h"

struct explore_view {
	struct shell *shell;
	struct layered_view layers;
	struct markers *markers;
	const struct camera *camera; /* this and the next are NULL if it does not zoom */
	struct viewer *viewer;

	int lit[MAX_CALLOUTS], lit_count;
	struct rect picture,
		rested_at; /* of the whole canvas: as last followed, and as last still */
};

/* `zoom` is NULL for a scene that stays as it is. It sets the shell's picker, and `view` must last
 * as long as the stage. */
void explore_view_show(struct explore_view *view, struct shell *shell, const struct zoom_spec *zoom,
		       moment now);

/* Adds all that is in view. */
void explore_view_list(const struct explore_view *view, struct target_list *targets);

/* An object's card, beside it as it lies now. */
struct callout_spec explore_view_callout(const struct explore_view *view, int id);
