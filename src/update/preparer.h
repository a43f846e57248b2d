/* Prepares the exhibit that plays, in the background: it makes the pyramids and thumbnails that no
 * update has made, and deletes the pyramids of other exhibits. For the loop's thread. */
#pragma once

#include "base/screen.h"
#include "exhibit/exhibit.h"

/* Copies what it needs of `exhibit`, and does nothing until it is started. */
struct preparer *preparer_create(const struct exhibit *exhibit);
void preparer_destroy(struct preparer *preparer);

/* As for a new one, in place of the exhibit that it had. */
void preparer_follow(struct preparer *preparer, const struct exhibit *exhibit);

/* Each may be called in either state. Neither waits. */
void preparer_start(struct preparer *preparer, struct screen screen);
void preparer_stop(struct preparer *preparer);
