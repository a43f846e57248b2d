/* Notifies systemd: READY=1 at start-up, then watchdog pings while the main loop runs. */
#pragma once

#include "platform/poller.h"

/* Notifications are sent from a poller timer, so they stop if the loop hangs. Returns NULL, and
 * loads no library, when the program is not run as a service. */
struct service *service_create(struct poller *poller);
void service_destroy(struct service *service); /* accepts NULL */
