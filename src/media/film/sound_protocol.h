/* What passes on a sound's own socket. FILM_SOUND brings the file and that socket, in that order.
 * Each request has one reply. */
#pragma once

#include "media/sound/frames.h"

#include <stddef.h>

enum { SOUND_CHUNK = SOUND_RATE / 10 };

enum sound_request_kind { SOUND_DESCRIBE, SOUND_READ };

struct sound_request {
	enum sound_request_kind kind;
	int count;        /* at most SOUND_CHUNK */
	int64_t position; /* in frames */
};

enum sound_fault {
	SOUND_FINE,
	SOUND_DAMAGED, /* some of what has been read was lost, but reading may go on */
	SOUND_UNKNOWN, /* it holds no sound that can be decoded */
	SOUND_NO_LIBRARY,
};

/* Only the frames that were read are sent. They are fewer than were asked for only at the end. */
struct sound_reply {
	int64_t length; /* in frames, for SOUND_DESCRIBE */
	int fault;
	struct sound_frame frames[SOUND_CHUNK];
};

enum { SOUND_REPLY_HEADER = offsetof(struct sound_reply, frames) };
