/* Lets so many events through at once, and then one at each interval: a leaky bucket for each
 * address, and one for all, since a caller may have many addresses. For any thread. */
#pragma once

#include "base/moment.h"

#include <sys/socket.h>

struct rate {
	int burst;
	moment interval;
};

struct rate_limit *rate_limit_create(struct rate each, struct rate all);
void rate_limit_destroy(struct rate_limit *limit);

/* How long until this caller may have another; 0 if they may now. */
moment rate_limit_wait(struct rate_limit *limit, const struct sockaddr *peer, moment now);

/* For an event that did not have to wait. */
void rate_limit_count(struct rate_limit *limit, const struct sockaddr *peer, moment now);
