/* Lists every film and recording that an exhibit plays. */
#pragma once

#include "exhibit/exhibit.h"

struct playable {
	const char *path, *shown;
	enum medium
		medium; /* as its name says; a key's `sound` is a recording, whatever its name */
	bool is_silent; /* a scene's background */
	const struct subtitle_file *subtitles;
	const struct activity *activity;
	struct source_location source;
};

/* An array of them, the caller's. A file comes once for each section or language that names it. */
GArray *playables_list(const struct exhibit *exhibit);
