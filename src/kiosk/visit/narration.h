/* The recording that is playing, its caption, and the time that a story takes to read. */
#pragma once

#include "kiosk/chrome/state.h"
#include "platform/audio.h"

/* Set `audio`, and zero the rest. */
struct narration {
	struct audio *audio;
	const struct settings *settings;
	struct subtitle subtitle; /* its `end` is the narration's, with or without words */
	moment reading_end;
};

/* Plays the `sound` of these settings and shows its `caption`, in place of any before. NULL only
 * stops that. Any story is taken to have been read. */
void narration_start(struct narration *narration, const struct settings *settings,
		     const char *language, moment now);

/* The `text` of these settings is now on show. */
void narration_allow_reading(struct narration *narration, const struct settings *settings,
			     const char *language, moment now);

/* Until when a visitor may be listening or reading. */
moment narration_busy_until(const struct narration *narration);
