/* The activities that can play: the exhibit's, less those whose pictures have failed to load. */
#pragma once

#include "exhibit/exhibit.h"

/* For whoever chooses the exhibit. Every call is optional. */
struct exhibit_watcher {
	void *data;
	/* Some pictures are about to be loaded for the first time in this process. */
	void (*loading)(void *data, const struct exhibit *exhibit);
	/* The turn of the loop is over, and nothing is loading. */
	void (*settled)(void *data);
	/* An activity has been lost to damage, or the last one has been lost in any way. */
	void (*spoiled)(void *data, const struct exhibit *exhibit);
};

enum art_use { USE_GAME = 1, USE_POSTER = 2 };

struct activity_list {
	const struct exhibit *exhibit;
	const struct exhibit_watcher *watcher;
	const struct activity **playable; /* in menu order */
	int count;
	struct activity_list_entry {
		char *fault; /* why it cannot play, or NULL */
		bool lacks_memory;
		unsigned uses; /* what it has been loaded for */
	} * entries;           /* for each of the exhibit's activities */
};

void activity_list_init(struct activity_list *activities, const struct exhibit *exhibit,
			const struct exhibit_watcher *watcher);
void activity_list_finish(struct activity_list *activities);

/* Call it before loading an activity's pictures. */
void activity_list_note_loading(struct activity_list *activities, const struct activity *activity,
				enum art_use use);

/* Leaves the activity out from now on, and logs why, once. */
void activity_list_remove(struct activity_list *activities, const struct activity *activity,
			  const struct error *why);

/* Takes back those that found no memory, for a new screen. */
void activity_list_restore(struct activity_list *activities);

/* NULL if it can play. */
const char *activity_list_fault(const struct activity_list *activities,
				const struct activity *activity);

/* Says that the exhibit has no such activity, and which it has. Yields false. */
bool activity_list_reject_name(const struct activity_list *activities, const char *name,
			       struct error *error);

/* The first few reasons why nothing plays, a line each. The caller's to g_free. */
char *activity_list_explain(const struct activity_list *activities);
