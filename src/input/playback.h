/* Reads a script or an evemu recording, a line at a time, and yields its steps. */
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

/* False, with the error, if a line could not be read or parsed. */
bool playback_succeeded(const struct playback *playback, struct error *error);

/* Prefixes `error` with the file, line number and text of the latest step. Returns false. */
bool playback_locate_error(const struct playback *playback, struct error *error);
