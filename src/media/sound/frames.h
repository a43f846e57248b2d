/* The one form that all sound takes between a decoder and the mixer. */
#pragma once

#include "base/error.h"
#include "base/moment.h"

enum { SOUND_RATE = 48000, SOUND_MAX_MINUTES = 60 };

/* A recording up to this length is kept decoded in the cache, and so needs no decoder to play. */
enum { SHORT_SOUND_SECONDS = 15 };

/* Full scale is from -1 to 1. */
struct sound_frame {
	float left, right;
};

static inline int64_t sound_frames(moment time)
{
	return time / 125 * 6 + (time % 125 * 6 + 62) / 125;
}

static inline moment sound_time(int64_t frames)
{
	return frames * 125 / 6;
}

_Static_assert(SOUND_RATE * 125 == 6 * 1000000, "six frames take 125 microseconds");
