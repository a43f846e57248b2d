#include "media/sound.h"

#include "media/cache.h"
#include "media/declared_size.h"
#include "media/sound/source.h"

/* A longer film is levelled by excerpts, since a board would take minutes to decode its sound. */
enum { LONGEST_MEASURED_FILM_MINUTES = 15 };

static bool is_within(const struct sound_source *source, int minutes)
{
	return sound_time(sound_source_length(source)) < seconds(minutes) * 60;
}

static bool study_recording(struct sound_source *source, enum sound_measure measure,
			    struct error *error)
{
	if (!sound_source_study(source, measure, error))
		return false;
	if (!sound_source_length(source))
		return error_set(error, "the sound is empty or cut short; copy or export it again");
	return is_within(source, SOUND_MAX_MINUTES) ||
	       error_set(error, "the sound is over the limit of %d minutes; shorten it",
			 SOUND_MAX_MINUTES);
}

bool sound_probe(const char *path, moment *length, struct error *error)
{
	struct sound_source *source = sound_source_open(path, NULL, error);
	bool is_playable = source && study_recording(source, MEASURED_NONE, error);

	if (is_playable)
		*length = sound_time(sound_source_length(source));
	sound_source_close(source);
	return is_playable;
}

bool sound_verify(const char *path, struct error *error)
{
	struct sound_source *source = sound_source_open(path, NULL, error);
	bool is_whole =
		source && study_recording(source, MEASURED_NONE, error) &&
		study_recording(source, MEASURED_WHOLE, error) &&
		((sound_source_is_whole(source) && file_has_declared_size(path)) ||
		 error_set(error, "the sound is damaged or cut short; copy or export it again"));

	sound_source_close(source);
	return is_whole;
}

void soundtrack_prepare(const char *path)
{
	struct error ignored;
	struct sound_source *source =
		cache_folder() ? sound_source_open(path, NULL, &ignored) : NULL;

	if (source && sound_source_study(source, MEASURED_NONE, &ignored))
		sound_source_study(source,
				   is_within(source, LONGEST_MEASURED_FILM_MINUTES)
					   ? MEASURED_WHOLE
					   : MEASURED_EXCERPTS,
				   &ignored);
	sound_source_close(source);
}
