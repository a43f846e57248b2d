#include "kiosk/visit/narration.h"

#include "exhibit/subtitle_file.h"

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

static void stop_recording(struct narration *narration)
{
	if (narration->has_recording)
		audio_narrate(narration->audio, NULL);
	g_clear_pointer(&narration->timed.track, track_destroy);
	narration->timed = (struct timed_caption){0};
	narration->has_recording = false;
}

/* As a track, so that the words follow what is heard. Returns how long they and the sound last. */
static moment start_timed(struct narration *narration, const struct sound_file *sound,
			  const struct subtitles *subtitles, moment now)
{
	enum { LONGEST_OVERRUN_SECONDS = 10 };
	struct timed_caption *timed = &narration->timed;
	moment last = subtitles->shown_count ? subtitles->shown[subtitles->shown_count - 1].end : 0;

	*timed = (struct timed_caption){
		.subtitles = subtitles,
		.track = track_create(&(struct track_spec){.path = sound->path}),
		.length = CLAMP(last, sound->length,
				sound->length + seconds(LONGEST_OVERRUN_SECONDS))};
	audio_play_track(narration->audio, timed->track);
	track_play(timed->track, now);
	return timed->length;
}

static bool is_call(const struct narration *narration, const struct settings *settings,
		    const struct sound_file *sound)
{
	return narration->ambient && settings != narration->ambient &&
	       sound->length <= seconds(SHORT_SOUND_SECONDS);
}

/* Returns how long it lasts. */
static moment start_recording(struct narration *narration, const struct settings *settings,
			      const struct sound_file *sound, const char *language, moment now)
{
	const struct subtitles *subtitles = subtitles_in_language(sound->subtitles, language);

	if (subtitles)
		return start_timed(narration, sound, subtitles, now);
	narration->has_recording = !is_call(narration, settings, sound);
	(narration->has_recording ? audio_narrate : audio_play_call)(narration->audio, sound->path);
	return sound->length;
}

/* The caption of a short sound stays for as long as it takes to read. */
void narration_start(struct narration *narration, const struct settings *settings,
		     const char *language, moment now)
{
	const struct sound_file *sound =
		settings ? settings_sound(settings, "sound", language) : NULL;

	stop_recording(narration);

	moment length = sound ? start_recording(narration, settings, sound, language, now) : 0;
	const char *words = settings && !narration->timed.track
				    ? settings_text(settings, "caption", language)
				    : NULL;
	moment reading =
		words ? moment_later(reading_time(words, CAPTION_PACE), millis(SHORTEST_CAPTION_MS))
		      : 0;
	moment end = sound || words ? now + moment_later(length, reading)
				    : moment_earlier(narration->subtitle.end, now);

	narration->settings = settings;
	narration->has_sound = sound;
	narration->count++;
	narration->reading_end = 0;
	narration->subtitle = (struct subtitle){.words = words, .start = now, .end = end};
}

void narration_set_ambience(struct narration *narration, const struct settings *settings,
			    const char *language)
{
	const struct sound_file *sound =
		settings ? settings_sound(settings, "ambience", language) : NULL;

	if (sound || narration->ambient)
		audio_set_ambience(narration->audio, sound ? sound->path : NULL);
	narration->ambient = sound ? settings : NULL;
}

static struct subtitle follow_track(struct narration *narration, moment now)
{
	struct timed_caption *timed = &narration->timed;
	moment position = track_position(timed->track, now);
	moment until;
	const char *words = subtitles_at(timed->subtitles, position, &until);

	narration->subtitle.end = now + timed->length - position;
	timed->next_change = now + moment_earlier(until, timed->length) - position;
	if (words != timed->cue.words)
		timed->cue =
			(struct subtitle){.words = words, .start = now, .end = timed->next_change};
	if (position >= timed->length)
		stop_recording(narration);
	return timed->cue;
}

struct subtitle narration_caption(struct narration *narration, moment now)
{
	if (narration->timed.track)
		return follow_track(narration, now);
	return now < narration->subtitle.end ? narration->subtitle : (struct subtitle){0};
}

bool narration_is_heard(const struct narration *narration, moment now)
{
	return narration->has_sound && now < narration->subtitle.end;
}

moment narration_next_change(const struct narration *narration, moment now)
{
	if (narration->timed.next_change > now)
		return narration->timed.next_change;
	return narration->subtitle.end > now ? narration->subtitle.end : NEVER;
}

void narration_finish(struct narration *narration)
{
	stop_recording(narration);
	narration_set_ambience(narration, NULL, NULL);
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
