/* Identifies a sound card through its control node, which does not disturb playback. */
#pragma once

#include <stdbool.h>

#define SOUND_CARD_NODE "/dev/snd/controlC%d"

enum { SOUND_CARD_LIMIT = 32 };

struct sound_card {
	int number;
	char id[16], name[32];
	int device; /* the first that can play, or -1, as for a webcam's microphone */
	bool is_usb, is_hdmi;
	bool is_vc4; /* a Raspberry Pi's HDMI socket, which takes only IEC958 subframes */
};

/* False, with errno, if there is no such card or no permission. */
bool sound_card_read(int number, struct sound_card *card);

/* The ALSA device name that accepts plain PCM for this card. Release with g_free. */
char *sound_card_device(const struct sound_card *card);
