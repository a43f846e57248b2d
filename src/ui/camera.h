/* Which part of a picture a window shows, and how fingers, buttons and tours move it. These are
 * only the rules. Keep a camera in a game's state: what it looks at is held in fractions of the
 * picture, so it outlasts a change of language, screen or rotation. Zeroed, it is at home. */
#pragma once

#include "exhibit/settings.h"
#include "ui/gesture.h"

/* What a camera has to know of the present view. */
struct camera_frame {
	struct size picture; /* the file's own size */
	struct rect window;
	bool fills;  /* at home the picture fills the window; otherwise all of it shows */
	bool swipes; /* a sideways drag on a picture that is not zoomed is a swipe */
	/* Where a picture stands along an axis on which it is smaller than the window: from -1, at
	 * the left or the top, to 1. */
	struct picture_point lean;
	bool reduced_motion;
	int near; /* how far apart the two taps of a double tap may be */
};

struct viewpoint {
	struct picture_point centre; /* what lies in the middle of the window */
	double zoom;                 /* 1 where the whole picture just fits */
};

/* What a gesture meant, beyond moving the camera. */
struct camera_report {
	enum {
		CAMERA_NOTHING,
		CAMERA_TAP,     /* at once; a second that makes it a double tap is not reported */
		CAMERA_SWIPING, /* the finger is still down */
		CAMERA_SWIPED,  /* it has lifted, or been cancelled */
	} kind;
	int travel; /* of a swipe, rightwards */
	int way;    /* SWIPED: 1 rightwards, -1 leftwards, or 0 if it falls back */
};

/* Only camera*.c reads these. */
struct camera {
	struct camera_frame frame;
	struct viewpoint view; /* beyond the limits while fingers pull it there */
	bool has_left_home;

	struct camera_glide {
		struct viewpoint from, to;
		moment start, length; /* 0 long if there is none */
		enum { GLIDE_EASED, GLIDE_COASTING, GLIDE_TOURING } kind;
	} glide;

	struct camera_grip {
		/* In order of landing. The first two steer. */
		struct camera_finger {
			const struct gesture *gesture;
			const void *owner;
			moment began;
			struct point start, at;
		} fingers[MAX_CONTACTS];
		int count;
		enum { GRIP_UNDECIDED, GRIP_MOVING, GRIP_SWIPING } kind;
		bool has_pinched, has_caught; /* a moving picture */
		bool has_slipped;             /* something else has moved the view */
		/* As they were when the steering fingers last changed. */
		struct picture_point held;
		double zoom, spread;
	} grip;

	struct point tap_at;
	moment tap_expires;
};

/* Call it for each new view, before anything else. It ends any glide, and forgets the fingers. */
void camera_set_frame(struct camera *camera, struct camera_frame frame);

/* Where the whole picture lies on the screen; it may pass the window's edges. */
struct rect camera_rect(const struct camera *camera);
struct point camera_to_screen(const struct camera *camera, struct picture_point point);
struct picture_point camera_to_picture(const struct camera *camera, struct point point);

bool camera_is_whole(const struct camera *camera); /* all of the picture shows */
bool camera_is_held(const struct camera *camera);
bool camera_is_pinched(const struct camera *camera);
bool camera_is_gliding(const struct camera *camera);

/* Takes every gesture of each finger whose PRESS it is given. */
struct camera_report camera_touch(struct camera *camera, const struct gesture *gesture);

/* After a CAMERA_TAP that meant something to the owner: the next tap will not make it a double. */
void camera_forget_tap(struct camera *camera);

/* Before each frame. While it glides, it needs another. */
void camera_advance(struct camera *camera, moment now);

/* One step in (1) or out (-1), about the middle. One of the steps is the file's own size. */
void camera_step_zoom(struct camera *camera, int way, moment now);
bool camera_can_zoom(const struct camera *camera, int way);

/* For a mouse's wheel. False, with nothing done, if `about` is outside the window. */
bool camera_zoom_by(struct camera *camera, double factor, struct point about, moment now);

/* Looks half a window further. `way` is such as {-1, 0}, for what lies to the left. */
void camera_step_pan(struct camera *camera, struct point way, moment now);
bool camera_can_pan(const struct camera *camera, struct point way);

/* For tours. These glide for `ms`, or jump if that is 0, and keep within the limits. */
void camera_go_to(struct camera *camera, struct viewpoint view, int ms, moment now);
struct viewpoint camera_home(const struct camera *camera);

/* Where it will come to rest, if nothing more happens. */
struct viewpoint camera_goal(const struct camera *camera);

/* The view in which the part between two corners fits `within`, a part of the window, and lies in
 * its middle. It is no closer than `most_zoom`, nor than the file's own pixels unless home is. */
struct viewpoint camera_framing(const struct camera *camera, struct picture_point low,
				struct picture_point high, struct rect within, double most_zoom);

/* What camera_rect would be. */
struct rect camera_rect_at(const struct camera *camera, struct viewpoint view);
