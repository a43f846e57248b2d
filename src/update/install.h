/* One update, from start to end, on the calling thread. */
#pragma once

#include "update/observer.h"
#include "update/outcome.h"
#include "update/tree.h"

/* Adds the tree to the installed copies in `state`, checks the copy, and only then makes it the
 * newest. `playing` is the folder of the exhibit that plays meanwhile, which is kept. */
void install_copy(const struct tree *tree, const char *state, const char *playing,
		  const struct observer *observer, struct outcome *outcome);

/* Checks a folder that is played where it lies. */
void install_in_place(const char *folder, const struct observer *observer, struct outcome *outcome);
