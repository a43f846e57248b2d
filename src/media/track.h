/* The sound of a film or of a long recording, and the clock that its picture and subtitles follow.
 *
 * While a sound card plays the track (see audio_play_track), the clock counts the samples that
 * have been heard. Otherwise it runs on the times that it is given, so a caller does the same with
 * no card, with a silent film and in `replay`. Nothing here blocks or fails: a track that cannot
 * be decoded is silent, and its clock runs on. */
#pragma once

#include "media/sound.h"

struct track_spec {
	const char *path; /* copied; NULL for a clock alone, as for a film without sound */
	/* film_child, so that the film's own decoder serves the sound too; it is used only during
	 * track_create. With NULL, the track starts a decoder if it needs one. */
	struct child *child;
	/* If not 0, the sound is cut or padded to this length and repeats. The position goes on
	 * growing. */
	moment loop;
};

/* It starts paused, at 0. */
struct track *track_create(const struct track_spec *spec);

/* Its sound fades out at once. Accepts NULL. */
void track_destroy(struct track *track);

/* The position waits for the first sound to be heard, though never for long. */
void track_play(struct track *track, moment now);
void track_pause(struct track *track, moment now);

/* Leaves it playing or paused. Cheap enough for each move of a finger. */
void track_seek(struct track *track, moment position, moment now);

bool track_is_playing(struct track *track);

/* Whether its decoder has given up. A recording's failure has been logged, and a film's has not. */
bool track_has_failed(struct track *track);

/* What is being heard at `now`, which may be the time at which the next frame will be shown. It
 * goes back only by a seek. It runs on past the end of the sound, so the caller ends the play. */
moment track_position(struct track *track, moment now);
