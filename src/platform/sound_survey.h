/* The sound section of `vitrine doctor`. */
#pragma once

#include "platform/checkup.h"
#include "platform/screen_link.h"

struct sound_survey {
	const char *named; /* in kiosk.ini, or NULL */
	struct screen_link link;
	bool tone;  /* whether to play one */
	int volume; /* of the tone, in percent */
};

/* Lists the cards, and says which device the kiosk uses and why. A machine without sound has no
 * problem, unless a device is named or a tone is asked for. */
void sound_survey(struct checkup *checkup, const struct sound_survey *survey);
