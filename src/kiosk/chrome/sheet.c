#include "kiosk/chrome/sheet.h"

#include "base/memory.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/chrome/labels.h"
#include "kiosk/chrome/languages.h"

enum { VEIL_OPACITY = 170, ACCESS_COLUMNS = 3 };

/* A heading, with a button to close the sheet, over a grid of cells. */
struct frame_plan {
	struct rect plate, heading, cells;
	struct size cell;
	int columns;
};

void panel_add_veil(struct panel *panel, const struct ui *ui)
{
	/* The darker of the two: under a pale veil, a pale sheet would not stand out. */
	const struct theme *theme = &ui->theme;
	bool is_dark = colour_contrast(theme->background, 0xffffffff) >
		       colour_contrast(theme->on_background, 0xffffffff);
	struct sprite *veil = layer_add_solid(panel_layer(panel), rect_of(ui->screen.size),
					      is_dark ? theme->background : theme->on_background);

	sprite_set_opacity(veil, VEIL_OPACITY);
	sprite_set_touch(veil, TOUCH_BLOCKS);
}

static struct rect sheet_room(const struct ui *ui)
{
	struct rect room = rect_inset(bar_room(&ui->screen), ui->metrics.margin);

	room.y1 += ui->metrics.margin;
	return room;
}

/* Cells shrink until it fits. It stands in the corner, over the button that opened it. */
static struct frame_plan plan_frame(const struct ui *ui, struct size grid, struct size cell,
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

	return (struct frame_plan){plate,
				   {inner.x0, inner.y0, inner.x1, inner.y0 + head},
				   {inner.x0, inner.y0 + head + gap, inner.x1, inner.y1},
				   cell,
				   grid.width};
}

static struct rect cell_area(const struct ui *ui, const struct frame_plan *plan, int index)
{
	struct point at = {index % plan->columns * (plan->cell.width + ui->metrics.gap),
			   index / plan->columns * (plan->cell.height + ui->metrics.gap)};

	return ui_mirror(ui, rect_at(point_add(at, rect_origin(plan->cells)), plan->cell),
			 plan->cells);
}

/* Added last, so that the focus reaches the choices before it reaches this button. */
static void add_heading(struct panel *panel, const struct ui *ui, struct rect area,
			enum kiosk_label label, struct command_handler handler)
{
	struct rect button = {area.x1 - rect_height(area), area.y0, area.x1, area.y1};
	struct rect words = {area.x0 + ui->metrics.gap, area.y0, button.x0 - ui->metrics.gap,
			     area.y1};
	struct button_spec close = command_button(handler, COMMAND_CLOSE, ICON_CLOSE, NULL);

	panel_add_text(panel, ui_mirror(ui, words, area),
		       &(struct text){ui_label(ui, &kiosk_labels[label]), TEXT_HEADING,
				      ui->theme.on_panel, ALIGN_START, ALIGN_CENTRE});
	panel_add_button(panel, ui_mirror(ui, button, area), &close);
}

static struct frame_plan add_languages(struct panel *panel, const struct ui *ui, int chosen,
				       struct command_handler handler)
{
	int count = ui->exhibit->language_count;
	int control = ui->metrics.control;
	int fit = int_clamp(rect_height(sheet_room(ui)) / (control + ui->metrics.gap) - 1, 1, 5);
	int most = int_max(ui->screen.size.width / (2 * control), 1);
	int columns = int_min((count + fit - 1) / fit, most);
	struct size grid = {columns, (count + columns - 1) / columns};
	struct size cell = {(columns > 1 ? 4 : 5) * control, control};
	struct frame_plan plan = plan_frame(ui, grid, cell, 0);

	panel_add_plate(panel, plan.plate, ui->theme.panel);
	for (int i = 0; i < count; i++) {
		struct button_spec spec = language_button(ui, i, handler);

		button_set_lit(panel_add_button(panel, cell_area(ui, &plan, i), &spec),
			       i == chosen);
	}
	return plan;
}

