/* A camera's geometry, its limits and its glides. */
#include "ui/camera_limits.h"

#include "ui/animation.h"

#include <math.h>

enum { ZOOM_MS = 280, PAN_MS = 260 };

/* A step that would end within `snap` of a stop goes on to it. */
static const double zoom_step = 2, snap = 1.2, beyond_own_pixels = 2;

static const struct picture_point middle = {0.5, 0.5};

static double clamp(double value, double low, double high)
{
	return fmax(low, fmin(value, high));
}

static double scale_across(const struct camera_frame *frame)
{
	return (double)rect_width(frame->window) / frame->picture.width;
}

static double scale_down(const struct camera_frame *frame)
{
	return (double)rect_height(frame->window) / frame->picture.height;
}

double camera_own_zoom(const struct camera *camera)
{
	return 1 / fmin(scale_across(&camera->frame), scale_down(&camera->frame));
}

struct viewpoint camera_home(const struct camera *camera)
{
	const struct camera_frame *frame = &camera->frame;
	double filling = fmax(scale_across(frame), scale_down(frame)) * camera_own_zoom(camera);

	return (struct viewpoint){.centre = middle, .zoom = frame->fills ? fmax(filling, 1) : 1};
}

double camera_most_zoom(const struct camera *camera)
{
	return beyond_own_pixels * fmax(camera_own_zoom(camera), camera_home(camera).zoom);
}

static struct size size_at(const struct camera *camera, double zoom)
{
	struct size picture = camera->frame.picture;
	double scale = zoom / camera_own_zoom(camera);

	/* To the pixel, so that art which was loaded to fit is shown as it is. */
	if (zoom == 1)
		return size_fit(picture, rect_size(camera->frame.window));
	return (struct size){int_max((int)lround(picture.width * scale), 1),
			     int_max((int)lround(picture.height * scale), 1)};
}

static int origin_along(double centre, int length, int window, double lean)
{
	int centred =
		centre == 0.5 ? (window - length) / 2 : (int)lround(window / 2.0 - centre * length);

	return centred + (int)(lean * int_max(window - length, 0) / 2);
}

struct rect camera_rect_at(const struct camera *camera, struct viewpoint view)
{
	struct rect window = camera->frame.window;
	struct size size = size_at(camera, view.zoom);
	struct picture_point lean = camera->frame.lean;
	struct point origin = {
		origin_along(view.centre.x, size.width, rect_width(window), lean.x),
		origin_along(view.centre.y, size.height, rect_height(window), lean.y)};

	return rect_at(point_add(rect_origin(window), origin), size);
}

struct rect camera_rect(const struct camera *camera)
{
	return camera_rect_at(camera, camera->view);
}

struct point camera_to_screen(const struct camera *camera, struct picture_point point)
{
	struct rect rect = camera_rect(camera);

	return (struct point){rect.x0 + (int)lround(point.x * rect_width(rect)),
			      rect.y0 + (int)lround(point.y * rect_height(rect))};
}

struct picture_point camera_point_at(const struct camera *camera, struct viewpoint view, double x,
				     double y)
{
	struct rect rect = camera_rect_at(camera, view);

	return (struct picture_point){(x - rect.x0) / rect_width(rect),
				      (y - rect.y0) / rect_height(rect)};
}

struct picture_point camera_to_picture(const struct camera *camera, struct point point)
{
	return camera_point_at(camera, camera->view, point.x, point.y);
}

struct viewpoint camera_holding(const struct camera *camera, struct picture_point held, double x,
				double y, double zoom)
{
	struct rect window = camera->frame.window;
	struct size size = size_at(camera, zoom);

	return (struct viewpoint){
		.centre = {held.x + ((window.x0 + window.x1) / 2.0 - x) / size.width,
			   held.y + ((window.y0 + window.y1) / 2.0 - y) / size.height},
		.zoom = zoom};
}

static double limit_along(double centre, int length, int window)
{
	double half = window / 2.0 / length;

	return length <= window ? 0.5 : clamp(centre, half, 1 - half);
}

