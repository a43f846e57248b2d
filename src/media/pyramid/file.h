/* The file that holds a pyramid: its slices in any order, then an index of them, then a trailer.
 * Every part has a checksum, so nothing is synced, and what is torn or damaged is never shown. */
#pragma once

#include "media/cache.h"
#include "media/pyramid/slice_grid.h"
#include "media/slice_coding.h"

#include <stdatomic.h>

struct pyramid_file {
	int descriptor;
	struct slice_grid grid;
	bool has_alpha;
	struct slice_entry *index;
	_Atomic int64_t length;
	atomic_bool has_outgrown_disk;
};

/* These two take over `descriptor`. The second gives NULL unless the file is whole, and is `key`'s.
 */
struct pyramid_file *pyramid_file_create(int descriptor, const struct slice_grid *grid,
					 bool has_alpha);
struct pyramid_file *pyramid_file_open(int descriptor, const struct cache_key *key);
void pyramid_file_close(struct pyramid_file *file); /* accepts NULL */

/* Fails as the next two would, unless the disk has room for more than `bytes`. */
bool pyramid_file_expect(const struct pyramid_file *file, int64_t bytes, struct error *error);

/* Threads may add different slices at once. One that is never added is transparent. Both fail, and
 * say so, if the disk would be left with too little room for anything else. */
bool pyramid_file_add(struct pyramid_file *file, int slice_number, struct coded_slice coded,
		      struct error *error);
bool pyramid_file_complete(struct pyramid_file *file, const struct cache_key *key,
			   struct error *error);

/* A part lies within its level, and is not empty. */
bool pyramid_file_is_blank(const struct pyramid_file *file, struct level_part part);

enum pyramid_reading { READING_DONE, READING_FAILED, READING_DAMAGED };

/* A large part is read on all cores. */
enum pyramid_reading pyramid_file_read(const struct pyramid_file *file, struct level_part part,
				       struct bitmap *bitmap, struct error *error);
