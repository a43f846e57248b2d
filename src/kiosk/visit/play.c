#include "kiosk/visit/play.h"

#include <string.h>

void play_start(struct play *play, struct activity_host *host, const struct activity *activity,
		const void *art, uint64_t seed, moment now)
{
	play_stop(play);
	play->activity = activity;
	play->game = activity_type_of(activity)->start(host, activity, art, seed, now);
}

void play_stop(struct play *play)
{
	play_hide(play);
	if (play->activity)
		activity_type_of(play->activity)->stop(play->game);
	*play = (struct play){0};
}

void play_show(struct play *play, const void *art, const struct stage *stage, moment now)
{
	if (!play->activity || play->art)
		return;
	play->stage = *stage;
	play->art = art;
	play->advanced = false;
	activity_type_of(play->activity)->layout(play->game, art, &play->stage, now);
}

void play_hide(struct play *play)
{
	if (play->art)
		activity_type_of(play->activity)->hide(play->game);
	play->art = NULL;
	memset(play->down, 0, sizeof play->down);
}

void play_touch(struct play *play, const struct contact *contact)
{
	if (contact->phase == CONTACT_DOWN ? !play->art : !play->down[contact->id])
		return;
	play->down[contact->id] = !contact_ends(contact);
	activity_type_of(play->activity)->touch(play->game, contact);
}

bool play_press(struct play *play, enum press key, moment now)
{
	return play->art && activity_type_of(play->activity)->press &&
	       activity_type_of(play->activity)->press(play->game, key, now);
}

int play_stops(struct play *play, struct stop *stops, int capacity)
{
	return play->art ? activity_type_of(play->activity)->stops(play->game, stops, capacity) : 0;
}

void play_select(struct play *play, intptr_t id, moment now)
{
	if (play->art)
		activity_type_of(play->activity)->select(play->game, id, now);
}

moment play_advance(struct play *play, bool covered, moment now)
{
	if (!play->art || (covered && play->advanced))
		return NEVER;
	play->advanced = true;
	return activity_type_of(play->activity)->advance(play->game, now);
}
