/* The lines of an evemu recording, as steps. */
#pragma once

#include "base/error.h"
#include "base/screen.h"
#include "input/step.h"

#include <glib.h>

/* Whether a file whose first line, comments apart, is this one is a recording. */
bool evemu_recognise(const char *line);

/* Adds each `struct step` to `steps`, which must outlive it. Touches land on `screen`. */
struct evemu *evemu_create(const struct screen *screen, GArray *steps);
void evemu_destroy(struct evemu *evemu); /* accepts NULL */

/* `line` is not blank and not a comment. */
bool evemu_read_line(struct evemu *evemu, const char *line, struct error *error);
