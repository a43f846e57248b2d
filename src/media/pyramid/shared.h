/* The one open pyramid of each picture, which all who want it share. Whoever asks first finds or
 * makes its file, and the rest wait for that. Safe from any thread. */
#pragma once

#include "media/pyramid/file.h"

/* As pyramid_open. */
struct shared_pyramid *shared_pyramid_open(const struct picture_source *source,
					   const struct pyramid_watcher *watcher,
					   struct error *error);
void shared_pyramid_release(struct shared_pyramid *shared);

/* Good until the pyramid is released. */
const struct pyramid_file *shared_pyramid_file(const struct shared_pyramid *shared);
const struct cache_key *shared_pyramid_key(const struct shared_pyramid *shared);

/* Makes another file in place of `damaged`, unless another thread has done so already. */
bool shared_pyramid_repair(struct shared_pyramid *shared, const struct pyramid_file *damaged,
			   struct error *error);

/* It changes whenever the picture's file does. */
bool shared_pyramid_key_for(const struct picture_source *source, struct cache_key *key,
			    struct error *error);

/* A generous guess at the size of a photograph's file. */
static inline int64_t pyramid_disk_bytes(struct size picture)
{
	return rect_area(rect_of(picture));
}
