#include "kiosk/staff/view.h"

#include "base/memory.h"
#include "kiosk/chrome/focus_ring.h"

#include <glib.h>

enum { Z_PAGE = Z_MODAL + 1, Z_READOUT };

/* In controls. On a wall, a page that filled the screen could not be taken in at arm's length. */
enum { LONGER_SIDE = 17, SHORTER_SIDE = 11, TALLEST_TILE = 3, WIDEST_ACTION = 4 };

struct staff_view *staff_view_create(struct scene *scene, const struct screen *screen,
				     const struct exhibit *exhibit, struct fonts *fonts,
				     const char *language,
				     void (*pressed)(void *data, int tag, moment now), void *data)
{
	struct staff_view *view = memory_create(1, sizeof *view);
	struct ui *ui =
		ui_create(scene, screen, exhibit, fonts, &(struct ui_style){.language = language});

	*view = (struct staff_view){.ui = ui,
				    .stage = {.scene = ui->scene, .ui = ui},
				    .pressed = pressed,
				    .data = data};
	view->ring = focus_ring_create(&view->stage);
	layer_add_solid(stage_add_layer(&view->stage, Z_MODAL), rect_of(screen->size),
			ui->theme.background);
	return view;
}

void staff_view_destroy(struct staff_view *view)
{
	if (!view)
		return;
	panel_destroy(view->panel);
	panel_destroy(view->readout);
	stage_clear(&view->stage);
	target_list_finish(&view->targets);
	ui_destroy(view->ui);
	free(view);
}

static struct rect whole_room(const struct ui *ui)
{
	struct rect within = rect_inset(rect_of(ui->screen.size), ui->metrics.wide_gap);
	struct size most = {LONGER_SIDE * ui->metrics.control, SHORTER_SIDE * ui->metrics.control};

	if (rect_height(within) > rect_width(within))
		most = size_rotate(most, ROTATE_90);
	return rect_intersect(rect_centred(most, within), within);
}

void staff_view_clear(struct staff_view *view)
{
	panel_destroy(view->panel);
	panel_destroy(view->readout);
	ui_drop_unused_images(view->ui);
	view->panel = panel_create(view->ui, Z_PAGE);
	view->readout = panel_create(view->ui, Z_READOUT);
	view->room = whole_room(view->ui);
}

void staff_view_reset_focus(struct staff_view *view)
{
	view->focus = (struct focus){.shown = view->focus.shown};
}

void staff_view_touch(struct staff_view *view, const struct contact *contact)
{
	struct gesture *gesture = gestures_feed(view->ui->gestures, contact);

	view->focus.shown = false;
	if (gesture)
		ui_route(view->ui, gesture);
}

struct target_list *staff_view_targets(struct staff_view *view)
{
	view->targets.count = 0;
	ui_list_targets(view->ui, Z_PAGE, Z_READOUT, &view->targets);
	return &view->targets;
}

/* The first key only shows where the focus is. */
void staff_view_press(struct staff_view *view, enum press key, moment now)
{
	const struct touch_target *focused = focus_find(&view->focus, staff_view_targets(view));

	if (!view->focus.shown)
		view->focus.shown = true;
	else if (key != PRESS_SELECT)
		focus_move(&view->focus, &view->targets, key);
	else if (focused)
		ui_select(view->ui, focused->id, now);
}

moment staff_view_advance(struct staff_view *view, moment now)
{
	moment wake = ui_advance(view->ui, now);
	const struct touch_target *focused =
		view->focus.shown ? focus_find(&view->focus, staff_view_targets(view)) : NULL;

	return focus_ring_follow(view->ring, focused, now) ? now : wake;
}

struct button *staff_view_add_button(struct staff_view *view, struct rect area,
				     struct button_spec spec)
{
	spec.pressed = view->pressed;
	spec.data = view->data;
	return panel_add_button(view->panel, area, &spec);
}

void staff_view_add_bar(struct staff_view *view)
{
	const struct metrics *metrics = &view->ui->metrics;

	view->bar = (struct row_layout){
		.rest = rect_take_top(&view->room, metrics->control, metrics->wide_gap),
		.gap = metrics->gap,
		.mirrored = view->ui->right_to_left};
}

