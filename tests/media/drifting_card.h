/* An ALSA plug-in for a card that plays in real time by a crystal of its own, and listens to
 * itself. A program that loads it too finds `drifting_card` there. */
#pragma once

#include "base/moment.h"

#include <stdatomic.h>

/* Real cards are out by up to about 100. With no correction, this is 0.3 s in ten minutes. */
enum { CARD_DRIFT_PPM = 500 };

/* What lies beyond its buffer, which it reports as a USB card does. */
enum { CARD_LATENCY_FRAMES = 2400 };

struct drifting_card {
	_Atomic moment start;  /* on clock_monotonic, of its first frame */
	_Atomic int64_t onset; /* the frame at which sound last followed a silence */
	_Atomic int onsets, underruns;
};

static inline double card_rate(void)
{
	return 48000 * (1 + CARD_DRIFT_PPM / 1e6);
}

/* The frame that leaves the loudspeaker at that time. */
static inline int64_t card_frame_heard(const struct drifting_card *card, moment time)
{
	return (int64_t)(moment_seconds(time - card->start) * card_rate()) - CARD_LATENCY_FRAMES;
}
