/* One update, from start to end, on the calling thread. */
#pragma once

#include "update/observer.h"
#include "update/outcome.h"
#include "update/tree.h"

/* Adds the tree to the installed copies in `state`, checks the copy, and only then makes it the
 * newest. `playing` is the folder of the exhibit that plays meanwhile, which is kept. */
void install_copy(const struct tree *tree, const char *state, const char *playing,
		  const struct observer *observer, struct outcome *outcome);

/* The two halves of that. The first says whether the tree is what plays already. */
bool install_is_needless(const struct tree *tree, const char *state, const char *playing,
			 const struct observer *observer);
void install_anew(const struct tree *tree, const char *state, const char *playing,
		  const struct observer *observer, struct outcome *outcome);

/* Checks an older installed copy, and only then makes it the newest. */
void install_again(const char *folder, const char *state, const struct observer *observer,
		   struct outcome *outcome);

/* Checks a folder that is played where it lies. */
void install_in_place(const char *folder, const struct observer *observer, struct outcome *outcome);
