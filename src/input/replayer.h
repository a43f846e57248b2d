/* Reads a script or an evemu recording, a line at a time, and yields its steps. */
#pragma once

#include "base/error.h"
#include "base/screen.h"
#include "input/step.h"

#include <stdio.h>

enum { REPLAYER_MAX_LINE = 4096 };

/* `file`, and its `name` for messages, stay the caller's. A recording's touches land on `screen`,
 * whose rotation is also that of a `display` line that gives none. */
struct replayer *replayer_create(FILE *file, const char *name, const struct screen *screen);
void replayer_destroy(struct replayer *replayer); /* accepts NULL */

/* False at the end, and at the first mistake. */
bool replayer_next(struct replayer *replayer, struct step *step);

/* False, with the error, if a line could not be read or parsed. */
bool replayer_succeeded(const struct replayer *replayer, struct error *error);

/* Prefixes `error` with the file, line number and text of the latest step. Returns false. */
bool replayer_locate_error(const struct replayer *replayer, struct error *error);
