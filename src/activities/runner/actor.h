/* Makes a runner's actors from the curator's pictures. Safe from any thread. */
#pragma once

#include "activities/runner/parts.h"

struct actor_request {
	enum actor_part part;
	const struct actor_frames *role; /* with no frames, a stand-in is drawn */
	double units_a_pixel;            /* of the curator's pictures */
	double pixels_a_unit;            /* on the screen */
	enum rotation rotation;
};

bool actor_load(struct actor *actor, const struct actor_request *request, struct error *error);
void actor_finish(struct actor *actor); /* accepts a zeroed one */
