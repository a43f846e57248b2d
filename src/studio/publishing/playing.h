/* The kiosk's own exhibits, as the studio reads them. `which` is "playing" or "previous", and an
 * error is a sentence. Safe from any thread. */
#pragma once

#include "update/observer.h"
#include "update/tree.h"

/* As tree_init. */
bool kiosk_exhibit_list(struct tree *tree, const char *which, struct error *error);

/* A descriptor of its exhibit.ini, or -1. */
int kiosk_exhibit_open_ini(const char *which);

/* Whether a kiosk is running here, so that playing_copy has something to copy. */
bool playing_is_available(void);

/* Makes the folder `to`, as a copy of the exhibit that plays. `observer` needs only `progress`, and
 * may be zeroed. After a failure, part of it may be there. */
bool playing_copy(const char *to, const struct observer *observer, struct error *error);
