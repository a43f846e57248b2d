#include "platform/console/pace.h"

#include "base/geometry.h"

/* A slow frame adds SLOW_STEP to the score and a fast one subtracts 1, so a single slow frame does
 * not start triple buffering. */
enum { SLOW_STEP = 8, SLOW_LIMIT = 4 * SLOW_STEP };

moment pace_begin(struct pace *pace, moment now, int waiting)
{
	pace->began = now;
	if (!pace->vblank)
		return now;

	moment vblanks = moment_later(now - pace->vblank, 0) / pace->period + 1 + waiting;

	return pace->vblank + vblanks * pace->period;
}

void pace_end(struct pace *pace, moment now)
{
	bool slow = now - pace->began > pace->period * 7 / 8;

	pace->slow_score = int_clamp(pace->slow_score + (slow ? SLOW_STEP : -1), 0, SLOW_LIMIT);

	/* Counting from when the frame was due keeps a late wake-up from slowing the rate. Where
	 * there are vblanks they set the rate, and this is only a ceiling a little above it. */
	moment slack = pace->vblank ? pace->period : pace->period / 4;
	moment step = pace->vblank ? pace->period * 7 / 8 : pace->period;

	pace->earliest = moment_later(pace->earliest, pace->began - slack) + step;
}

bool pace_wants_triple_buffering(const struct pace *pace)
{
	return pace->slow_score > SLOW_STEP;
}
