/* Copies of a tree, in folders that are ours. */
#pragma once

#include "update/observer.h"
#include "update/tree.h"

/* Makes the folder `to`, and returns once all of it is on the disk. Nothing is made executable.
 * After a failure, part of it may be there. */
bool copy_make(const struct tree *tree, const char *to, const struct observer *observer,
	       struct error *error);

/* Whether another tree, or a folder, holds the same files, byte for byte. */
bool copy_is_same(const struct tree *tree, const struct tree *copy,
		  const struct observer *observer);
bool copy_is_faithful(const struct tree *tree, const char *folder, const struct observer *observer);

/* Whether a file that both trees hold is the same in each. */
bool copy_has_same_file(const struct tree *tree, const struct tree *copy,
			const struct tree_entry *entry);

/* Removes a folder and all that it holds, following no link. */
void folder_remove(const char *folder);

/* Waits until the names in a folder are on the disk. False and errno on failure. */
bool folder_sync(const char *folder);

/* Describes errno, after a write to the kiosk's own disk, and yields false. */
bool blame_disk(struct error *error);
