#include "activities/explore/controls.h"

#include "ui/viewer.h"

/* The rows that can still take buttons. */
struct button_rows {
	struct row_layout bar;
	struct rect room;
};

/* The end of the room is the plain look's margin, which is on the right in any language. */
static struct rect take_buttons(const struct ui *ui, struct button_rows *rows, int length)
{
	if (rect_width(rows->bar.rest) >= length)
		return row_layout_take_end(&rows->bar, length);

	struct rect row = rect_take_foot(&rows->room, ui->metrics.control, ui->metrics.gap);

	row.x0 = row.x1 - length;
	return row;
}

struct controls_layout controls_lay_out(const struct stage *stage, bool has_zoom, bool has_tour)
{
	const struct ui *ui = stage->ui;
	const struct metrics *metrics = &ui->metrics;
	struct stage_side side = stage_near_side(stage);
	struct button_rows rows = {
		.bar = {.rest = side.bar, .gap = metrics->wide_gap, .mirrored = ui->right_to_left},
		.room = side.room};
	struct controls_layout layout = {0};
	int pair = viewer_controls_length(ui, false);

	rows.room.x1 = int_min(rows.room.x1, side.size.width - metrics->margin);
	if (has_tour && rect_width(rows.bar.rest) >= pair)
		layout.tour = row_layout_take_start(
			&rows.bar,
			rect_width(rows.bar.rest) >= metrics->pager + metrics->wide_gap + pair
				? metrics->pager
				: pair);
	else if (has_tour)
		layout.tour = take_buttons(ui, &rows, metrics->pager);

	/* With no tour in it, the bar is also where the wall label is least in the way. */
	bool has_arrows = rect_width(rows.bar.rest) >=
			  viewer_controls_length(ui, true) + (has_tour ? 0 : metrics->column);

	if (has_zoom)
		layout.zoom =
			turn_rect(side.to_screen,
				  take_buttons(ui, &rows, viewer_controls_length(ui, has_arrows)));
	return layout;
}

static struct bitmap draw_plate(const struct ui *ui, struct size size)
{
	struct bitmap plate = bitmap_create(size);

	shape_rounded(&plate, rect_of(size), ui->theme.is_plain ? 0 : size.height / 2,
		      ui->theme.background);
	return plate;
}

struct tour_controls tour_controls_show(struct stage *stage, struct rect area,
					void (*step)(void *data, int tag, moment now), void *data)
{
	struct ui *ui = stage->ui;
	struct panel *panel = stage_add_panel(stage, Z_CARD);
	struct size size = rect_size(area);
	struct sprite *plate = layer_add_sprite(
		panel_layer(panel),
		KEPT_IMAGE(ui, draw_plate(ui, size), "tour %dx%d", size.width, size.height),
		rect_origin(area));

	sprite_set_touch(plate, TOUCH_BLOCKS);
	panel_face_both_sides(panel);
	panel_claim(panel, area);
	return (struct tour_controls){
		.ui = ui,
		.panel = panel,
		.count_area = rect_inset(
			panel_add_pager(panel, area, ui->metrics.control,
					(struct button_spec){.pressed = step, .data = data}),
			ui->metrics.half_gap)};
}

void tour_controls_count(struct tour_controls *controls, int number, int total)
{
	const struct ui *ui = controls->ui;

	if (!ui || rect_width(controls->count_area) < ui->metrics.control)
		return;

	g_autofree char *words = number ? g_strdup_printf("%d/%d", number, total)
					: g_strdup_printf("%s%d", total > 1 ? "1–" : "", total);
	struct text text = {.words = words,
			    .role = TEXT_SMALL,
			    .colour = ui->theme.on_background,
			    .across = ALIGN_CENTRE,
			    .down = ALIGN_CENTRE};

	sprite_destroy(controls->count);
	controls->count = panel_add_text(controls->panel, controls->count_area, &text);
}
