#include "activities/jigsaw/offer.h"

static bool is_wrong_place(const struct jigsaw_table *table, int piece, int place)
{
	return table->group_of[place] != table->group_of[piece] &&
	       !table_read_group(table, place)->is_home;
}

struct place_offer place_offer_draw(const struct jigsaw_table *table, int piece,
				    struct random *random)
{
	struct place_offer offer = {.piece = piece};
	int wanted = OFFERED_PLACES - 1;
	int left = 0;

	for (int place = 0; place < table->count; place++)
		left += is_wrong_place(table, piece, place);
	for (int place = 0; place < table->count; place++) {
		bool is_drawn = is_wrong_place(table, piece, place) &&
				random_below(random, left--) < wanted;

		wanted -= is_drawn;
		if (is_drawn || place == piece)
			offer.places[offer.count++] = place;
	}
	return offer;
}

void place_offer_remove(struct place_offer *offer, int place)
{
	int kept = 0;

	for (int i = 0; i < offer->count; i++)
		if (offer->places[i] != place)
			offer->places[kept++] = offer->places[i];
	offer->count = kept;
}
