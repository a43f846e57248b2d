#include "ui/viewer.h"

#include "base/memory.h"
#include "ui/viewer_controls.h"

/* Fingers that keep one size for this long get a sharp picture without lifting. A wait for a
 * pyramid is shown only once it is long enough to notice. */
enum { STILL_MS = 120, PATIENCE_MS = 400, PROGRESS_MS = 100 };

struct viewed {
	struct tiled_picture *picture;
	struct rect place, clip;
};

struct viewer {
	struct stage stage;
	struct viewer_spec spec;
	struct viewer_controls controls;
	GArray *pictures;

	struct quarter_turn turn; /* about the middle of the window, and so its own inverse */
	struct point offset;
	struct rect rect; /* as of the last frame; empty before the first */
	bool is_zooming, owes_rest, was_blurred;
	moment resized, last_sharp;
};

static struct viewed *viewed_at(const struct viewer *viewer, guint index)
{
	return &g_array_index(viewer->pictures, struct viewed, index);
}

static guint index_of(const struct viewer *viewer, const struct tiled_picture *picture)
{
	guint index = 0;

	while (viewed_at(viewer, index)->picture != picture)
		index++;
	return index;
}

static int scaled(int value, int to, int from)
{
	return (int)lround((double)value * to / from);
}

struct rect viewer_place(struct rect place, struct size canvas, struct rect rect)
{
	if (rect_is_empty(place))
		return rect;
	return rect_shift((struct rect){scaled(place.x0, rect_width(rect), canvas.width),
					scaled(place.y0, rect_height(rect), canvas.height),
					scaled(place.x1, rect_width(rect), canvas.width),
					scaled(place.y1, rect_height(rect), canvas.height)},
			  rect_origin(rect));
}

static void show_picture(const struct viewer *viewer, const struct viewed *viewed)
{
	struct rect rect = viewer_place(viewed->place, viewer->spec.picture,
					rect_shift(viewer->rect, viewer->offset));

	if (rect_is_empty(rect))
		return;
	tiled_picture_show(viewed->picture, (struct tiled_view){.rect = rect,
								.window = viewer->spec.window,
								.clip = viewed->clip,
								.is_zooming = viewer->is_zooming});
}

static void follow_camera(struct viewer *viewer, moment now)
{
	const struct viewer_spec *spec = &viewer->spec;
	const struct camera *camera = spec->camera;
	struct rect rect = camera_rect(camera);
	struct size goal = rect_size(camera_rect_at(camera, camera_goal(camera)));
	bool has_moved = !rect_equal(rect, viewer->rect);

	if (!rect_is_empty(viewer->rect) && !size_equal(rect_size(rect), rect_size(viewer->rect)))
		viewer->resized = now;
	viewer->rect = rect;
	viewer->owes_rest |= has_moved;
	viewer->is_zooming =
		!size_equal(goal, rect_size(rect)) ||
		(camera_is_held(camera) && viewer->resized &&
		 !ui_is_due(viewer->stage.ui, viewer->resized + millis(STILL_MS), now));
	if (camera_is_gliding(camera))
		ui_wake_at(viewer->stage.ui, now);
	if (has_moved && spec->moved)
		spec->moved(spec->data, rect, now);
}

static void step(void *data, moment now)
{
	struct viewer *viewer = data;
	const struct viewer_spec *spec = &viewer->spec;
	bool is_sharp = true;
	double progress = -1;

	camera_advance(spec->camera, now);
	follow_camera(viewer, now);
	for (guint i = 0; i < viewer->pictures->len; i++) {
		const struct viewed *viewed = viewed_at(viewer, i);

		show_picture(viewer, viewed);
		is_sharp &= tiled_picture_is_sharp(viewed->picture);
		progress = fmax(progress, tiled_picture_progress(viewed->picture));
	}
	if (is_sharp || !viewer->was_blurred)
		viewer->last_sharp = now;
	viewer->was_blurred = !is_sharp;
	if (!is_sharp)
		ui_wake_at(viewer->stage.ui, now + millis(PROGRESS_MS));
	if (now < viewer->last_sharp + millis(PATIENCE_MS) || viewer->stage.attract)
		progress = -1;
	viewer_controls_update(&viewer->controls, progress);
	if (!viewer->owes_rest || !is_sharp || camera_is_held(spec->camera) ||
	    camera_is_gliding(spec->camera) || !point_equal(viewer->offset, (struct point){0}))
		return;
	viewer->owes_rest = false;
	if (spec->rested)
		spec->rested(spec->data, turn_rect(viewer->turn, viewer->rect));
}

