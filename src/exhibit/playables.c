#include "exhibit/playables.h"

static void add_asset(GArray *list, const struct activity *activity, const struct asset *asset)
{
	if (!asset || asset->medium == MEDIUM_PICTURE)
		return;

	struct playable playable = {.path = asset->path,
				    .shown = asset->shown,
				    .medium = asset->medium,
				    .is_silent = asset == activity->film &&
						 activity->kind->films == FILMS_BENEATH,
				    .subtitles = asset->subtitles,
				    .activity = activity,
				    .source = asset->source};

	g_array_append_val(list, playable);
}

static void add_sound(GArray *list, const struct activity *activity, const struct sound_file *sound)
{
	struct playable playable = {.path = sound->path,
				    .shown = sound->source.file,
				    .medium = MEDIUM_RECORDING,
				    .subtitles = sound->subtitles,
				    .activity = activity,
				    .source = sound->source};

	g_array_append_val(list, playable);
}

static void add_named(GArray *list, const struct exhibit *exhibit, const struct activity *activity,
		      const struct settings *settings)
{
	const struct key *key;

	for (int i = 0; (key = settings_key(settings, i)); i++) {
		if (key->kind != VALUE_SOUND && key->kind != VALUE_FILM)
			continue;
		for (const char *const *language = exhibit->languages;
		     language < exhibit->languages + exhibit->language_count; language++) {
			if (!settings_translation(settings, key->name, *language))
				continue;
			if (key->kind == VALUE_SOUND)
				add_sound(list, activity,
					  settings_sound(settings, key->name, *language));
			else
				add_asset(list, activity, settings_film(settings, *language));
		}
	}
}

GArray *playables_list(const struct exhibit *exhibit)
{
	GArray *list = g_array_new(false, false, sizeof(struct playable));

	for (int i = 0; i < exhibit->activity_count; i++) {
		const struct activity *activity = &exhibit->activities[i];

		add_asset(list, activity, activity->film);
		add_named(list, exhibit, activity, activity->settings);
		for (int j = 0; activity->kind->is_collection && j < activity->piece_count; j++)
			add_asset(list, activity, activity->pieces[j].frames);
		for (int j = 0; j < activity->object_count; j++)
			add_named(list, exhibit, activity, activity->objects[j].settings);
	}
	return list;
}
