#include "platform/sound_choice.h"

#include <glib.h>
#include <stdlib.h>

static bool is_raspberry_pi(const struct sound_ranking *ranking)
{
	for (int i = 0; i < ranking->count; i++)
		if (ranking->cards[i].card.is_vc4)
			return true;
	return false;
}

/* Connectors count from 1 in the order of the cards' names, among the sockets that are enabled:
 * vc4hdmi1 is HDMI-A-2, or HDMI-A-1 if config.txt has turned the first socket off. */
static bool is_on_link(const struct sound_card *card, const struct sound_ranking *ranking,
		       const struct screen_link *link)
{
	int socket = 1;

	for (int i = 0; i < ranking->count; i++) {
		const struct sound_card *other = &ranking->cards[i].card;

		socket += other->is_hdmi && other->is_vc4 == card->is_vc4 &&
			  strcmp(other->id, card->id) < 0;
	}

	g_autofree char *connector = g_strdup_printf("HDMI-A-%d", socket);

	return strcmp(connector, link->connector) == 0;
}

static enum sound_rank rank_of(const struct sound_card *card, const struct sound_ranking *ranking,
			       const struct screen_link *link)
{
	if (card->device < 0)
		return SOUND_CANNOT_PLAY;
	if (card->is_usb)
		return SOUND_USB;
	if (card->is_hdmi && !is_on_link(card, ranking, link))
		return SOUND_INACTIVE_SCREEN;
	if (card->is_hdmi)
		return link->takes_sound ? SOUND_SCREEN : SOUND_SILENT_SCREEN;
	/* A Pi's only built-in cards are HDMI and "Headphones", so any other is an add-on. */
	return is_raspberry_pi(ranking) && strcmp(card->id, "Headphones") != 0 ? SOUND_HAT
									       : SOUND_JACK;
}

static int better_first(const void *a, const void *b)
{
	const struct ranked_card *first = a;
	const struct ranked_card *second = b;

	if (first->rank != second->rank)
		return first->rank < second->rank ? -1 : 1;
	return first->card.number - second->card.number;
}

void sound_rank_cards(struct sound_ranking *ranking, const struct screen_link *link)
{
	ranking->count = 0;
	for (int number = 0; number < SOUND_CARD_LIMIT; number++)
		if (sound_card_read(number, &ranking->cards[ranking->count].card))
			ranking->count++;
	for (int i = 0; i < ranking->count; i++)
		ranking->cards[i].rank = rank_of(&ranking->cards[i].card, ranking, link);
	qsort(ranking->cards, ranking->count, sizeof *ranking->cards, better_first);
}

char **sound_devices(const char *named, const struct screen_link *link)
{
	if (named)
		return g_strdupv((char *[]){(char *)named, NULL});

	g_autoptr(GStrvBuilder) names = g_strv_builder_new();
	struct sound_ranking ranking;

	sound_rank_cards(&ranking, link);
	for (int i = 0; i < ranking.count && ranking.cards[i].rank < SOUND_INACTIVE_SCREEN; i++) {
		g_autofree char *name = sound_card_device(&ranking.cards[i].card);

		g_strv_builder_add(names, name);
	}
	/* A sound server may hold the cards. On a Pi this would only lead to the wrong socket. */
	if (!is_raspberry_pi(&ranking))
		g_strv_builder_add(names, "default");
	return g_strv_builder_end(names);
}
