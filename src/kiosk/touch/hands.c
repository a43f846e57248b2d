#include "kiosk/touch/hands.h"

enum { NO_HAND = -1 };

static void note_act(struct hands *hands, int actor)
{
	for (int id = 0; id < MAX_CONTACTS; id++)
		hands->by_id[id].in_company |= id != actor;
}

static bool has_rested(const struct hand *hand, moment now)
{
	return (hand->in_company && now - hand->landed >= millis(SHARED_PRESS_MS)) ||
	       (hand->in_play &&
		(hand->lay_at_first || now - hand->stirred >= millis(STILL_PRESS_MS)));
}

static void note_play(struct hands *hands, moment now)
{
	hands->played_until = now + seconds(PLAYING_SECONDS);
	hands->pondered_until = now + seconds(PONDERING_SECONDS);
}

static void note_stir(struct hand *hand, moment now)
{
	hand->lay_at_first |=
		hand->stirred == hand->landed && now - hand->landed >= millis(STILL_PRESS_MS);
	hand->stirred = now;
}

bool hands_follow(struct hands *hands, const struct contact *contact, bool deliberate, bool in_game)
{
	struct hand *hand = &hands->by_id[contact->id];
	moment now = contact->time;

	if (contact->phase == CONTACT_DOWN)
		*hand = (struct hand){.in_play =
					      in_game && now < moment_later(hands->played_until,
									    hands->pondered_until),
				      .landed = now,
				      .stirred = now};
	hand->down = !contact_ends(contact);
	if (!deliberate)
		return false;
	note_act(hands, contact->id);
	if (contact->phase == CONTACT_MOVE)
		note_stir(hand, now);
	if (in_game && !hand->lay_at_first && now - hand->stirred < millis(SHARED_PRESS_MS))
		note_play(hands, now);
	if (contact->phase != CONTACT_UP || !has_rested(hand, now))
		return false;
	if (hand->landed >= hands->played_until)
		hands->pondered_until = 0;
	return true;
}

void hands_note_key(struct hands *hands, moment now)
{
	note_act(hands, NO_HAND);
	note_play(hands, now);
}

bool hands_down_before(const struct hands *hands, moment time)
{
	for (const struct hand *hand = hands->by_id; hand < hands->by_id + MAX_CONTACTS; hand++)
		if (hand->down && hand->landed <= time)
			return true;
	return false;
}
