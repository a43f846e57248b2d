/* Keeps an open exhibit in step with a draft that is being edited. New words go into the one that
 * is open, and for anything more a job opens it again. */
#pragma once

#include "base/jobs.h"
#include "exhibit/rewording.h"
#include "platform/poller.h"

/* None is called from a job's `finish`. */
struct follower_listener {
	void (*reworded)(void *data, struct reworded last);
	/* Takes over the exhibit, which must stay open until the next comes. */
	void (*opened)(void *data, struct exhibit *exhibit);
	void (*failed)(void *data, const struct error *error);
	void *data;
};

/* Opens the folder as it is, and gives the caller that first exhibit. NULL on failure. */
struct follower *follower_create(const char *folder, struct jobs *jobs, struct poller *poller,
				 struct follower_listener listener, struct exhibit **exhibit,
				 struct error *error);
void follower_destroy(struct follower *follower); /* accepts NULL */

/* Takes over `ini`, the text of exhibit.ini, which is NULL to read the disk. */
void follower_follow(struct follower *follower, char *ini, bool files_changed);

/* Whether the listener has yet to hear of some change. */
bool follower_is_behind(const struct follower *follower);
