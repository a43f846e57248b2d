#include "ui/viewer_controls.h"

static const struct {
	const char *name;
	enum icon icon;
	struct point way;
} arrows[PAN_WAYS] = {
	{.name = "pan-left", .icon = ICON_PAN_LEFT, .way = {-1, 0}},
	{.name = "pan-up", .icon = ICON_PAN_UP, .way = {0, -1}},
	{.name = "pan-down", .icon = ICON_PAN_DOWN, .way = {0, 1}},
	{.name = "pan-right", .icon = ICON_PAN_RIGHT, .way = {1, 0}},
};

static int row_length(const struct ui *ui, int count)
{
	return count * (ui->metrics.control + ui->metrics.half_gap) - ui->metrics.half_gap;
}

int viewer_controls_length(const struct ui *ui, bool with_arrows)
{
	return row_length(ui, 2) + (with_arrows ? ui->metrics.gap + row_length(ui, PAN_WAYS) : 0);
}

struct row_layout viewer_controls_row(const struct stage *stage, struct rect *room, int width)
{
	const struct metrics *metrics = &stage->ui->metrics;
	struct stage_side side = stage_near_side(stage);
	struct rect rest = turn_rect(side.from_screen, *room);
	struct row_layout row = {
		.rest = side.bar, .gap = metrics->gap, .mirrored = stage->ui->right_to_left};

	if (rect_width(row.rest) >= width)
		return row;
	row.rest = rect_take_foot(&rest, metrics->control, metrics->half_gap);
	row.rest.x0 += metrics->margin;
	row.rest.x1 -= metrics->margin;
	if (stage->ui->screen.is_table)
		rect_take_top(&rest, metrics->control, metrics->half_gap);
	*room = turn_rect(side.to_screen, rest);
	return row;
}

struct rect viewer_controls_on_screen(const struct stage *stage, struct rect part)
{
	return turn_rect(stage_near_side(stage).to_screen, part);
}

/* A button's place, `along` from the left or the top of a row or a column. */
static struct rect place_in(const struct ui *ui, struct rect strip, int along)
{
	struct rect area = rect_centred(size_square(ui->metrics.control), strip);

	return rect_shift(area, rect_width(strip) >= rect_height(strip)
					? (struct point){strip.x0 + along - area.x0, 0}
					: (struct point){0, strip.y0 + along - area.y0});
}

static void on_zoom(void *data, int way, moment now)
{
	struct viewer_controls *controls = data;

	controls->was_pinched = false;
	camera_step_zoom(controls->camera, way, now);
}

static void on_pan(void *data, int index, moment now)
{
	const struct viewer_controls *controls = data;
	struct point way = turn_vector(ui_facing(controls->ui), arrows[index].way);

	camera_step_pan(controls->camera, turn_vector(rotation_inverse(controls->turn), way), now);
}

static void add_arrows(struct viewer_controls *controls, struct rect strip, int along)
{
	const struct ui *ui = controls->ui;
	int pitch = ui->metrics.control + ui->metrics.half_gap;

	/* They are hidden until they are of use, and nothing should then be in their way. */
	panel_claim(controls->arrows,
		    rect_union(place_in(ui, strip, along),
			       place_in(ui, strip, along + (PAN_WAYS - 1) * pitch)));
	for (int i = 0; i < PAN_WAYS; i++)
		controls->pan[i] =
			panel_add_button(controls->arrows, place_in(ui, strip, along + i * pitch),
					 &(struct button_spec){.icon = arrows[i].icon,
							       .name = arrows[i].name,
							       .pressed = on_pan,
							       .data = controls,
							       .tag = i});
}