void staff_view_add_title(struct staff_view *view, const char *title)
{
	struct row_layout bar = view->bar;

	row_layout_take_start(&bar, 0);
	panel_add_text(view->panel, bar.rest,
		       &(struct text){.words = title,
				      .role = TEXT_HEADING,
				      .colour = view->ui->theme.on_background,
				      .down = ALIGN_CENTRE});
}

void staff_view_add_back(struct staff_view *view)
{
	staff_view_add_button(view, row_layout_take_start(&view->bar, view->ui->metrics.control),
			      (struct button_spec){.name = "back",
						   .icon = ui_step_icon(view->ui, -1),
						   .tag = TAG_BACK});
}

void staff_view_add_heading(struct staff_view *view, const char *title)
{
	staff_view_add_bar(view);
	staff_view_add_back(view);
	staff_view_add_title(view, title);
}

void staff_view_add_actions(struct staff_view *view, const struct button_spec *specs, int count)
{
	const struct metrics *metrics = &view->ui->metrics;
	struct rect row = rect_take_foot(&view->room, metrics->control, metrics->gap);
	struct grid_layout grid = grid_layout_fill(row, count, 1, metrics->gap);

	grid.cell.width = int_min(grid.cell.width, WIDEST_ACTION * metrics->control);
	grid.count = count;
	grid.mirrored = view->ui->right_to_left;
	for (int i = 0; i < count; i++)
		staff_view_add_button(view, grid_layout_cell(&grid, i), specs[i]);
}

void staff_view_add_tiles(struct staff_view *view, const struct button_spec *specs, int count)
{
	const struct metrics *metrics = &view->ui->metrics;
	int columns = (int)ceil(sqrt(count));
	struct grid_layout grid =
		grid_layout_fill(view->room, columns, divide_up(count, columns), metrics->gap);
	g_autofree struct button_spec *tiles = g_memdup2(specs, count * sizeof *specs);
	g_autofree struct button **buttons = g_new(struct button *, count);

	grid.cell.height = int_min(grid.cell.height,
				   int_min(grid.cell.width, TALLEST_TILE * metrics->control));
	grid.count = count;
	for (int i = 0; i < count; i++) {
		tiles[i].pressed = view->pressed;
		tiles[i].data = view->data;
	}
	panel_add_tiles(view->panel, &grid, tiles, count, buttons);
	for (int i = 0; i < count; i++)
		button_set_lit(buttons[i], specs[i].look == BUTTON_PRIMARY);
}

void staff_view_add_note(struct staff_view *view, const char *words)
{
	const struct text text = {.words = words,
				  .role = TEXT_SMALL,
				  .colour = view->ui->theme.on_background_muted,
				  .across = ALIGN_CENTRE};
	struct size room = {rect_width(view->room), rect_height(view->room) / 3};
	int height = ui_measure_text(view->ui, &text, room).height;

	panel_add_text(view->panel, rect_take_foot(&view->room, height, view->ui->metrics.gap),
		       &text);
}

void staff_view_add_icon(struct panel *panel, struct rect area, enum icon icon, uint32_t colour)
{
	struct bitmap bitmap =
		bitmap_create(size_square(int_max(size_shorter(rect_size(area)), 1)));

	shape_icon(&bitmap, rect_of(bitmap.size), icon, colour);
	layer_add_bitmap(panel_layer(panel), &bitmap, rect_origin(rect_centred(bitmap.size, area)));
}

void staff_view_show_message(struct staff_view *view, enum icon icon, const char *words)
{
	const struct ui *ui = view->ui;
	const struct text text = {.words = words,
				  .role = TEXT_BODY,
				  .colour = ui->theme.on_background,
				  .across = ALIGN_CENTRE};
	int side = int_min(ui->metrics.large_control, rect_height(view->room) / 3);
	int gap = side / 3;
	struct size room = {int_min(rect_width(view->room), SHORTER_SIDE * ui->metrics.control),
			    rect_height(view->room) - side - gap};
	int height = side + gap + ui_measure_text(ui, &text, room).height;
	struct rect area = rect_centred((struct size){room.width, height}, view->room);

	layer_clear(panel_layer(view->readout));
	staff_view_add_icon(view->readout, rect_take_top(&area, side, gap), icon, ui->theme.accent);
	panel_add_text(view->readout, area, &text);
}
