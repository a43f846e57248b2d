#include "games/runner/match.h"

/* A longer wait between frames than PAUSE_MS means that nobody could see the game. */
enum { OLDEST_TAP_MS = 250, PAUSE_MS = 2000 };

void match_init(struct match *match, double distance, bool plays_itself, moment now)
{
	race_init(&match->race, distance, plays_itself);
	match->earlier = match->race;
	match->epoch = now;
	match->elapsed = 0;
}

void match_resume(struct match *match, moment now)
{
	match->epoch = now - match->elapsed;
}

static moment race_time(struct match *match, moment now)
{
	if (now - match->epoch > match->elapsed + millis(PAUSE_MS))
		match_resume(match, now);
	return now - match->epoch;
}

void match_advance(struct match *match, const struct track *track, moment now)
{
	match->elapsed = moment_later(race_time(match, now), match->elapsed);
	race_run(&match->race, track, match->elapsed);
	race_run(&match->earlier, track, match->elapsed - millis(OLDEST_TAP_MS));
}

void match_tap(struct match *match, const struct track *track, moment time)
{
	race_run(&match->earlier, track, race_time(match, time));
	race_jump(&match->earlier);
	match->race = match->earlier;
	match->elapsed = moment_later(match->elapsed, match->race.time);
	race_run(&match->race, track, match->elapsed);
}