static void add_volume_gauge(struct panel *panel, const struct ui *ui, struct rect area,
			     const struct choices *choices)
{
	int cap = int_max(choices->volume_cap, 1);
	int level = choices->muted ? 0 : (choices->volume * VOLUME_STEPS + cap - 1) / cap;
	struct bitmap bitmap = bitmap_create(rect_size(area));
	struct size size = bitmap.size;
	int gap = ui->metrics.gap / 2;
	uint32_t unlit = colour_mix(ui->theme.panel, ui->theme.on_panel, 40);

	for (int i = 0; i < VOLUME_STEPS; i++) {
		struct rect pip = {(size.width + gap) * i / VOLUME_STEPS, 0,
				   (size.width + gap) * (i + 1) / VOLUME_STEPS - gap, size.height};

		shape_rounded(&bitmap, ui_mirror(ui, pip, rect_of(size)), size.height / 2,
			      i < level ? ui->theme.on_panel : unlit);
	}
	layer_add_bitmap(panel_layer(panel), &bitmap, rect_origin(area));
}

static struct frame_plan add_access(struct panel *panel, const struct ui *ui,
				    const struct choices *choices, struct command_handler handler)
{
	const struct {
		enum command command;
		enum icon icon;
		enum kiosk_label label;
		bool lit;
	} tiles[] = {
		{COMMAND_LARGE_TEXT, ICON_TEXT_SIZE, LABEL_LARGER_TEXT, choices->large_text},
		{COMMAND_REDUCED_MOTION, ICON_MOTION, LABEL_LESS_MOTION, choices->reduced_motion},
		{COMMAND_STRIP, ICON_HAND, LABEL_STEP_BUTTONS, choices->strip},
		{COMMAND_QUIETER, ICON_QUIETER, LABEL_QUIETER, false},
		{COMMAND_LOUDER, ICON_LOUDER, LABEL_LOUDER, false},
		{COMMAND_MUTE, ICON_MUTE, LABEL_MUTE, choices->muted},
	};
	int control = ui->metrics.control;
	int gauge = int_max(control / 7, 2);
	struct frame_plan plan = plan_frame(
		ui, (struct size){ACCESS_COLUMNS, COUNT_OF(tiles) / ACCESS_COLUMNS},
		(struct size){control * 7 / 2, control * 7 / 4}, gauge + ui->metrics.gap);
	struct rect foot = plan.cells;
	struct button_spec specs[COUNT_OF(tiles)];

	for (int i = 0; i < COUNT_OF(tiles); i++) {
		specs[i] = command_button(handler, tiles[i].command, tiles[i].icon,
					  ui_label(ui, &kiosk_labels[tiles[i].label]));
		specs[i].look = BUTTON_TILE;
	}
	ui_match_labels(ui, specs, COUNT_OF(tiles), plan.cell);
	panel_add_plate(panel, plan.plate, ui->theme.panel);
	for (int i = 0; i < COUNT_OF(tiles); i++)
		button_set_lit(panel_add_button(panel, cell_area(ui, &plan, i), &specs[i]),
			       tiles[i].lit);
	foot.y0 = foot.y1 - gauge;
	foot.x1 = foot.x0 + 2 * plan.cell.width + ui->metrics.gap;
	add_volume_gauge(panel, ui, ui_mirror(ui, foot, plan.cells), choices);
	return plan;
}

struct panel *sheet_create(struct ui *ui, const struct chrome_state *state,
			   struct command_handler handler, struct rect *area)
{
	struct panel *panel = panel_create(ui, Z_SHEET);
	bool access = state->sheet == SHEET_ACCESS;

	panel_add_veil(panel, ui);

	struct frame_plan plan =
		access ? add_access(panel, ui, &state->choices, handler)
		       : add_languages(panel, ui, state->choices.language, handler);

	add_heading(panel, ui, plan.heading, access ? LABEL_ACCESS : LABEL_LANGUAGE, handler);
	*area = plan.plate;
	return panel;
}
