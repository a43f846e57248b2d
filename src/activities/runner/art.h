/* A runner's pictures, prepared for one screen. It never changes once loaded. */
#pragma once

#include "activities/activity.h"
#include "activities/runner/race.h"
#include "activities/runner/strip.h"

struct runner_art {
	struct parts parts;
	struct screen screen;
	double scale;      /* pixels a unit */
	struct rect area;  /* of the scenery; any screen above it is more sky */
	struct point home; /* where the middle of the player's foot is, on the ground */
	struct strip strips[MAX_STRIPS];
	struct actor_set actors;
};

void *runner_art_load(const struct art_request *request, struct error *error);
void runner_art_unload(void *loaded);
bool runner_poster(const struct exhibit *exhibit, const struct activity *activity, struct size room,
		   struct bitmap *poster, struct error *error);
void runner_review(const struct activity *activity, const void *loaded, struct review *review);

static inline int runner_pixels(const struct runner_art *art, double units)
{
	return (int)lround(units * art->scale);
}

/* Where an actor is on the screen, when the player has come `distance`. */
struct rect runner_place(const struct runner_art *art, struct actor_pose pose, double distance);
