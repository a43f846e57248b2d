/* The subtitles of a film or a recording: a list, with a file for each language that has one. */
#pragma once

#include "media/subtitles.h"

#include <string.h>

struct subtitle_file {
	const struct subtitles *words; /* NULL if the file is faulty, and a problem says why */
	const char *path;
	const char *shown;    /* for messages: its path within the exhibit */
	const char *language; /* one of the exhibit's */
	bool is_fallback;     /* it also serves the languages that have none */
	struct source_location source;
	const struct subtitle_file *next;
};

/* Those in that language, or else the fallback, or else NULL. The list may be NULL. */
static inline const struct subtitles *subtitles_in_language(const struct subtitle_file *list,
							    const char *language)
{
	const struct subtitles *fallback = NULL;

	for (; list; list = list->next) {
		if (strcmp(list->language, language) == 0)
			return list->words;
		if (list->is_fallback && !fallback)
			fallback = list->words;
	}
	return fallback;
}
