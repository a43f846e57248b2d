/* The kiosk's own exhibits, as the studio reads them. Safe from any thread. */
#pragma once

#include "update/observer.h"
#include "update/tree.h"

#include <time.h>

struct lent_exhibit {
	int descriptor;
	char *folder; /* a path that is good in this process, until the exhibit is finished */
	char *name;
};

/* `which` is "playing" or "previous". Finish it after a failure too. The error is a sentence. */
bool lent_exhibit_init(struct lent_exhibit *exhibit, const char *which, struct error *error);
void lent_exhibit_finish(struct lent_exhibit *exhibit);

/* Whether a kiosk is running here, so that playing_copy has something to copy. */
bool playing_is_available(void);

/* Makes the folder `to`, as a copy of the exhibit that plays. `observer` needs only `progress`, and
 * may be zeroed. After a failure, part of it may be there. */
bool playing_copy(const char *to, const struct observer *observer, struct error *error);
