#include "kiosk/chrome/sheet.h"

#include "base/memory.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/chrome/languages.h"

enum { VEIL_OPACITY = 170, PLAIN_VEIL_OPACITY = 224, ACCESS_COLUMNS = 3 };

/* A heading, with a button to close the sheet, over a grid of cells. */
struct sheet_plan {
	struct rect plate, heading, foot;
	struct grid_layout cells;
};

void panel_add_veil(struct panel *panel, const struct ui *ui)
{
	/* The darker of the two: under a pale veil, a pale sheet would not stand out. A plain one
	 * has a rule around it for that. */
	const struct theme *theme = &ui->theme;
	bool is_dark = colour_contrast(theme->background, 0xffffffff) >
		       colour_contrast(theme->on_background, 0xffffffff);
	struct sprite *veil = layer_add_solid(
		panel_layer(panel), rect_of(screen_from_side(&ui->screen).size),
		is_dark || theme->is_plain ? theme->background : theme->on_background);

	sprite_set_opacity(veil, theme->is_plain ? PLAIN_VEIL_OPACITY : VEIL_OPACITY);
	sprite_set_touch(veil, TOUCH_BLOCKS);
}

static struct rect sheet_room(const struct ui *ui)
{
	struct screen screen = screen_from_side(&ui->screen);
	struct rect room = rect_inset(bar_room(&screen, ui->exhibit), ui->metrics.margin);

	room.y1 += ui->metrics.margin;
	return room;
}

/* Cells shrink until it fits. It stands in the corner, over the button that opened it. */
static struct sheet_plan plan_sheet(const struct ui *ui, struct size grid, struct size cell,
				    int foot)
{
	const struct metrics *metrics = &ui->metrics;
	struct rect room = sheet_room(ui);
	int gap = metrics->gap;
	int pad = int_max(metrics->margin, gap);
	int head = int_min(metrics->control, rect_height(room) / 5);
	struct size trim = {2 * pad + (grid.width - 1) * gap,
			    2 * pad + head + grid.height * gap + foot};

	cell.width = int_clamp((rect_width(room) - trim.width) / grid.width, 1, cell.width);
	cell.height = int_clamp((rect_height(room) - trim.height) / grid.height, 1, cell.height);

	struct rect plate = {room.x1 - trim.width - grid.width * cell.width,
			     room.y1 - trim.height - grid.height * cell.height, room.x1, room.y1};

	plate = ui_mirror(ui, plate, room);

	struct rect inner = rect_inset(plate, pad);
	struct sheet_plan plan = {.plate = plate, .heading = rect_take_top(&inner, head, gap)};

	plan.foot = rect_take_foot(&inner, foot, 0);
	plan.cells = grid_layout_fill(inner, grid.width, grid.height, gap);
	plan.cells.mirrored = ui->right_to_left;
	return plan;
}

/* Added last, so that the focus reaches the choices before it reaches this button. */
static void add_heading(struct panel *panel, const struct ui *ui, struct rect area,
			const char *label, struct command_handler handler)
{
	struct row_layout row = {
		.rest = area, .gap = ui->metrics.gap, .mirrored = ui->right_to_left};
	struct rect button = row_layout_take_end(&row, rect_height(area));
	struct button_spec close = command_button(handler, COMMAND_CLOSE, "close", ICON_CLOSE);

	row_layout_take_start(&row, 0);
	panel_add_text(panel, row.rest,
		       &(struct text){.words = ui_label(ui, label),
				      .role = TEXT_HEADING,
				      .colour = ui->theme.on_panel,
				      .down = ALIGN_CENTRE});
	panel_add_button(panel, button, &close);
}

static struct sheet_plan add_languages(struct panel *panel, const struct ui *ui, int chosen,
				       struct command_handler handler)
{
	int count = ui->exhibit->language_count;
	int control = ui->metrics.control;
	int fit = int_clamp(rect_height(sheet_room(ui)) / (control + ui->metrics.gap) - 1, 1, 5);
	int most = int_max(screen_from_side(&ui->screen).size.width / ui->metrics.thumbnail, 1);
	int columns = int_min(divide_up(count, fit), most);
	struct size grid = {columns, divide_up(count, columns)};
	struct size cell = {(columns > 1 ? 4 : 5) * control, control};
	struct sheet_plan plan = plan_sheet(ui, grid, cell, 0);

