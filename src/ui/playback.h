/* A film or a recording as it plays: its decoder, its sound and its clock, and the sprite that
 * shows a film's frames. On a simulated clock it waits for the decoder, so a frame depends only on
 * the time. */
#pragma once

#include "media/track.h"
#include "ui/clip.h"
#include "ui/stage.h"

/* Whoever can make a track audible. Zeroed, nobody. */
struct track_output {
	void (*play)(void *data, struct track *track);
	void *data;
};

struct playback_spec {
	struct media_clip clip;
	bool is_looping; /* in silence; of the clip's `info`, it needs only `has_picture` */
	struct track_output output;
	moment start;
};

/* It is paused. It outlasts any view, and starts no decoder until it has one. */
struct playback *playback_create(const struct playback_spec *spec);
void playback_destroy(struct playback *playback); /* accepts NULL */

struct playback_view {
	struct layer *layer; /* never turned */
	struct rect area;
	enum rotation facing;
};

/* Between these two it has a view. Hide it before the layer goes. Its clock runs on, so that a view
 * can be built again with no gap in the sound. An offscreen stage starts no decoder. */
void playback_show(struct playback *playback, const struct stage *stage, struct playback_view view,
		   moment now);
void playback_hide(struct playback *playback);

void playback_set_playing(struct playback *playback, bool is_playing, moment now);

/* After a `rough` seek, which is for a finger that drags, the clock waits for an exact one. */
void playback_seek(struct playback *playback, moment position, bool is_rough, moment now);

enum playback_state { PLAYBACK_PAUSED, PLAYBACK_PLAYING, PLAYBACK_ENDED, PLAYBACK_FAILED };

/* For each frame: shows the picture for `now`, and asks for the next frame. A failure is logged,
 * and is final. */
enum playback_state playback_advance(struct playback *playback, moment now);

/* As of the last advance or seek. That of a loop runs on, round after round. */
moment playback_position(const struct playback *playback);

/* Asks for a frame when it will have reached this position, which may be NEVER. */
void playback_wake_at(const struct playback *playback, moment position);

/* A moving picture with no controls: silent and looping, from its start, in `area` of `layer`. It
 * lasts as long as the stage, which must own the layer already. It keeps still with less motion,
 * and while the layer's steps are paused, when it also frees its decoder.
 *
 * Nothing shows before the first frame, nor after a failure, which is logged. So keep the film's
 * picture beneath it, or anything else that can stand in. */
struct playback *stage_add_film_loop(struct stage *stage, const struct asset *film,
				     struct layer *layer, struct rect area, moment now);

/* Lays the whole picture over this area of its layer, as for a scene that is zoomed. */
void playback_place(struct playback *playback, struct rect area);

/* For its z, opacity and touch role. It lasts as long as the view. */
struct sprite *playback_sprite(const struct playback *playback);

/* Whether the sprite shows a frame. */
bool playback_is_showing(const struct playback *playback);

bool playback_has_failed(const struct playback *playback);
