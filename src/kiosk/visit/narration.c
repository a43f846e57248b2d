#include "kiosk/visit/narration.h"

enum { SHORTEST_CAPTION_MS = 2000, LONGEST_READING_SECONDS = 300 };

/* In letters a second. A child reads about 90 words a minute. */
enum { CAPTION_PACE = 15, CHILD_PACE = 8 };

/* A Chinese, Japanese or Korean character says about as much as this many letters. */
enum { LETTERS_A_WIDE_CHARACTER = 3 };

static moment reading_time(const char *words, int pace)
{
	int letters = 0;

	for (; words && *words; words = g_utf8_next_char(words))
		letters += g_unichar_iswide(g_utf8_get_char(words)) ? LETTERS_A_WIDE_CHARACTER : 1;
	return seconds(letters) / pace;
}

/* The caption of a short sound stays for as long as it takes to read. */
void narration_start(struct narration *narration, const struct settings *settings,
		     const char *language, moment now)
{
	const struct sound_file *sound =
		settings ? settings_sound(settings, "sound", language) : NULL;
	const char *words = settings ? settings_text(settings, "caption", language) : NULL;
	moment reading =
		words ? moment_later(reading_time(words, CAPTION_PACE), millis(SHORTEST_CAPTION_MS))
		      : 0;
	moment end = sound || words ? now + moment_later(sound ? sound->length : 0, reading)
				    : moment_earlier(narration->subtitle.end, now);

	if (sound || narration->subtitle.end > now)
		audio_narrate(narration->audio, sound ? sound->path : NULL);
	narration->settings = settings;
	narration->reading_end = 0;
	narration->subtitle = (struct subtitle){.words = words, .start = now, .end = end};
}

void narration_allow_reading(struct narration *narration, const struct settings *settings,
			     const char *language, moment now)
{
	moment needed = reading_time(settings_text(settings, "text", language), CHILD_PACE);

	narration->reading_end = now + moment_earlier(needed, seconds(LONGEST_READING_SECONDS));
}

moment narration_busy_until(const struct narration *narration)
{
	return moment_later(narration->subtitle.end, narration->reading_end);
}
