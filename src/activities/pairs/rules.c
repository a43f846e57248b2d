#include "activities/pairs/rules.h"

/* A wrong two show for the first of these, or for the second if play has gone on. */
enum { WRONG_MS = 1500, HURRIED_MS = 800 };

void round_deal(struct pairs_round *round, const int *pairs, int count, struct random *random)
{
	struct pairs_card *cards = round->cards;

	*round = (struct pairs_round){.card_count = 2 * count,
				      .chosen = NO_CARD,
				      .has_two_players = round->has_two_players};
	for (int i = 0; i < 2 * count; i++)
		cards[i] = (struct pairs_card){.pair = pairs[i / 2], .half = i % 2};
	random_shuffle(random, cards, 2 * count, sizeof *cards);
	for (int i = 0; i < 2 * count; i++)
		for (int j = 0; j < 2 * count; j++)
			if (j != i && cards[j].pair == cards[i].pair)
				cards[i].twin = j;
}

bool round_shows_card(const struct pairs_round *round, int card, moment now)
{
	return round->cards[card].is_matched || card == round->chosen ||
	       now < round->cards[card].shown_until;
}

static void match(struct pairs_round *round, struct pairs_card *card)
{
	struct pairs_card *twin = &round->cards[card->twin];

	card->is_matched = twin->is_matched = true;
	card->finder = twin->finder = round->player;
	if (card->twin == round->chosen)
		round->chosen = NO_CARD;
	round->found++;
	round->turns++;
}

static void miss(struct pairs_round *round, struct pairs_card *card, moment now)
{
	card->shown_until = round->cards[round->chosen].shown_until = now + millis(WRONG_MS);
	round->chosen = NO_CARD;
	round->last_miss = now;
	round->player = round->has_two_players && !round->player;
	round->turns++;
}

static void choose(struct pairs_round *round, int card)
{
	for (int i = 0; i < round->card_count; i++)
		round->cards[i].shown_until = moment_earlier(round->cards[i].shown_until,
							     round->last_miss + millis(HURRIED_MS));
	round->chosen = card;
}

enum turn_result round_turn_card(struct pairs_round *round, int card, moment now)
{
	struct pairs_card *turned = &round->cards[card];

	if (turned->is_matched || card == round->chosen)
		return TURN_NOTHING;
	if (round_shows_card(round, turned->twin, now)) {
		match(round, turned);
		return TURN_MATCH;
	}
	if (round->chosen != NO_CARD) {
		miss(round, turned, now);
		return TURN_WRONG;
	}
	choose(round, card);
	return TURN_FIRST;
}

void round_set_players(struct pairs_round *round, int count)
{
	round->has_two_players = count == 2;
	if (count == 1)
		round->player = 0;
}

int round_owner(const struct pairs_round *round, int card)
{
	return round->has_two_players ? round->cards[card].finder : 0;
}

int round_score(const struct pairs_round *round, int player)
{
	int cards = 0;

	for (int i = 0; i < round->card_count; i++)
		cards += round->cards[i].is_matched && round_owner(round, i) == player;
	return cards / 2;
}
