/* What systemd is told: that we are ready, and that the loop still turns. */
#pragma once

#include "platform/poller.h"

/* Says both from the poller's first turn on, so a loop that hangs falls silent. Gives NULL, and
 * loads no library, when the program is not a service. */
struct service *service_create(struct poller *poller);
void service_destroy(struct service *service); /* accepts NULL */
