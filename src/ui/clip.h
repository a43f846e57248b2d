/* A film or a recording whose file has been probed, so that it can play. */
#pragma once

#include "exhibit/asset.h"
#include "media/film.h"

struct media_clip {
	const struct asset *asset;
	struct film_info info;
};

/* For a worker thread. Messages name the file. */
static inline bool clip_probe(struct media_clip *clip, const struct asset *asset,
			      struct error *error)
{
	clip->asset = asset;
	if (film_probe(asset->path, &clip->info, error))
		return true;
	error->source = asset->source;
	return error_prefix(error, "%s", asset->shown);
}

/* What a visitor with some language reads. It is the exhibit's own, so it lasts. */
struct clip_words {
	const struct subtitles *subtitles; /* NULL if there are none */
	const char *language;              /* theirs, which is another if that one has none */
};

static inline struct clip_words clip_words_for(const struct media_clip *clip, const char *language)
{
	const struct subtitle_file *file = clip->asset->subtitles;
	const struct subtitles *subtitles = subtitles_in_language(file, language);

	while (subtitles && file->words != subtitles)
		file = file->next;
	return (struct clip_words){.subtitles = subtitles,
				   .language = subtitles ? file->language : language};
}
