/* Reads an exhibit's films and recordings to their ends, for the trial. */
#pragma once

#include "exhibit/playables.h"

struct playables_observer {
	void (*begin)(void *data, const struct playable *playable);
	void (*progress)(void *data, double done);             /* of them all, from 0 to 1 */
	void (*fail)(void *data, const struct error *failure); /* which names the file */
	void *data;
};

/* These take an array of struct playable, in which a file that comes again counts once. */
int64_t playables_total_bytes(const GArray *playables);
void playables_verify(const GArray *playables, const struct playables_observer *observer);
