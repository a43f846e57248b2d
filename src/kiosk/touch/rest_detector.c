#include "kiosk/touch/rest_detector.h"

enum { NO_HAND = -1 };

static void note_action(struct rest_detector *detector, int actor)
{
	for (int id = 0; id < MAX_CONTACTS; id++)
		detector->by_id[id].others_acted |= id != actor;
}

static bool has_rested(const struct hand *hand, moment now)
{
	return (hand->others_acted && now - hand->landed >= millis(SHARED_PRESS_MS)) ||
	       (hand->in_play &&
		(hand->was_still_at_first || now - hand->last_moved >= millis(STILL_PRESS_MS)));
}

static void note_play(struct rest_detector *detector, moment now)
{
	detector->playing_until = now + seconds(PLAYING_SECONDS);
	detector->thinking_until = now + seconds(THINKING_SECONDS);
}

static void note_move(struct hand *hand, moment now)
{
	hand->was_still_at_first |=
		hand->last_moved == hand->landed && now - hand->landed >= millis(STILL_PRESS_MS);
	hand->last_moved = now;
}

bool rest_detector_follow(struct rest_detector *detector, const struct contact *contact,
			  bool deliberate, bool in_game)
{
	struct hand *hand = &detector->by_id[contact->id];
	moment now = contact->time;

	if (contact->phase == CONTACT_DOWN)
		*hand = (struct hand){.in_play = in_game &&
						 now < moment_later(detector->playing_until,
								    detector->thinking_until),
				      .landed = now,
				      .last_moved = now};
	hand->down = !contact_ends(contact);
	if (!deliberate)
		return false;
	note_action(detector, contact->id);
	if (contact->phase == CONTACT_MOVE)
		note_move(hand, now);
	if (in_game && !hand->was_still_at_first &&
	    now - hand->last_moved < millis(SHARED_PRESS_MS))
		note_play(detector, now);
	if (contact->phase != CONTACT_UP || !has_rested(hand, now))
		return false;
	if (hand->landed >= detector->playing_until)
		detector->thinking_until = 0;
	return true;
}

void rest_detector_note_key(struct rest_detector *detector, moment now)
{
	note_action(detector, NO_HAND);
	note_play(detector, now);
}

bool rest_detector_down_before(const struct rest_detector *detector, moment time)
{
	for (const struct hand *hand = detector->by_id; hand < detector->by_id + MAX_CONTACTS;
	     hand++)
		if (hand->down && hand->landed <= time)
			return true;
	return false;
}
