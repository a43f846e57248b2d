/* Deep zoom: one or more pictures under a camera, with buttons and keys for what fingers can do.
 * It animates itself. Its owner passes on gestures and keys. */
#pragma once

#include "ui/tiles.h"
#include "ui/viewer_controls.h"

struct viewer_spec {
	struct camera *camera; /* in the owner's state */
	struct size picture;   /* the file's own size, or the canvas of several */
	struct rect window;
	bool fills, swipes; /* these three as in struct camera_frame */
	struct picture_point lean;
	/* For the far side of a table. The camera, clips and `moved` still see the window upright.
	 */
	bool is_upside_down;

	/* Of a panel for the buttons, which lies above the pictures. Its animation runs before
	 * those of layers that are animated later. */
	int z;
	/* Where `zoom-out` and `zoom-in` go: one control high or wide, and off the picture, as the
	 * bar is. While the picture is zoomed, four arrows join them if viewer_controls_length
	 * allows, and else lie along the window's foot. If empty, there are no buttons. At a table,
	 * the far side gets a copy. */
	struct rect controls;

	/* Both are optional, and neither may destroy the viewer. `moved` comes before the first
	 * frame, and each in which camera_rect differs. `rested` comes each time that the view has
	 * come to rest, sharp: see view_event_send. */
	void (*moved)(void *data, struct rect rect, moment now);
	void (*rested)(void *data, struct rect rect);
	void *data;
};

/* The first lasts as long as the stage. The second is the caller's to destroy before that. */
struct viewer *stage_add_viewer(struct stage *stage, const struct viewer_spec *spec);
struct viewer *viewer_create(const struct stage *stage, const struct viewer_spec *spec);
void viewer_destroy(struct viewer *viewer); /* accepts NULL */

/* The viewer owns it. `place` is where it lies on the spec's `picture`, which it may overhang;
 * zeroed, it is the whole. */
struct tiled_picture *viewer_add_picture(struct viewer *viewer,
					 const struct tiled_picture_spec *spec, struct rect place);

/* Where such a place lies, when the whole of `canvas` lies in `rect`. */
struct rect viewer_place(struct rect place, struct size canvas, struct rect rect);

/* Draws only that part of it, in the screen's coordinates. */
void viewer_clip_picture(struct viewer *viewer, struct tiled_picture *picture, struct rect clip);

/* Moves the pictures aside within the window, as when they follow a swipe. It is at rest only with
 * no offset. */
void viewer_set_offset(struct viewer *viewer, struct point offset);

/* Give it every gesture: it takes the fingers that land in its window. */
struct camera_report viewer_touch(struct viewer *viewer, struct gesture *gesture);

/* The same, as if the finger had done `kind` at `at`: for one that joins or leaves in mid-gesture.
 */
void viewer_touch_as(struct viewer *viewer, struct gesture *finger, enum gesture_kind kind,
		     struct point at);

/* Takes an arrow key if the picture can move that way. */
bool viewer_press(struct viewer *viewer, enum press key, moment now);