/* The zoom buttons are at the end of the strip, and the arrows before them. */
static void add_buttons(struct viewer_controls *controls, struct rect strip, struct rect window)
{
	const struct ui *ui = controls->ui;
	int length = int_max(rect_width(strip), rect_height(strip));
	bool is_mirrored = ui->right_to_left && rect_width(strip) >= rect_height(strip);
	int zoom_length = row_length(ui, 2);
	int all_length = viewer_controls_length(ui, true);

	for (int i = 0; i < 2; i++) {
		struct rect area = place_in(ui, strip, length - row_length(ui, 2 - i));

		controls->zoom[i] = panel_add_button(
			controls->panel, is_mirrored ? ui_mirror(ui, area, strip) : area,
			&(struct button_spec){.icon = i ? ICON_ZOOM_IN : ICON_ZOOM_OUT,
					      .name = i ? "zoom-in" : "zoom-out",
					      .pressed = on_zoom,
					      .data = controls,
					      .tag = i ? 1 : -1});
	}
	if (length >= all_length) {
		add_arrows(controls, strip,
			   is_mirrored ? zoom_length + ui->metrics.gap : length - all_length);
		return;
	}

	struct rect above_foot = rect_inset(window, ui->metrics.half_gap);
	struct rect foot = rect_take_foot(&above_foot, ui->metrics.control, ui->metrics.half_gap);

	if (rect_overlaps(foot, strip))
		foot = rect_take_foot(&above_foot, ui->metrics.control, 0);
	controls->arrows_cover = true;
	add_arrows(controls, foot, (rect_width(foot) - row_length(ui, PAN_WAYS)) / 2);
}

void viewer_controls_init(struct viewer_controls *controls, const struct stage *stage,
			  struct camera *camera, struct rect strip, int z)
{
	*controls = (struct viewer_controls){.ui = stage->ui,
					     .camera = camera,
					     .window = camera->frame.window,
					     .layer = scene_add_layer(stage->ui->scene, z),
					     .percent = -1};
	if (rect_is_empty(strip) || stage->attract)
		return;

	struct stage_side side = stage_near_side(stage);

	controls->panel = panel_create(stage->ui, z);
	controls->arrows = panel_create(stage->ui, z);
	panel_face_both_sides(controls->panel);
	panel_face_both_sides(controls->arrows);
	add_buttons(controls, turn_rect(side.from_screen, strip),
		    turn_rect(side.from_screen, rect_intersect(camera->frame.window, stage->room)));
	viewer_controls_update(controls, -1);
}

void viewer_controls_finish(struct viewer_controls *controls)
{
	panel_destroy(controls->arrows);
	panel_destroy(controls->panel);
	layer_destroy(controls->layer);
}

static void show_dial(struct viewer_controls *controls, int percent)
{
	const struct ui *ui = controls->ui;
	const struct theme *theme = &ui->theme;
	int side = ui->metrics.control;

	controls->percent = percent;
	g_clear_pointer(&controls->dial, sprite_destroy);
	if (percent < 0)
		return;

	struct bitmap dial = bitmap_create(size_square(side));
	struct rect disc = rect_of(dial.size);
	struct rect ring = rect_inset(disc, side / 12);

	shape_rounded(&dial, disc, side / 2, theme->background);
	shape_arc(&dial, ring, side / 14, 1,
		  colour_mix(theme->background, theme->on_background, 56));
	shape_arc(&dial, ring, side / 14, percent / 100.0, theme->on_background);
	shape_icon(&dial, rect_inset(disc, side * 2 / 7), ICON_ZOOM_IN, theme->on_background);
	controls->dial = layer_add_bitmap(controls->layer, &dial, (struct point){0});
	sprite_centre(controls->dial, rect_centre(controls->window));
}

void viewer_controls_update(struct viewer_controls *controls, double progress)
{
	int percent = progress < 0 ? -1 : (int)(progress * 100);
	bool can_pan = false;

	if (percent != controls->percent)
		show_dial(controls, percent);
	if (!controls->arrows)
		return;
	for (int i = 0; i < 2; i++)
		button_set_enabled(controls->zoom[i],
				   camera_can_zoom(controls->camera, i ? 1 : -1));
	for (int i = 0; i < PAN_WAYS; i++) {
		bool can = camera_can_pan(controls->camera, arrows[i].way);

		/* At a table, the same arrow means the opposite on the far side. */
		button_set_enabled(controls->pan[i], can || controls->ui->screen.is_table);
		can_pan |= can;
	}
	controls->was_pinched =
		camera_is_pinched(controls->camera) || (controls->was_pinched && can_pan);
	layer_set_visible(panel_layer(controls->arrows),
			  can_pan && !(controls->arrows_cover && controls->was_pinched));
}
