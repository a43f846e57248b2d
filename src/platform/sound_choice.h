/* Ranks sound cards by how likely visitors are to hear them. ALSA's own default, card 0, is a poor
 * choice: the often empty jack of a Pi 3 or 4, or one particular HDMI socket of a Pi 5. */
#pragma once

#include "platform/screen_link.h"
#include "platform/sound_card.h"

/* Best first. */
enum sound_rank {
	SOUND_USB,
	SOUND_HAT,
	SOUND_SCREEN,
	SOUND_JACK,
	SOUND_SILENT_SCREEN, /* the active screen, but its EDID declares no audio */
	/* These are never used unless named. */
	SOUND_INACTIVE_SCREEN,
	SOUND_CANNOT_PLAY,
};

struct sound_ranking {
	int count;
	struct ranked_card {
		struct sound_card card;
		enum sound_rank rank;
	} cards[SOUND_CARD_LIMIT]; /* best first */
};

/* Looks at the cards that the machine has now. */
void sound_rank_cards(struct sound_ranking *ranking, const struct screen_link *link);

/* The ALSA names to try in turn: only `named`, unless that is NULL. There may be none.
 * Release with g_strfreev. */
char **sound_devices(const char *named, const struct screen_link *link);
