/* Counts one visit, and saves the counts as it goes, since the power may be cut at any time. No
 * time of day is kept. */
#pragma once

#include "kiosk/usage/usage.h"
#include "platform/platform.h"

/* New counts are batched for this long before they are saved, to spare the SD card. A power cut
 * loses about this much. */
enum { SAVE_DELAY_SECONDS = 15 };

/* A zeroed counter counts nothing. */
struct visit_counter {
	struct jobs *jobs;
	const char *path;
	char day[32];
	moment began;

	struct usage *unsaved; /* NULL if there is nothing new */
	moment save_due;       /* 0 until a step has set it */
	int64_t seconds;       /* counted so far */
	const char *language;  /* that the visit is counted under; interned */
};

/* The visit's language and end time, as they would be recorded if it ended now. */
struct presence {
	const char *language;
	moment until; /* the last touch, or the end of a narration, which may be still to come */
};

/* With a `path` of NULL it still counts nothing. */
void visit_counter_begin(struct visit_counter *counter, const struct platform *platform,
			 const char *path);
void visit_counter_count(struct visit_counter *counter, enum measure measure, const char *name);

/* Saves the counts once SAVE_DELAY_SECONDS have passed. The write is a job, and if it fails it is
 * only logged. Returns when to call it next. */
moment visit_counter_step(struct visit_counter *counter, struct presence presence, moment now);

/* Saves whatever is left. */
void visit_counter_end(struct visit_counter *counter, struct presence presence, moment now);
