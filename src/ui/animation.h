/* Whatever moves. An animation is bound to a sprite or a layer and ends with it. ui_advance runs
 * them all before each frame and works out when the next is needed, so their owners do neither. */
#pragma once

#include "ui/ui.h"

#include <glib.h>

enum easing { EASE_LINEAR, EASE_OUT, EASE_IN_OUT };

/* Maps 0..1 to 0..1. */
double ease(enum easing easing, double progress);

/* Zeroed, it means at once. */
struct timing {
	moment start, length;
	enum easing easing;
};

/* At once, if the visitor has asked for less motion. */
struct timing ui_timing(const struct ui *ui, moment start, int milliseconds, enum easing easing);

/* Each of these sets off from wherever the thing is, and replaces an earlier one of its kind. */
void sprite_fade(const struct ui *ui, struct sprite *sprite, int opacity, struct timing timing);
void layer_fade(const struct ui *ui, struct layer *layer, int opacity, struct timing timing);
void sprite_glide(const struct ui *ui, struct sprite *sprite, struct point centre,
		  struct timing timing);
void layer_glide(const struct ui *ui, struct layer *layer, struct point offset,
		 struct timing timing);

/* Fades it out, then destroys it and sets `*sprite` to NULL, unless another fade comes first. */
void sprite_fade_away(const struct ui *ui, struct sprite **sprite, struct timing timing);

/* What it will be once any fade has ended. */
int layer_final_opacity(struct layer *layer);

/* Whether a fade or a glide has still to end. */
bool layer_is_moving(struct layer *layer, moment now);

/* For anything else. `step` is called before each frame, in the order in which layers were given
 * theirs, with the time at which that frame will show. It may destroy any layer, its own included.
 * `finish`, which is optional, is called when the layer goes. */
void layer_animate(const struct ui *ui, struct layer *layer, void (*step)(void *data, moment now),
		   void *data, void (*finish)(void *data));

/* A frame comes only after input, a finished job, or a request. A step makes its request by one of
 * the next three, and makes it again each time. */
void ui_wake_at(const struct ui *ui, moment time);

/* Whether `time` has come. If not, asks for a frame then. */
bool ui_is_due(const struct ui *ui, moment time, moment now);

/* A number on its way to a new value. Zeroed, it rests at 0. */
struct tween {
	double from, to;
	struct timing timing;
};

/* Its value, and while that changes, a request for the next frame. */
double ui_follow(const struct ui *ui, const struct tween *tween, moment now);

struct tween tween_at_rest(double value);
void tween_to(struct tween *tween, double to, struct timing timing);
double tween_value(const struct tween *tween, moment now);
bool tween_is_moving(const struct tween *tween, moment now);

/* For a sprite that lies in `from`: takes it `progress`, from 0 to 1, of the way to lying in `to`.
 */
struct pose pose_towards(struct rect from, struct rect to, double progress);

/* For the kiosk. Steps of layers below `z` are left out from now on: what is covered keeps still.
 */
void ui_pause_below(const struct ui *ui, int z);
bool ui_is_paused(const struct ui *ui, int z);

/* Brings every animation to `now`. Returns when to call it next: `now` or earlier for the next
 * frame, or NEVER while nothing moves. */
moment ui_advance(const struct ui *ui, moment now);
