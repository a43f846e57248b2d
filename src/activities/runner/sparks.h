/* The runner's particles. They lie in the world, so they stream past with the ground. */
#pragma once

#include "activities/runner/art.h"

enum particle_kind { PARTICLES_DUST, PARTICLES_LANDING, PARTICLES_GLITTER, PARTICLES_STUMBLE };

/* Adds a layer at `z`. With reduced motion it shows nothing. */
struct sparks *sparks_create(struct stage *stage, const struct runner_art *art, int z);

/* From a distance and a height, in units, at a time of the race. The oldest make way. */
void sparks_spray(struct sparks *sparks, enum particle_kind spray, double x, double y, moment time);

/* Returns whether any is left. */
bool sparks_show(struct sparks *sparks, double distance, moment time);
