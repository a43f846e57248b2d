#include "ui/widget.h"

enum { SETTLE_MS = 160 };

struct slider {
	struct widget widget;
	struct slider_spec spec;
	int first_x, last_x; /* the knob's centre at the lowest and the highest step */
	int middle_y;
	struct sprite *knob, *halo;
};

static int slider_x(const struct slider *slider, double place)
{
	return slider->first_x + (int)lround((slider->last_x - slider->first_x) * place /
					     int_max(slider->spec.steps - 1, 1));
}

/* `place` is in steps. */
static void move_knob(struct slider *slider, double place, struct timing timing)
{
	const struct ui *ui = slider->widget.panel->ui;
	struct point at = {slider_x(slider, place), slider->middle_y};

	sprite_glide(ui, slider->knob, at, timing);
	sprite_glide(ui, slider->halo, at, timing);
	sprite_set_visible(slider->halo, widget_is_held(&slider->widget));
}

static void slider_settle(struct slider *slider, int value, moment now)
{
	bool changed = value != slider->spec.value;

	slider->spec.value = value;
	move_knob(slider, value, ui_timing(slider->widget.panel->ui, now, SETTLE_MS, EASE_OUT));
	if (changed && slider->spec.changed)
		slider->spec.changed(slider->spec.data, value, now);
}

static double place_under(const struct slider *slider, struct point finger)
{
	int x = finger.x - layer_offset(slider->widget.panel->layer).x;
	int travel = slider->last_x - slider->first_x;
	double share = travel ? (double)(x - slider->first_x) / travel : 0;

	return fmin(fmax(share, 0), 1) * (slider->spec.steps - 1);
}

static void slider_touch(struct widget *widget, const struct gesture *gesture)
{
	struct slider *slider = (struct slider *)widget;
	double place = place_under(slider, gesture->at);

	if (gesture->kind == GESTURE_CANCEL)
		slider_settle(slider, slider->spec.value, gesture->time);
	else
		move_knob(slider, place, (struct timing){0});
	if (gesture_lifts(gesture))
		slider_settle(slider, (int)lround(place), gesture->time);
}

/* Each end is a target by its label's name. The focus stops there once. */
static void slider_list(const struct widget *widget, struct touch_target target,
			struct target_list *targets)
{
	const struct slider *slider = (const struct slider *)widget;

	target.name = slider->spec.low_label;
	target.at = (struct point){slider->first_x, slider->middle_y};
	target_list_add(targets, target);
	target.name = slider->spec.high_label;
	target.at.x = slider->last_x;
	target.skips_focus = true;
	target_list_add(targets, target);
}

static void slider_select(struct widget *widget, moment now)
{
	struct slider *slider = (struct slider *)widget;

	slider_settle(slider, (slider->spec.value + 1) % slider->spec.steps, now);
}

static bool slider_describe(const struct widget *widget, struct description *description)
{
	const struct slider_spec *spec = &((const struct slider *)widget)->spec;

	description_add_label(description, spec->low_label);
	description_add_label(description, spec->high_label);
	description_add_count(description, spec->value + 1, spec->steps);
	return true;
}

static const struct widget_type slider_type = {
	.describe = slider_describe,
	.touch = slider_touch,
	.select = slider_select,
	.list = slider_list,
};

/* Draws the labels in the two ends of `row`, each within `width`, and gives their widths. Draws
 * neither unless both can be read. */
static bool draw_labels(const struct ui *ui, const struct slider_spec *spec, struct bitmap *bitmap,
			struct rect row, int width, int widths[2])
{
	const struct text texts[] = {{.words = ui_label(ui, spec->low_label), .role = TEXT_SMALL},
				     {.words = ui_label(ui, spec->high_label), .role = TEXT_SMALL}};
	struct fitted ends[2] = {0};
	bool legible = width > 0;

	for (int i = 0; i < 2 && legible; i++) {
		ends[i] = ui_fit_text(ui, &texts[i], (struct size){width, rect_height(row)});
		legible = ends[i].percent > LEGIBLE_PERCENT && !ends[i].passage.broke_word;
	}
	for (int i = 0; i < 2; i++) {
		struct size size = passage_size(&ends[i].passage);
		struct point at = {i ? row.x1 - size.width : row.x0, rect_centred(size, row).y0};

		widths[i] = size.width;
		if (legible) {
			passage_draw(&ends[i].passage, 0, bitmap,
				     ui_mirror(ui, rect_at(at, size), row), ALIGN_CENTRE,
				     ui->theme.on_raised);
			ui_review_text(ui, &texts[i], &ends[i], (struct rect){0});
		}
		passage_finish(&ends[i].passage);
	}
	return legible;
}

