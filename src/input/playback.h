/* A script or an evemu recording as steps, read a line at a time. */
#pragma once

#include "base/error.h"
#include "base/screen.h"
#include "input/step.h"

#include <stdio.h>

enum { PLAYBACK_MAX_LINE = 4096 };

/* `file`, and its `name` for messages, stay the caller's. A recording's touches land on `screen`,
 * whose rotation is also that of a `display` line that gives none. */
struct playback *playback_create(FILE *file, const char *name, const struct screen *screen);
void playback_destroy(struct playback *playback); /* accepts NULL */

/* False at the end, and at the first mistake. */
bool playback_next(struct playback *playback, struct step *step);

/* Whether all was well so far. */
bool playback_succeeded(const struct playback *playback, struct error *error);

/* Puts the place of the latest step before a message about it, and yields false. */
bool playback_blame(const struct playback *playback, struct error *error);
