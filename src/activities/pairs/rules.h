/* The rules of pairs. No turn waits for another: a wrong two stay in view while play goes on. */
#pragma once

#include "base/moment.h"
#include "base/random.h"

#include <stdbool.h>

enum { MAX_PAIRS = 50, MAX_PLAYERS = 2, NO_CARD = -1 };

struct pairs_card {
	int pair, half; /* which pair of the folder, and which of its two pictures */
	int twin;       /* the other card */
	bool is_matched;
	int finder;         /* the player who matched it */
	moment shown_until; /* after a wrong turn */
};

struct pairs_round {
	struct pairs_card cards[2 * MAX_PAIRS];
	int card_count;
	int chosen; /* the first card of this turn, or NO_CARD */
	int player; /* whose turn it is */
	bool has_two_players;
	int turns, found;
	moment last_miss;
};

enum turn_result { TURN_NOTHING, TURN_FIRST, TURN_WRONG, TURN_MATCH };

/* Keeps the number of players. */
void round_deal(struct pairs_round *round, const int *pairs, int count, struct random *random);

/* A card matches whenever its twin is in view, even from the turn before. */
enum turn_result round_turn_card(struct pairs_round *round, int card, moment now);
bool round_shows_card(const struct pairs_round *round, int card, moment now);

/* The game goes on, so that a stray touch costs nothing. */
void round_set_players(struct pairs_round *round, int count);

/* A lone player has every pair. */
int round_owner(const struct pairs_round *round, int card);
int round_score(const struct pairs_round *round, int player);

static inline bool round_is_over(const struct pairs_round *round)
{
	return 2 * round->found == round->card_count;
}
