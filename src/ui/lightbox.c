#include "ui/lightbox.h"

#include "base/memory.h"
#include "ui/viewer.h"

/* Above all else of the activity's. */
enum { Z_VEIL = Z_CARD + 95, Z_PHOTO, Z_CONTROLS };

enum { FADE_MS = 160 };

struct lightbox_view {
	struct stage stage;
	struct viewer *viewer;
	struct layer *veil;
	struct image *start;
	int frames; /* until the photo is added */
};

void lightbox_close(struct lightbox *lightbox)
{
	lightbox_hide(lightbox);
	lightbox->photo = (struct lightbox_photo){0};
}

static void on_close(void *lightbox, int tag G_GNUC_UNUSED, moment now G_GNUC_UNUSED)
{
	lightbox_close(lightbox);
}

static void on_rested(void *data, struct rect rect)
{
	const struct lightbox *lightbox = data;

	if (!lightbox->view->frames)
		lightbox->rested(lightbox->data, lightbox->photo.name, rect);
}

/* Takes room from the foot of `room` for a line of the caption, if the photo has it. */
static void add_words(const struct lightbox *lightbox, struct panel *panel, struct rect *room,
		      const char *key, enum text_role role)
{
	const struct ui *ui = lightbox->stage->ui;
	const struct settings *settings = lightbox->photo.settings;
	struct text text = {.words = settings ? ui_text(ui, settings, key) : NULL,
			    .role = role,
			    .colour = ui->theme.on_background,
			    .across = ALIGN_CENTRE};
	struct size most = {rect_width(*room) - 2 * ui->metrics.margin, rect_height(*room) / 6};

	if (!text.words)
		return;

	struct rect line = rect_take_foot(room, ui_measure_text(ui, &text, most).height, 0);

	line.x0 += ui->metrics.margin;
	line.x1 -= ui->metrics.margin;
	panel_add_text(panel, line, &text);
}

/* In the bar if they fit there, and else along the foot of `room`. Returns the viewer's part. */
static struct rect add_controls(struct lightbox *lightbox, struct panel *panel, struct rect *room)
{
	const struct ui *ui = lightbox->stage->ui;
	const struct metrics *metrics = &ui->metrics;
	struct button_spec close = {.look = BUTTON_PRIMARY,
				    .icon = ICON_CLOSE,
				    .name = "close",
				    .label = ui_label(ui, "close"),
				    .pressed = on_close,
				    .data = lightbox};
	int zoom_length = viewer_controls_length(ui, false) + metrics->gap;
	struct row_layout row =
		viewer_controls_row(lightbox->stage, room, zoom_length + metrics->control);
	int width = ui_button_width(ui, &close);

	if (rect_width(row.rest) < zoom_length + width)
		width = metrics->control;
	panel_add_button(panel, row_layout_take_start(&row, width), &close);
	panel_face_both_sides(panel);
	return viewer_controls_on_screen(lightbox->stage, row.rest);
}

static void add_photo(const struct lightbox *lightbox)
{
	viewer_add_picture(lightbox->view->viewer,
			   &(struct tiled_picture_spec){.asset = lightbox->photo.asset,
							.z = Z_PHOTO,
							.start = lightbox->view->start},
			   (struct rect){0});
}

/* Drawing the buttons takes most of one frame's time, so the photo waits for the next. */
static void step(void *data, moment now)
{
	const struct lightbox *lightbox = data;
	struct lightbox_view *view = lightbox->view;
	const struct ui *ui = view->stage.ui;

	if (!view->frames)
		return;
	ui_wake_at(ui, now);
	if (--view->frames)
		return;
	add_photo(lightbox);
	layer_fade(ui, view->veil, 255, ui_timing(ui, now, FADE_MS, EASE_OUT));
}

static void build(struct lightbox *lightbox)
{
	struct lightbox_view *view = memory_create(1, sizeof *view);
	struct stage *stage = &view->stage;
	struct ui *ui = lightbox->stage->ui;
	struct rect window = lightbox->stage->room;

	*stage = *lightbox->stage;
	stage->owned = NULL;
	lightbox->view = view;

	/* It is no panel's, so the touches that it stops come to the shell. */
	struct layer *veil = view->veil = stage_add_layer(stage, Z_VEIL);
	struct panel *panel = stage_add_panel(stage, Z_CONTROLS);
	struct rect controls = add_controls(lightbox, stage_add_panel(stage, Z_CONTROLS), &window);
	struct stage_side side = stage_seen_from(
		stage, lightbox->is_upside_down && ui->screen.is_table ? ROTATE_180 : ROTATE_0);

	window = turn_rect(side.from_screen, window);

	int foot = window.y1;

	panel_face(panel, side.facing);

	sprite_set_touch(layer_add_solid(veil, rect_of(ui->screen.size), ui->theme.background),
			 TOUCH_BLOCKS);
	panel_set_modal(panel);
	add_words(lightbox, panel, &window, "credit", TEXT_SMALL);
	add_words(lightbox, panel, &window, "title", TEXT_BUTTON);
	if (window.y1 < foot)
		window.y1 -= ui->metrics.half_gap;
	view->viewer = stage_add_viewer(
		stage, &(struct viewer_spec){.camera = &lightbox->camera,
					     .picture = lightbox->photo.asset->info.size,
					     .window = turn_rect(side.to_screen, window),
					     .is_upside_down = side.facing == ROTATE_180,
					     .z = Z_CONTROLS,
					     .controls = controls,
					     .rested = on_rested,
					     .data = lightbox});
}

void lightbox_open(struct lightbox *lightbox, struct lightbox_photo photo, struct image *start,
		   moment now)
{
	lightbox_hide(lightbox);
	lightbox->photo = photo;
	lightbox->camera = (struct camera){0};
	lightbox->is_upside_down = ui_facing(lightbox->stage->ui) == ROTATE_180;
	if (!photo.asset)
		return;
	build(lightbox);

	struct lightbox_view *view = lightbox->view;

	view->start = start ? stage_hold_image(&view->stage, start) : NULL;
	view->frames = 2;
	layer_set_opacity(view->veil, 0);
	layer_animate(view->stage.ui, view->veil, step, lightbox, NULL);
	ui_wake_at(view->stage.ui, now);
}

void lightbox_show(struct lightbox *lightbox)
{
	if (!lightbox_is_open(lightbox) || lightbox->view)
		return;
	build(lightbox);
	add_photo(lightbox);
}

void lightbox_hide(struct lightbox *lightbox)
{
	if (!lightbox->view)
		return;
	gestures_release(lightbox->stage->ui->gestures, lightbox, ANY_ITEM);
	stage_clear(&lightbox->view->stage);
	g_clear_pointer(&lightbox->view, free);
}

void lightbox_touch(struct lightbox *lightbox, struct gesture *gesture)
{
	viewer_touch(lightbox->view->viewer, gesture);
}

bool lightbox_press(struct lightbox *lightbox, enum press key, moment now)
{
	if (key != PRESS_BACK)
		return viewer_press(lightbox->view->viewer, key, now);
	lightbox_close(lightbox);
	return true;
}
