/* A file's sound at any position, levelled. A short one comes from the cache, and a long one from a
 * child. For one thread at a time, which may have to wait. */
#pragma once

#include "media/sound/frames.h"

struct child;

/* How much of a long file has been measured for its loudness. */
enum sound_measure { MEASURED_NONE, MEASURED_EXCERPTS, MEASURED_WHOLE };

/* Does not wait for a child. `child` is as for sound_link_open. NULL on failure. */
struct sound_source *sound_source_open(const char *path, struct child *child, struct error *error);
void sound_source_close(struct sound_source *source); /* accepts NULL */

/* Finds the length, and measures at least so much, unless the cache knows them. It comes before
 * what follows. */
bool sound_source_study(struct sound_source *source, enum sound_measure measure,
			struct error *error);

/* In frames, as the file declares it. Reads go by what the file really holds. */
int64_t sound_source_length(const struct sound_source *source);

/* After MEASURED_WHOLE: whether all that the file declares could be decoded. */
bool sound_source_is_whole(const struct sound_source *source);

/* Returns how many frames it gave, which is fewer than `count` only at the end; or -1. */
int sound_source_read(struct sound_source *source, int64_t position, struct sound_frame *frames,
		      int count, struct error *error);
