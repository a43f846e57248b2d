/* The attract loop's card. Every few seconds it comes back in another place, led by another
 * language, so that nothing burns in. */
#pragma once

#include "base/jobs.h"
#include "ui/ui.h"

/* The caller destroys the layer. */
struct layer *invitation_show(struct ui *ui, struct jobs *jobs, moment now);
