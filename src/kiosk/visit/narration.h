/* The recording that is playing, its caption, the ambience, and the time that a story takes to
 * read. */
#pragma once

#include "kiosk/chrome/state.h"
#include "platform/audio.h"

/* A recording that has subtitles. */
struct timed_caption {
	const struct subtitles *subtitles;
	struct track *track; /* NULL if none plays */
	moment length;
	struct subtitle cue;
	moment next_change;
};

/* Set `audio`, and zero the rest. */
struct narration {
	struct audio *audio;
	const struct settings *settings;
	struct subtitle subtitle; /* its `end` is the narration's, with or without words */
	struct timed_caption timed;
	bool has_recording;             /* one that audio_narrate began, and has not stopped */
	const struct settings *ambient; /* those whose ambience plays, or NULL */
	moment reading_end;
	bool has_sound;
	int count; /* of those that have started */
};

void narration_finish(struct narration *narration);

/* Loops the `ambience` of an activity's settings, or with NULL stops it. Meanwhile its objects'
 * short sounds are calls, which overlap and are heard to their ends. */
void narration_set_ambience(struct narration *narration, const struct settings *settings,
			    const char *language);

/* Plays the `sound` of these settings and shows its `caption`, in place of any before. NULL only
 * stops that. Any story is taken to have been read. */
void narration_start(struct narration *narration, const struct settings *settings,
		     const char *language, moment now);

/* What to show at `now`. Its `words` are NULL for nothing. */
struct subtitle narration_caption(struct narration *narration, moment now);

/* Whether a recording is playing, or its caption is still being given time. */
bool narration_is_heard(const struct narration *narration, moment now);

/* When the caption next changes or the recording ends; or NEVER. */
moment narration_next_change(const struct narration *narration, moment now);

/* The `text` of these settings is now on show. */
void narration_allow_reading(struct narration *narration, const struct settings *settings,
			     const char *language, moment now);

/* Until when a visitor may be listening or reading. */
moment narration_busy_until(const struct narration *narration);