/* The labels go beside the track if that leaves the knob its travel, or else under it. Returns the
 * part of `pill` that is left for the track, from left to right. */
static struct rect label_pill(const struct ui *ui, const struct slider_spec *spec,
			      struct bitmap *bitmap, struct rect pill)
{
	int height = rect_height(pill);
	struct rect row = {pill.x0 + height / 3, pill.y0, pill.x1 - height / 3, pill.y1};
	int widths[2];

	if (draw_labels(ui, spec, bitmap, row,
			(rect_width(row) - height * (spec->steps + 1) / 2) / 2, widths))
		return (struct rect){widths[0] ? row.x0 + widths[0] : pill.x0, pill.y0,
				     widths[1] ? row.x1 - widths[1] : pill.x1, pill.y1};
	row.y0 += height * 11 / 20;
	row.y1 -= height / 16;
	if (draw_labels(ui, spec, bitmap, row, (rect_width(row) - height / 4) / 2, widths))
		return (struct rect){pill.x0 + height / 6, pill.y0, pill.x1 - height / 6,
				     pill.y0 + height * 7 / 10};
	return pill;
}

/* Its dots grow towards the high end, which says which way is which without words. */
static void draw_track(const struct slider *slider, struct bitmap *bitmap, struct point origin,
		       int height)
{
	const struct theme *theme = &slider->widget.panel->ui->theme;
	uint32_t colour = colour_mix(theme->raised, theme->on_raised, 130);
	int half = int_max(height / 28, 1);
	int y = slider->middle_y - origin.y;

	shape_rounded(bitmap,
		      (struct rect){int_min(slider->first_x, slider->last_x) - origin.x, y - half,
				    int_max(slider->first_x, slider->last_x) - origin.x, y + half},
		      half, colour);
	for (int step = 0; step < slider->spec.steps; step++) {
		int x = slider_x(slider, step) - origin.x;
		int radius = 2 * half + height * step / (10 * slider->spec.steps);

		shape_rounded(bitmap, rect_inset((struct rect){x, y, x, y}, -radius), radius,
			      colour);
	}
}

static void add_knob(struct slider *slider, int height)
{
	struct panel *panel = slider->widget.panel;
	int side = height * 3 / 5;
	struct bitmap halo = bitmap_create((struct size){height * 9 / 10, height * 9 / 10});
	struct bitmap knob = ui_raised_shape(panel->ui, (struct size){side, side}, side,
					     panel->ui->theme.accent);

	shape_rounded(&halo, rect_of(halo.size), height, pixel_scale(panel->ui->theme.accent, 90));
	slider->halo = layer_add_bitmap(panel->layer, &halo, (struct point){0});
	slider->knob = layer_add_bitmap(panel->layer, &knob, (struct point){0});
}

void panel_add_slider(struct panel *panel, struct rect area, const struct slider_spec *spec)
{
	const struct ui *ui = panel->ui;
	struct slider *slider = widget_create(panel, &slider_type, sizeof *slider);
	struct size size = {int_max(rect_width(area), 1), int_max(rect_height(area), 1)};
	int radius = ui->theme.is_plain ? 0 : size.height;
	struct bitmap bitmap = ui_raised_shape(ui, size, radius, ui->theme.raised);
	struct rect pill = rect_centred(size, rect_of(bitmap.size));
	struct point origin = point_subtract(rect_origin(area), rect_origin(pill));
	struct rect track = ui_mirror(ui, label_pill(ui, spec, &bitmap, pill), pill);
	int inset = int_min(rect_height(track), rect_width(track)) / 2;
	int ends[] = {origin.x + track.x0 + inset, origin.x + track.x1 - inset};

	slider->spec = *spec;
	slider->first_x = ends[ui->right_to_left];
	slider->last_x = ends[!ui->right_to_left];
	slider->middle_y = origin.y + rect_centre(track).y;
	ui_add_rim(ui, &bitmap, pill, radius, ui->theme.on_raised);
	draw_track(slider, &bitmap, origin, size.height);
	layer_add_bitmap(panel->layer, &bitmap, origin);
	add_knob(slider, rect_height(track));
	widget_add_target(&slider->widget, area);
	move_knob(slider, spec->value, (struct timing){0});
}
