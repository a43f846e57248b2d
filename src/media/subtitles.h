/* Reads SubRip (.srt) and WebVTT (.vtt) files. */
#pragma once

#include "base/error.h"
#include "base/moment.h"

#include <stddef.h>

enum { SUBTITLES_MAX_BYTES = 2 << 20 };

struct cue {
	moment start, end; /* from the start of the film or recording; `end` is excluded */
	const char *words; /* never empty; no tags, but *stars*; lines are parted by "\n" */
};

/* Never changes once read, so any thread may use it. */
struct subtitles {
	/* As written, in order of their starts. They may overlap. For a transcript. */
	struct cue *cues;
	int count;
	/* What is on the screen: these never overlap, and simultaneous cues are joined. */
	struct cue *shown;
	int shown_count;
};

/* NULL on failure. The message names no file, and begins "line N: " where a line is at fault;
 * `error->source.line` is then N. A file with no cue is a failure. */
struct subtitles *subtitles_read(const char *path, struct error *error);
struct subtitles *subtitles_parse(const char *bytes, size_t size, struct error *error);

void subtitles_destroy(struct subtitles *subtitles); /* accepts NULL */

/* The rest accept NULL, which has no cues. */

/* What to show at `position`, or NULL. The same words have the same address. `*until`, if given,
 * is the position at which that next changes, or NEVER. */
const char *subtitles_at(const struct subtitles *subtitles, moment position, moment *until);

/* The index in `cues` of the last that has started by `position`, or -1. */
int subtitles_latest(const struct subtitles *subtitles, moment position);
