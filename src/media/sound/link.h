/* The parent's side of film/sound_protocol.h: one file's sound, decoded in a child. For one thread
 * at a time. */
#pragma once

#include "media/film/sound_protocol.h"

struct child;

/* Never blocks. `child` is a film's, and is not kept; with NULL the link takes one of its own.
 * `file` is borrowed. NULL on failure. */
struct sound_link *sound_link_open(int file, struct child *child, struct error *error);
void sound_link_close(struct sound_link *link); /* accepts NULL */

/* These two block. */
bool sound_link_describe(struct sound_link *link, int64_t *length, struct error *error);

/* Returns how many frames it gave, which is fewer than `count` only at the end; or -1. Every sample
 * is finite. */
int sound_link_read(struct sound_link *link, int64_t position, struct sound_frame *frames,
		    int count, struct error *error);

/* Whether any of what has been read could not be decoded. */
bool sound_link_met_damage(const struct sound_link *link);