static double limit_zoom(const struct camera *camera, double zoom)
{
	return zoom < SAME_ZOOM ? 1 : fmin(zoom, camera_most_zoom(camera));
}

struct viewpoint camera_limit(const struct camera *camera, struct viewpoint view)
{
	struct rect window = camera->frame.window;
	double zoom = limit_zoom(camera, view.zoom);
	struct size size = size_at(camera, zoom);

	return (struct viewpoint){
		.centre = {limit_along(view.centre.x, size.width, rect_width(window)),
			   limit_along(view.centre.y, size.height, rect_height(window))},
		.zoom = zoom};
}

bool camera_is_whole(const struct camera *camera)
{
	return camera->view.zoom < SAME_ZOOM;
}

bool camera_is_held(const struct camera *camera)
{
	return camera->grip.count;
}

bool camera_is_gliding(const struct camera *camera)
{
	return camera->glide.length;
}

struct viewpoint camera_goal(const struct camera *camera)
{
	return camera_is_gliding(camera) ? camera->glide.to : camera_limit(camera, camera->view);
}

void camera_set_frame(struct camera *camera, struct camera_frame frame)
{
	struct viewpoint view = camera_is_gliding(camera) ? camera->glide.to : camera->view;

	frame.picture.width = int_max(frame.picture.width, 1);
	frame.picture.height = int_max(frame.picture.height, 1);
	frame.window.x1 = int_max(frame.window.x1, frame.window.x0 + 1);
	frame.window.y1 = int_max(frame.window.y1, frame.window.y0 + 1);
	*camera = (struct camera){.frame = frame, .has_left_home = camera->has_left_home};
	camera->view = camera_limit(camera, camera->has_left_home ? view : camera_home(camera));
}

static bool look_alike(const struct camera *camera, struct viewpoint a, struct viewpoint b)
{
	return rect_equal(camera_rect_at(camera, a), camera_rect_at(camera, b));
}

void camera_glide(struct camera *camera, struct viewpoint to, int kind, int ms, moment now)
{
	to = camera_limit(camera, to);

	bool jumps =
		ms <= 0 || camera->frame.reduced_motion || look_alike(camera, camera->view, to);

	camera->has_left_home = !look_alike(camera, to, camera_home(camera));
	camera->glide = (struct camera_glide){.from = camera->view,
					      .to = to,
					      .start = now,
					      .length = jumps ? 0 : millis(ms),
					      .kind = kind};
	if (jumps)
		camera->view = to;
	/* Fingers that were steering take hold afresh when they next move. */
	camera->grip.has_slipped = true;
}

/* The span of the view and its centre change in step, so that one point of the screen keeps still,
 * while the zoom changes by equal factors. */
static struct viewpoint between(struct viewpoint from, struct viewpoint to, double progress)
{
	double zoom = from.zoom * pow(to.zoom / from.zoom, progress);
	double widening = 1 / to.zoom - 1 / from.zoom;
	double share = fabs(widening) < 1e-9 ? progress : (1 / zoom - 1 / from.zoom) / widening;

	return (struct viewpoint){.centre = {from.centre.x + (to.centre.x - from.centre.x) * share,
					     from.centre.y + (to.centre.y - from.centre.y) * share},
				  .zoom = from.zoom == to.zoom ? to.zoom : zoom};
}

/* A long way is taken from further off, so that the visitor sees where it leads. */
static struct viewpoint stand_back(const struct camera *camera, struct viewpoint view,
				   double progress)
{
	const struct camera_glide *glide = &camera->glide;
	struct rect window = camera->frame.window;
	struct size fitted = size_at(camera, 1);
	double way = fmax(fabs(glide->to.centre.x - glide->from.centre.x) * fitted.width /
				  rect_width(window),
			  fabs(glide->to.centre.y - glide->from.centre.y) * fitted.height /
				  rect_height(window));
	double least = fmin(glide->from.zoom, glide->to.zoom);
	double extra = way - 1 / least;

	if (extra <= 0)
		return view;
	view.zoom = fmax(1 / (1 / view.zoom + extra * 4 * progress * (1 - progress)),
			 fmin(least, camera_home(camera).zoom));
	return camera_limit(camera, view);
}

