/* Counts one visit, and files it when it ends. No time of day and no order of events is kept. */
#pragma once

#include "kiosk/usage.h"
#include "platform/platform.h"

/* A zeroed tally counts nothing. */
struct tally {
	struct usage *usage;
	const char *path;
	char day[32];
	moment began;
};

/* With a `path` of NULL it still counts nothing. */
void tally_begin(struct tally *tally, const struct platform *platform, const char *path);
void tally_count(struct tally *tally, enum measure measure, const char *name);

/* The write is a job, and if it fails it is only logged. */
void tally_end(struct tally *tally, struct jobs *jobs, const char *language, moment last_seen);
