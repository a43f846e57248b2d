/* Takes all of an exhibit's steps of preparation as fast as the board can, and tells how far it is.
 */
#pragma once

#include "activities/preparation.h"

/* Failures go to the assets' auditor. Both calls may come from any thread. */
struct preparation_observer {
	void (*begin)(void *data, const struct asset *asset);
	void (*progress)(void *data, double done);
	void *data;
};

/* The sum of preparation_cost. */
int64_t preparation_total_cost(const GArray *steps);

/* It is the watcher of `options` itself. */
void preparation_run(const GArray *steps, struct preparation_options options,
		     const struct preparation_observer *observer);