struct viewer *viewer_create(const struct stage *stage, const struct viewer_spec *spec)
{
	struct viewer *viewer = memory_create(1, sizeof *viewer);
	struct ui *ui = stage->ui;

	*viewer = (struct viewer){.stage = *stage,
				  .spec = *spec,
				  .pictures = g_array_new(FALSE, FALSE, sizeof(struct viewed))};
	camera_set_frame(spec->camera, (struct camera_frame){.picture = spec->picture,
							     .window = spec->window,
							     .fills = spec->fills,
							     .swipes = spec->swipes,
							     .lean = spec->lean,
							     .reduced_motion = ui->reduced_motion,
							     .near = ui->metrics.control});
	if (spec->is_upside_down)
		viewer->turn = (struct quarter_turn){.rotation = ROTATE_180,
						     .origin = {spec->window.x0 + spec->window.x1,
								spec->window.y0 + spec->window.y1}};
	viewer_controls_init(&viewer->controls, stage, spec->camera, spec->controls, spec->z);
	viewer->controls.turn = viewer->turn.rotation;
	layer_animate(ui, viewer->controls.layer, step, viewer, NULL);
	return viewer;
}

void viewer_destroy(struct viewer *viewer)
{
	if (!viewer)
		return;
	for (guint i = 0; i < viewer->pictures->len; i++)
		tiled_picture_destroy(viewed_at(viewer, i)->picture);
	g_array_unref(viewer->pictures);
	viewer_controls_finish(&viewer->controls);
	free(viewer);
}

static void destroy_viewer(void *viewer)
{
	viewer_destroy(viewer);
}

struct viewer *stage_add_viewer(struct stage *stage, const struct viewer_spec *spec)
{
	return stage_own(stage, viewer_create(stage, spec), destroy_viewer);
}

struct tiled_picture *viewer_add_picture(struct viewer *viewer,
					 const struct tiled_picture_spec *spec, struct rect place)
{
	struct viewed viewed = {.picture = tiled_picture_create(&viewer->stage, spec),
				.place = place,
				.clip = viewer->spec.window};

	layer_set_turn(tiled_picture_layer(viewed.picture), viewer->turn);
	g_array_append_val(viewer->pictures, viewed);
	viewer->owes_rest = true;
	show_picture(viewer, &viewed);
	return viewed.picture;
}

/* These two act at once, since their callers' animations may come after the viewer's. */
void viewer_clip_picture(struct viewer *viewer, struct tiled_picture *picture, struct rect clip)
{
	struct viewed *viewed = viewed_at(viewer, index_of(viewer, picture));

	if (rect_equal(viewed->clip, clip))
		return;
	viewed->clip = clip;
	show_picture(viewer, viewed);
}

void viewer_set_offset(struct viewer *viewer, struct point offset)
{
	if (point_equal(viewer->offset, offset))
		return;
	viewer->offset = offset;
	viewer->owes_rest = true;
	for (guint i = 0; i < viewer->pictures->len; i++)
		show_picture(viewer, viewed_at(viewer, i));
	/* For the frame in which it is found to be at rest. */
	ui_wake_at(viewer->stage.ui, 0);
}

struct camera_report viewer_touch(struct viewer *viewer, struct gesture *gesture)
{
	if (gesture->kind == GESTURE_PRESS && !rect_contains(viewer->spec.window, gesture->at))
		return (struct camera_report){0};
	/* In place, since the camera knows a finger by its address. */
	gesture_turn(gesture, viewer->turn);

	struct camera_report report = camera_touch(viewer->spec.camera, gesture);

	gesture_turn(gesture, viewer->turn);
	return report;
}

/* The camera knows a finger by its address, so the finger itself must play the part. */
void viewer_touch_as(struct viewer *viewer, struct gesture *finger, enum gesture_kind kind,
		     struct point at)
{
	struct gesture real = *finger;

	finger->kind = kind;
	finger->at = at;
	viewer_touch(viewer, finger);
	*finger = real;
}

bool viewer_press(struct viewer *viewer, enum press key, moment now)
{
	struct point way = press_direction(key);

	if (!camera_can_pan(viewer->spec.camera, way))
		return false;
	camera_step_pan(viewer->spec.camera, way, now);
	return true;
}
