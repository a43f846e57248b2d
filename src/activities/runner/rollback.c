#include "activities/runner/rollback.h"

/* A longer wait between frames than PAUSE_MS means that nobody could see the game. */
enum { OLDEST_TAP_MS = 250, PAUSE_MS = 2000 };

void rollback_init(struct rollback *rollback, double distance, bool plays_itself, moment now)
{
	race_init(&rollback->race, distance, plays_itself);
	rollback->earlier = rollback->race;
	rollback->epoch = now;
	rollback->elapsed = 0;
}

void rollback_resume(struct rollback *rollback, moment now)
{
	rollback->epoch = now - rollback->elapsed;
}

static moment race_time(struct rollback *rollback, moment now)
{
	if (now - rollback->epoch > rollback->elapsed + millis(PAUSE_MS))
		rollback_resume(rollback, now);
	return now - rollback->epoch;
}

void rollback_advance(struct rollback *rollback, const struct racetrack *track, moment now)
{
	rollback->elapsed = moment_later(race_time(rollback, now), rollback->elapsed);
	race_run(&rollback->race, track, rollback->elapsed);
	race_run(&rollback->earlier, track, rollback->elapsed - millis(OLDEST_TAP_MS));
}

void rollback_tap(struct rollback *rollback, const struct racetrack *track, moment time)
{
	race_run(&rollback->earlier, track, race_time(rollback, time));
	race_jump(&rollback->earlier);
	rollback->race = rollback->earlier;
	rollback->elapsed = moment_later(rollback->elapsed, rollback->race.time);
	race_run(&rollback->race, track, rollback->elapsed);
}
