/* Carries out what the curator chose for an arrival: an Accept of pages/intake/intake.d.ts. */
#pragma once

#include "studio/draft/change.h"
#include "studio/intake/plan.h"

/* Commits, and replies. Returns whether the files are now the draft's. */
bool choices_accept(struct http_request *request, struct change *change,
		    const struct arrival_plan *plan);
