/* A film or a recording as it plays: its decoder, its sound and its clock, and the sprite that
 * shows a film's frames. On a simulated clock it waits for the decoder, so a frame depends only on
 * the time. */
#pragma once

#include "ui/stage.h"

struct playback_spec {
	const struct asset *film;           /* or NULL, and then */
	const struct sound_file *recording; /* this plays */
	bool is_silent, is_looping;
};

/* A moving picture with no controls: silent and looping, from its start, in `area` of `layer`. It
 * lasts as long as the stage, which must own the layer already. It keeps still while the layer's
 * steps are paused, and with less motion. An offscreen stage starts no decoder.
 *
 * Nothing shows before the first frame, nor after a failure, which is logged. So keep the film's
 * picture beneath it, or anything else that can stand in. */
struct playback *stage_add_film_loop(struct stage *stage, const struct asset *film,
				     struct layer *layer, struct rect area, moment now);

/* Lays the whole picture over this area of its layer, as for a scene that is zoomed. */
void playback_place(struct playback *playback, struct rect area);

/* For its z, opacity and touch role. It lasts as long as the view; NULL for a recording. */
struct sprite *playback_sprite(const struct playback *playback);

/* Whether the sprite shows a frame. */
bool playback_is_showing(const struct playback *playback);
