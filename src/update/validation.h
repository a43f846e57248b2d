/* Whether an exhibit is fit to take the place of one that plays: on this screen, and in this
 * board's memory. */
#pragma once

#include "update/observer.h"
#include "update/outcome.h"

/* If not, `outcome` has the verdict and the reasons. */
bool exhibit_validate(const char *folder, const struct observer *observer, struct outcome *outcome);
