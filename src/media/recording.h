/* A sound that a thread of its own reads ahead, so that whoever plays it never waits for a disk or
 * a decoder. One that fails is logged, and ends. Any thread may make any call. */
#pragma once

#include "media/sound/speech.h"

struct child;

struct recording_spec {
	const char *path;     /* copied */
	struct child *child;  /* as for sound_link_open */
	struct speech speech; /* in place of `path`; a reference to its samples is taken */
	moment loop;          /* if not 0, it is cut or padded to this length, and repeats */
	bool is_ambience;     /* it repeats without a seam, and can only be read in order */
};

/* Nothing is decoded until the first read. */
struct recording *recording_open(const struct recording_spec *spec);
void recording_close(struct recording *recording); /* never waits; accepts NULL */

bool recording_has_failed(struct recording *recording);

enum recording_state {
	RECORDING_READY,
	RECORDING_LATE, /* ask again */
	RECORDING_ENDED,
};

/* Gives all `count` frames, padded with silence at the end, or none. It waits for them for at most
 * `patience`. Reading ahead goes on from `position`, which counts frames. */
enum recording_state recording_read(struct recording *recording, int64_t position,
				    struct sound_frame *frames, int count, moment patience);
