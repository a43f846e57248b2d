/* A film or a long recording, with its controls and its subtitles or transcript, over the whole
 * activity. The shell holds one, so that it outlasts a view; an activity finds it on its stage. */
#pragma once

#include "ui/stage.h"

/* All is the exhibit's own, so it lasts. */
struct player_subject {
	const struct asset *film; /* NULL for a recording */
	/* For a recording: the key of `settings` that names it in each language, or else NULL and
	 * the recording itself. */
	const char *sound_key;
	const struct sound_file *recording;
	const struct asset *photo;       /* optional; shown with a recording */
	const struct settings *settings; /* `title`, `credit` and `subtitles` */
};

/* Starts to play, in place of any narration, with a button that closes it. It also closes itself
 * soon after the end. In the attract loop and offscreen, it does nothing. */
void player_open(struct player *player, struct player_subject subject, moment now);

void player_close(struct player *player);
bool player_is_open(const struct player *player);
