/* The tags and character references within a subtitle. */
#pragma once

#include <stdbool.h>

enum { LONGEST_TAG = 200 };

/* Who has spoken so far, by WebVTT's <v Name>. Zero it before the first cue. */
struct voices {
	char last[LONGEST_TAG];
	bool has_several;
	bool are_named; /* the caller's to set: each new speaker then begins a line, as "Name: " */
};

/* The words with *stars* for italics, no blank line and single spaces. What only looks like a tag,
 * such as "<laughs>", stays. Release with g_free. */
char *subtitles_convert_markup(const char *text, struct voices *voices);