void camera_advance(struct camera *camera, moment now)
{
	struct camera_glide *glide = &camera->glide;

	camera_drop_lost_fingers(camera, now);
	if (!glide->length)
		return;

	double progress = ease(glide->kind == GLIDE_TOURING ? EASE_IN_OUT : EASE_OUT,
			       (double)(now - glide->start) / (double)glide->length);

	camera->view = between(glide->from, glide->to, progress);
	if (glide->kind == GLIDE_TOURING)
		camera->view = stand_back(camera, camera->view, progress);
	/* The last of an easing moves nothing, and would only put off the sharpening. */
	if (progress >= 1 || look_alike(camera, camera->view, glide->to)) {
		camera->view = glide->to;
		glide->length = 0;
	}
}

void camera_go_to(struct camera *camera, struct viewpoint view, int ms, moment now)
{
	camera_glide(camera, view, GLIDE_TOURING, ms, now);
}

void camera_zoom_about(struct camera *camera, double zoom, struct point about, moment now)
{
	struct picture_point held = camera_point_at(camera, camera_goal(camera), about.x, about.y);

	camera_glide(camera,
		     camera_holding(camera, held, about.x, about.y, limit_zoom(camera, zoom)),
		     GLIDE_EASED, ZOOM_MS, now);
}

bool camera_zoom_by(struct camera *camera, double factor, struct point about, moment now)
{
	if (!rect_contains(camera->frame.window, about))
		return false;
	camera_zoom_about(camera, camera_goal(camera).zoom * factor, about, now);
	return true;
}

bool camera_can_zoom(const struct camera *camera, int way)
{
	double zoom = camera_goal(camera).zoom;

	return way > 0 ? zoom * SAME_ZOOM < camera_most_zoom(camera) : zoom > 1;
}

void camera_step_zoom(struct camera *camera, int way, moment now)
{
	struct viewpoint view = camera_goal(camera);
	double stops[] = {1, camera_home(camera).zoom, camera_own_zoom(camera),
			  camera_most_zoom(camera)};
	double nearest = zoom_step * snap;
	double zoom = view.zoom * pow(zoom_step, way);

	for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
		double factor = pow(stops[i] / view.zoom, way);

		/* A step that could hardly be seen would seem to have done nothing. */
		if (factor > snap && factor <= nearest) {
			nearest = factor;
			zoom = stops[i];
		}
	}
	view.zoom = zoom;
	camera_glide(camera, view, GLIDE_EASED, ZOOM_MS, now);
}

static struct viewpoint panned(const struct camera *camera, struct point way)
{
	struct viewpoint view = camera_goal(camera);
	struct size size = size_at(camera, view.zoom);

	view.centre.x += way.x * rect_width(camera->frame.window) / 2.0 / size.width;
	view.centre.y += way.y * rect_height(camera->frame.window) / 2.0 / size.height;
	return camera_limit(camera, view);
}

bool camera_can_pan(const struct camera *camera, struct point way)
{
	return !look_alike(camera, panned(camera, way), camera_goal(camera));
}

void camera_step_pan(struct camera *camera, struct point way, moment now)
{
	camera_glide(camera, panned(camera, way), GLIDE_EASED, PAN_MS, now);
}

struct viewpoint camera_framing(const struct camera *camera, struct picture_point low,
				struct picture_point high, struct rect within, double most_zoom)
{
	struct size fitted = size_at(camera, 1);
	double zoom = fmin(rect_width(within) / fmax((high.x - low.x) * fitted.width, 1e-3),
			   rect_height(within) / fmax((high.y - low.y) * fitted.height, 1e-3));
	double closest = fmax(camera_own_zoom(camera), camera_home(camera).zoom);
	struct picture_point centre = {(low.x + high.x) / 2, (low.y + high.y) / 2};

	zoom = limit_zoom(camera, fmin(zoom, fmin(most_zoom, closest)));
	return camera_limit(camera, camera_holding(camera, centre, (within.x0 + within.x1) / 2.0,
						   (within.y0 + within.y1) / 2.0, zoom));
}
