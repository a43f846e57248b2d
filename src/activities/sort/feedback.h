/* What a sort says to its visitors. Cards would hide the very things that are to be sorted, so most
 * of it goes in the banner. An item's id is its number, and those of the bins come after. */
#pragma once

#include "activities/shell.h"
#include "activities/sort/art.h"
#include "ui/banner_ahead.h"

const struct object *sort_object_of(const struct sort_art *art, int id);

/* Tells of a bin or of an item that has gone into one; with a `topic` of NOWHERE, says what to do
 * next, given the item that is `selected` or NOWHERE. */
void feedback_show_banner(struct shell *shell, const struct sorting *sorting, struct banner *banner,
			  int topic, int selected);

/* A card tells the story of a bin or of a sorted item, if the banner cannot hold it; or why an item
 * did not go in. */
bool feedback_has_card(struct shell *shell, const struct sorting *sorting, int id);
void feedback_show_callout(struct shell *shell, const struct sorting *sorting, int id, moment now);

/* A visitor has taken up this item: closes its own card, and any that hides an item or the middle
 * of a bin. */
void feedback_make_way(struct shell *shell, const struct sorting *sorting, int item, moment now);

/* For an item that is taken in hand: prepares the banner that will tell its story. */
void feedback_draw_ahead(const struct shell *shell, struct banners_ahead *ahead, int item);
