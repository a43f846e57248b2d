/* The pyramids' files in the cache folder. They do not count towards the picture cache's limit.
 *
 * A reserved pyramid belongs to the exhibit that plays, or to an update, and stays until it is
 * dropped by name. Any other is a spare: those that were used least recently go when there are too
 * many, and all go when the disk is short of room. Threads and processes may share the folder. */
#pragma once

#include "media/cache.h"

/* A descriptor for reading, or -1. */
int pyramid_folder_open(const struct cache_key *key);

/* An empty file that no reader can find yet. */
struct pyramid_draft {
	int descriptor; /* the caller's to close */
	char *path;     /* NULL if the cache cannot be used; the file then goes when it is closed */
};

/* First makes room for about `bytes`. End a draft that was begun by one of the next two. */
bool pyramid_draft_begin(struct pyramid_draft *draft, int64_t bytes, struct error *error);
void pyramid_draft_discard(struct pyramid_draft *draft);

/* Puts it in the place of any other file of that key. False if it is only a temporary file. */
bool pyramid_draft_publish(struct pyramid_draft *draft, const struct cache_key *key);

void pyramid_folder_reserve(const struct cache_key *key);

/* Deletes every reserved pyramid but those with these keys. */
void pyramid_folder_keep_only(const struct cache_key *keys, int count);

void pyramid_folder_drop_spares(void);

/* Whether the disk has room for `bytes`, with plenty to spare. */
bool pyramid_folder_can_afford(int64_t bytes);
