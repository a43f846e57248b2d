/* Parses the lines of a replay script into steps. */
#pragma once

#include "base/error.h"
#include "input/contacts.h"
#include "input/step.h"

enum { SCRIPT_MAX_STEPS = 3 };

struct script {
	enum rotation rotation;   /* for a `display` line that gives none */
	struct contacts contacts; /* zeroed at first */
};

/* `line` is not blank and has no space around it. It is cut into words, to which the steps may
 * point. Returns how many steps it makes, or 0 for a mistake. */
int script_read_line(struct script *script, char *line, struct step steps[SCRIPT_MAX_STEPS],
		     struct error *error);
