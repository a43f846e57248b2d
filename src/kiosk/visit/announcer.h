/* Says phrases in turn. A job makes each sentence while the one before it plays, so a long text
 * starts at once and only two sentences are ever held. */
#pragma once

#include "kiosk/visit/host.h"

/* Starts no child until there is something to say. `host` is borrowed. */
struct announcer *announcer_create(struct activity_host *host);
void announcer_destroy(struct announcer *announcer); /* accepts NULL */

/* Copies the phrase. One that `is_passing` takes the place of any such that is still waiting. */
void announcer_add(struct announcer *announcer, const struct phrase *phrase, bool is_passing);

/* Stops speaking, and forgets what was waiting. */
void announcer_hush(struct announcer *announcer);

/* Whether it is speaking, or has more to say. */
bool announcer_is_busy(const struct announcer *announcer);

/* Speech waits while a recording is narrated. Returns when to call it next. */
moment announcer_step(struct announcer *announcer, moment now);
