/* Parses an evemu recording, line by line, into steps. */
#pragma once

#include "base/error.h"
#include "base/screen.h"
#include "input/step.h"

#include <glib.h>

/* Whether `line`, a file's first line that is not a comment, marks it as an evemu recording. */
bool evemu_recognise(const char *line);

/* Adds each `struct step` to `steps`, which must outlive it. Touches land on `screen`. */
struct evemu *evemu_create(const struct screen *screen, GArray *steps);
void evemu_destroy(struct evemu *evemu); /* accepts NULL */

/* `line` is not blank and not a comment. */
bool evemu_read_line(struct evemu *evemu, const char *line, struct error *error);
