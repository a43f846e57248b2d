/* A disk cache of decoded and scaled pictures, one file each. Any failure is treated as a miss. */
#pragma once

#include "media/reader.h"

enum {
	CACHE_MAX_BYTES = 256 << 20,
	CACHE_SPARED_BYTES = 64 << 20, /* free disk space that its entries never use */
};

/* A hash of the source file's identity and state, the request, and the program's version. */
struct cache_key {
	char name[65];
};

/* Call it before any other thread uses the cache. NULL turns the cache off. */
void cache_use(const char *folder, int64_t max_bytes);

/* NULL if the cache is off. */
const char *cache_folder(void);

/* Whether the folder can be written to, with so many bytes free. Makes it if need be. */
bool cache_disk_has(int64_t bytes);

struct cache_entry {
	char *path;
	int64_t bytes, last_used;
};

/* The folder's files whose names end so, as struct cache_entry, the most recently used first. */
GArray *cache_list(const char *suffix);

/* Lets entries from before this call be evicted, however recently they were used. For a process
 * that prepares the next exhibit. */
void cache_favour_new(void);

/* Call after another process has written to the folder, so that its size is measured again. */
void cache_recount(void);

/* `member` names a picture within the file, or is NULL. */
struct cache_key cache_key_for(const struct reader *reader, const char *member,
			       const struct picture_request *request);

bool cache_fetch(const struct cache_key *key, struct picture *picture);
void cache_store(const struct cache_key *key, const struct picture *picture);

/* Packed thumbnails have a limit of their own, so that larger pictures never push them out. The
 * first gives NULL for a miss. */
GBytes *cache_fetch_thumbnail(const struct cache_key *key);
void cache_store_thumbnail(const struct cache_key *key, GBytes *packed);

/* Makes the keys of a drawing depend on the files that it links to as well. `links` has a line for
 * each, with its path from the drawing's folder. */
void cache_note_links(const struct reader *drawing, const char *links);
char *cache_fetch_links(const struct reader *drawing); /* to g_free; NULL for a miss */

/* Small facts about a file that are slow to learn, such as a header that a child has to read. They
 * are kept by `topic`, until the file changes. The first gives NULL for a miss. */
GBytes *cache_fetch_facts(const struct reader *reader, const char *topic);
void cache_store_facts(const struct reader *reader, const char *topic, const void *bytes,
		       size_t length);

/* A short sound's samples, of under 4 MB. They too have a limit of their own. */
GBytes *cache_fetch_sound(const struct reader *reader);
void cache_store_sound(const struct reader *reader, GBytes *samples);
