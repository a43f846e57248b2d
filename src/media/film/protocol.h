/* What the kiosk and the film child say to each other. Every request begins with its kind. */
#pragma once

#include "media/child.h"

extern const struct child_service film_service;

enum film_request_kind {
	FILM_WARM_UP, /* loads FFmpeg; no answer */
	FILM_PROBE,
	FILM_POSTER,
	FILM_VERIFY,
	FILM_PLAY,
	FILM_SEEK,
	FILM_RELEASE,
	/* Handed to sound_serve, on a thread of its own and with a demuxer of its own, so that a
	 * slow picture never holds up the sound. It may come at any time, also while a picture
	 * plays. The rest of the packet is the sound's business, and it never uses the child's
	 * socket: it answers through descriptors that came with the request. */
	FILM_SOUND,
};
