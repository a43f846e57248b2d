/* Cleans, compares and matches names as people type them. Release `char *` results with g_free. */
#pragma once

#include "media/film/endings.h"

#include <stdbool.h>
#include <stdint.h>

/* Valid UTF-8 in NFC, whatever bytes the name holds. */
char *name_clean(const char *name);

/* The same, with a space for each control character, so that a line of text can hold it. */
char *name_of_file(const char *name);

/* Whether a character is one of the invisible bidi or line-breaking controls, which editors,
 * keyboards for Arabic and Hebrew, and pasting from web pages insert. */
bool is_invisible_mark(uint32_t letter);

/* Without those marks, or space at its ends. `name` is valid UTF-8. */
char *name_without_marks(const char *name);

/* A lookup key that ignores letter case, Unicode normalisation and invisible marks. Such a name is
 * called "folded". */
char *name_fold(const char *name);

/* Natural order: "2 fox" comes before "10 owl". Give it folded names to ignore all case. */
int name_compare(const char *a, const char *b);

/* The part of `name` after its ordering number: "02 fox" is "fox", but "1914 medal" stays. */
const char *name_without_number(const char *name);

#define RECORDING_ENDINGS "wav ogg oga opus flac mp3 m4a m4b aac wma aif aiff aifc caf amr mka"
#define FONT_ENDINGS "ttf otf ttc otc"
#define SUBTITLE_ENDINGS "srt vtt"

/* Whether a file's extension, in any letter case, is among `endings`, which spaces separate. */
bool name_ends_in(const char *name, const char *endings);

/* Whether a file is one that Macs, Windows and other systems leave behind. */
bool name_is_junk(const char *name);

/* iCloud leaves ".fox.png.icloud" for a file that it has taken off the disk. That is not junk. */
bool name_is_icloud(const char *name);

/* A title for something that has none: "oak-wood" is "Oak wood". */
char *name_as_title(const char *name);

/* The start of a long or many-line text, to quote in a message. */
char *name_excerpt(const char *text);

/* Photoshop exports a layer as "prefix_0002_Name", or from a group as "prefix_0001s_0002_Name". */
struct export_name {
	int prefix_length;
	int numbers_length; /* they follow the prefix */
	bool grouped;
	const char *name;
};

bool name_split_export(const char *stem, struct export_name *parts);

/* Finds what a mistyped name was meant to be. Start with just `wanted` set. */
struct nearest {
	const char *wanted;
	const char *found; /* the closest candidate so far, borrowed; NULL at first */
	int distance;
};

void nearest_offer(struct nearest *nearest, const char *candidate);

/* Whether `found` is so like `wanted` that the difference is surely a typing mistake. */
bool nearest_is_close(const struct nearest *nearest);

/* `; did you mean "size"?` or the like, to end a message with; empty if nothing was offered. */
char *nearest_hint(const struct nearest *nearest);