	panel_add_plate(panel, plan.plate, ui->theme.panel);
	for (int i = 0; i < count; i++) {
		struct button_spec spec = language_button(ui, i, handler);

		button_set_lit(panel_add_button(panel, grid_layout_cell(&plan.cells, i), &spec),
			       i == chosen);
	}
	return plan;
}

static void add_volume_gauge(struct panel *panel, const struct ui *ui, struct rect area,
			     const struct choices *choices)
{
	int level = choices_volume_level(choices);
	struct bitmap bitmap = bitmap_create(rect_size(area));
	struct size size = bitmap.size;
	int gap = ui->metrics.half_gap;
	uint32_t unlit = colour_mix(ui->theme.panel, ui->theme.on_panel, 40);

	for (int i = 0; i < VOLUME_STEPS; i++) {
		struct rect pip = {(size.width + gap) * i / VOLUME_STEPS, 0,
				   (size.width + gap) * (i + 1) / VOLUME_STEPS - gap, size.height};

		shape_rounded(&bitmap, ui_mirror(ui, pip, rect_of(size)),
			      ui->theme.is_plain ? 0 : size.height / 2,
			      i < level ? ui->theme.on_panel : unlit);
	}
	layer_add_bitmap(panel_layer(panel), &bitmap, rect_origin(area));
}

static struct sheet_plan add_access(struct panel *panel, const struct ui *ui,
				    const struct choices *choices, struct command_handler handler)
{
	struct button_spec tiles[] = {
		command_button(handler, COMMAND_LARGE_TEXT, "larger-text", ICON_TEXT_SIZE),
		command_button(handler, COMMAND_REDUCED_MOTION, "less-motion", ICON_MOTION),
		command_button(handler, COMMAND_STRIP, "step-buttons", ICON_HAND),
		command_button(handler, COMMAND_QUIETER, "quieter", ICON_QUIETER),
		command_button(handler, COMMAND_LOUDER, "louder", ICON_LOUDER),
		command_button(handler, COMMAND_MUTE, "mute", ICON_MUTE),
	};
	const bool lit[] = {
		choices->large_text, choices->reduced_motion, choices->strip, false, false,
		choices->muted};
	struct button *buttons[COUNT_OF(tiles)];
	struct button_spec aloud =
		command_button(handler, COMMAND_READ_ALOUD, "read-aloud", ICON_SPEECH);
	int gauge = ui->metrics.gauge;
	int gap = ui->metrics.gap;
	int control = ui->metrics.control;
	struct sheet_plan plan =
		plan_sheet(ui, (struct size){ACCESS_COLUMNS, COUNT_OF(tiles) / ACCESS_COLUMNS},
			   ui->metrics.access_tile, gauge + control + 2 * gap);
	struct rect last_row = rect_take_foot(&plan.foot, control, gap);
	struct row_layout foot = {.rest = rect_take_foot(&plan.foot, gauge, 0),
				  .mirrored = ui->right_to_left};

	for (int i = 0; i < COUNT_OF(tiles); i++)
		tiles[i].label = ui_label(ui, tiles[i].name);
	panel_add_plate(panel, plan.plate, ui->theme.panel);
	panel_add_tiles(panel, &plan.cells, tiles, COUNT_OF(tiles), buttons);
	for (int i = 0; i < COUNT_OF(tiles); i++)
		if (tiles[i].tag != COMMAND_QUIETER && tiles[i].tag != COMMAND_LOUDER)
			button_set_lit(buttons[i], lit[i]);
	add_volume_gauge(panel, ui, row_layout_take_start(&foot, 2 * plan.cells.cell.width + gap),
			 choices);
	aloud.label = ui_label(ui, aloud.name);
	button_set_lit(panel_add_button(panel, last_row, &aloud), choices->reads_aloud);
	return plan;
}

struct panel *sheet_create(struct ui *ui, const struct chrome_state *state,
			   struct command_handler handler, struct rect *area)
{
	struct panel *panel = panel_create(ui, Z_SHEET);
	bool access = state->sheet == SHEET_ACCESS;

	panel_face(panel, state->facing);
	panel_add_veil(panel, ui);

	struct sheet_plan plan =
		access ? add_access(panel, ui, &state->choices, handler)
		       : add_languages(panel, ui, state->choices.language, handler);

	add_heading(panel, ui, plan.heading, access ? "access" : "language", handler);
	*area = turn_rect(layer_turn(panel_layer(panel)), plan.plate);
	return panel;
}
