#include "platform/console/pace.h"

#include "base/geometry.h"

/* In light frames that it takes to forget a slow one. One slow frame alone changes nothing. */
enum { STRAIN_STEP = 8, STRAIN_LIMIT = 4 * STRAIN_STEP };

moment pace_begin(struct pace *pace, moment now, int waiting)
{
	pace->began = now;
	if (!pace->blank)
		return now;

	moment blanks = moment_later(now - pace->blank, 0) / pace->period + 1 + waiting;

	return pace->blank + blanks * pace->period;
}

void pace_end(struct pace *pace, moment now)
{
	bool slow = now - pace->began > pace->period * 7 / 8;

	pace->strain = int_clamp(pace->strain + (slow ? STRAIN_STEP : -1), 0, STRAIN_LIMIT);

	/* Counting from when the frame was due keeps a late wake-up from slowing the rate. Where
	 * there are blanks they set the rate, and this is only a ceiling a little above it. */
	moment slack = pace->blank ? pace->period : pace->period / 4;
	moment step = pace->blank ? pace->period * 7 / 8 : pace->period;

	pace->earliest = moment_later(pace->earliest, pace->began - slack) + step;
}

bool pace_wants_head_start(const struct pace *pace)
{
	return pace->strain > STRAIN_STEP;
}
