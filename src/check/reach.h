/* Whether a child, or someone in a wheelchair, can reach all that must be touched. Things are noted
 * as the playthrough meets them, and judged together, so that each is reported once. */
#pragma once

#include "check/checker.h"

/* What to call the bar's buttons. */
#define REACH_CONTROLS "the controls"

/* Both are borrowed. */
struct reach *reach_create(const struct screen *screen, const struct check_options *options);
void reach_destroy(struct reach *reach);

/* Adds an essential target at `location.area` to the group `what`, a borrowed plural noun. Each
 * activity has its own groups. */
void reach_add(struct reach *reach, const char *what, struct location location);

/* An object of a scene, which takes touches in `area`. It is optional unless reach_need_object is
 * called for it. */
void reach_add_object(struct reach *reach, const struct object *object, struct rect area,
		      struct location location);
void reach_need_object(struct reach *reach, const struct object *object);

/* Finds nothing unless the screen's height was given. */
void reach_report(const struct reach *reach, struct checker *checker);
