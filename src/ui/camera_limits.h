/* The bounds of a camera's view, for camera*.c. */
#pragma once

#include "ui/camera.h"

/* Zooms that differ by less than this factor count as the same. */
#define SAME_ZOOM 1.001

/* The zoom at which one pixel of the file is one of the screen; and the most that is allowed. */
double camera_own_zoom(const struct camera *camera);
double camera_most_zoom(const struct camera *camera);

/* The nearest view at which it may rest. */
struct viewpoint camera_limit(const struct camera *camera, struct viewpoint view);

/* The view at `zoom` in which the picture's point `held` lies at `x`, `y` on the screen. */
struct viewpoint camera_holding(const struct camera *camera, struct picture_point held, double x,
				double y, double zoom);

/* The point of the picture that lies at `x`, `y` in a view. */
struct picture_point camera_point_at(const struct camera *camera, struct viewpoint view, double x,
				     double y);

/* Sets off for the nearest allowed view to `to`, or jumps there with less motion. */
void camera_glide(struct camera *camera, struct viewpoint to, int kind, int ms, moment now);

/* Glides to a zoom, and keeps still what lies at `about`. */
void camera_zoom_about(struct camera *camera, double zoom, struct point about, moment now);

/* Lets go of fingers whose lifting it will never hear of. */
void camera_drop_lost_fingers(struct camera *camera, moment now);
