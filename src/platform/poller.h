/* The event loop's poll: the one place where the program sleeps, on descriptors and timers. */
#pragma once

#include "base/moment.h"

struct poller *poller_create(void);
void poller_destroy(struct poller *poller); /* accepts NULL */

/* Calls `ready` when `descriptor` is readable, has failed or has hung up, and when the watch's
 * alarm is due. A descriptor of -1 makes a plain timer. The descriptor stays the caller's. */
struct watch *poller_watch(struct poller *poller, int descriptor,
			   void (*ready)(void *data, moment now), void *data);

/* A timer that only makes poller_wait return. */
struct watch *poller_waker(struct poller *poller);

/* Accepts NULL, and is safe inside any callback. */
void watch_destroy(struct watch *watch);

/* Fires once, at this time on the monotonic clock; NEVER turns it off. */
void watch_set_alarm(struct watch *watch, moment when);

/* Sleeps until something is ready or `deadline` comes, then runs the callbacks. */
void poller_wait(struct poller *poller, moment deadline);
