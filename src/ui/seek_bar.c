#include "ui/seek_bar.h"

#include "ui/widget.h"

/* The select key takes a tenth of the whole, but no more than this. */
enum { SKIPS = 10, LONGEST_SKIP_SECONDS = 30 };

/* In heights of the bar. With a shorter track, the times go beneath it. */
enum { ROOMY_TRACK = 3 };

/* The knob moves at most ten times a second, since each move may cost a frame. */
enum { SHORTEST_STEP_MS = 100 };

struct seek_bar {
	struct widget widget;
	struct seek_bar_spec spec;
	struct rect track, elapsed_area, total_area;
	struct sprite *fill, *knob, *halo, *elapsed;
	moment position;
	int64_t seconds_shown;
	bool is_dragged;
};

/* As wide for any time up to `length`, so that the digits keep their places. */
static char *format_time(int64_t time, int64_t length)
{
	int hours = (int)(time / 3600), minutes = (int)(time / 60 % 60), rest = (int)(time % 60);

	if (length >= 3600)
		return g_strdup_printf("%d:%02d:%02d", hours, minutes, rest);
	return g_strdup_printf("%0*d:%02d", length >= 600 ? 2 : 1, minutes, rest);
}

static int64_t whole_seconds(moment length)
{
	return moment_later((length + seconds(1) / 2) / seconds(1), 1);
}

char *seek_bar_length_text(moment length)
{
	return format_time(whole_seconds(length), whole_seconds(length));
}

static struct text time_text(const struct seek_bar *bar, const char *words)
{
	return (struct text){.words = words,
			     .role = TEXT_SMALL,
			     .colour = bar->widget.panel->ui->theme.on_raised,
			     .language = "en"};
}

static struct bitmap draw_time(const struct seek_bar *bar, int64_t time, struct size room)
{
	g_autofree char *words = format_time(time, whole_seconds(bar->spec.length));
	struct text text = time_text(bar, words);

	return ui_render_text(bar->widget.panel->ui, &text, room);
}

static struct sprite *add_time(const struct seek_bar *bar, int64_t time, struct rect area)
{
	struct bitmap bitmap = draw_time(bar, time, rect_size(area));

	return layer_add_bitmap(bar->widget.panel->layer, &bitmap,
				rect_origin(rect_centred(bitmap.size, area)));
}

static moment position_at(const struct seek_bar *bar, int x)
{
	int width = int_max(rect_width(bar->track), 1);

	return bar->spec.length * int_clamp(x - bar->track.x0, 0, width) / width;
}

moment seek_bar_show(struct seek_bar *bar, moment position)
{
	int along = (int)(position * rect_width(bar->track) / moment_later(bar->spec.length, 1));
	struct point at = {bar->track.x0 + along, rect_centre(bar->track).y};
	int64_t whole = position < bar->spec.length ? position / seconds(1)
						    : whole_seconds(bar->spec.length);

	bar->position = position;
	sprite_set_source(bar->fill, (struct rect){0, 0, along, rect_height(bar->track)});
	sprite_centre(bar->knob, at);
	sprite_centre(bar->halo, at);
	sprite_set_visible(bar->halo, seek_bar_is_held(bar));
	if (whole != bar->seconds_shown) {
		sprite_destroy(bar->elapsed);
		bar->elapsed = add_time(bar, whole, bar->elapsed_area);
		bar->seconds_shown = whole;
	}
	return moment_earlier(
		seconds(whole + 1),
		moment_later(position_at(bar, at.x + 1) + 1, position + millis(SHORTEST_STEP_MS)));
}

bool seek_bar_is_held(const struct seek_bar *bar)
{
	return widget_is_held(&bar->widget);
}

/* A finger that only lies on it stops nothing, since it may be a resting hand. One that
 * has dragged keeps the place that it found, however it ends. */
static void seek_bar_touch(struct widget *widget, const struct gesture *gesture)
{
	struct seek_bar *bar = (struct seek_bar *)widget;
	bool is_drag = gesture->kind == GESTURE_DRAG;
	bool ends_drag = gesture->kind == GESTURE_CANCEL && bar->is_dragged;

	if (!is_drag && !ends_drag && !gesture_lifts(gesture))
		return;
	bar->is_dragged = is_drag;
	bar->spec.seek(bar->spec.data, ends_drag ? bar->position : position_at(bar, gesture->at.x),
		       is_drag, gesture->time);
}

static void seek_bar_select(struct widget *widget, moment now)
{
	struct seek_bar *bar = (struct seek_bar *)widget;
	moment skip = moment_earlier(bar->spec.length / SKIPS, seconds(LONGEST_SKIP_SECONDS));

	bar->spec.seek(bar->spec.data, bar->position < bar->spec.length ? bar->position + skip : 0,
		       false, now);
}

/* Its point is the middle of the film. */
static void seek_bar_list(const struct widget *widget, struct touch_target target,
			  struct target_list *targets)
{
	target.at = rect_centre(((const struct seek_bar *)widget)->track);
	target_list_add(targets, target);
}

static const struct widget_type seek_bar_type = {
	.touch = seek_bar_touch,
	.select = seek_bar_select,
	.list = seek_bar_list,
};

static void lay_out(struct seek_bar *bar, struct rect area)
{
	int height = rect_height(area);
	int thickness = int_max(height / 10, 2);
	g_autofree char *total =
		format_time(whole_seconds(bar->spec.length), whole_seconds(bar->spec.length));
	struct text text = time_text(bar, total);
	struct rect row = {area.x0 + height * 2 / 5, area.y0, area.x1 - height * 2 / 5, area.y1};
	int width = ui_measure_text(bar->widget.panel->ui, &text, rect_size(row)).width + thickness;
	int beside = width + height / 3;
	struct rect track = {row.x0 + beside, area.y0, row.x1 - beside, area.y1};

	if (rect_width(track) < ROOMY_TRACK * height) {
		track = (struct rect){row.x0, area.y0, row.x1, area.y0 + height * 7 / 10};
		row.y0 += height / 2;
		row.y1 -= height / 20;
		width = int_min(width, rect_width(row) / 2);
	}
	bar->track = rect_centred((struct size){int_max(rect_width(track), 1), thickness}, track);
	bar->elapsed_area = (struct rect){row.x0, row.y0, row.x0 + width, row.y1};
	bar->total_area = (struct rect){row.x1 - width, row.y0, row.x1, row.y1};
}

static struct bitmap draw_pill(const struct ui *ui, struct size size)
{
	int radius = ui->theme.is_plain ? 0 : size.height;
	struct bitmap bitmap = ui_raised_shape(
		ui, size, radius, ui->theme.is_plain ? ui->theme.background : ui->theme.raised);

	ui_add_rim(ui, &bitmap, rect_centred(size, rect_of(bitmap.size)), radius,
		   ui->theme.on_raised);
	return bitmap;
}

static struct sprite *add_rounded(const struct seek_bar *bar, struct rect area, int radius,
				  uint32_t colour)
{
	struct bitmap bitmap = bitmap_create(rect_size(area));

	shape_rounded(&bitmap, rect_of(bitmap.size), radius, colour);
	return layer_add_bitmap(bar->widget.panel->layer, &bitmap, rect_origin(area));
}

static void add_track(struct seek_bar *bar, int height)
{
	const struct theme *theme = &bar->widget.panel->ui->theme;
	int radius = theme->is_plain ? 0 : rect_height(bar->track) / 2;
	int knob = int_max(height * 3 / 8, 2), halo = int_max(height * 7 / 10, 2);

	add_rounded(bar, bar->track, radius, colour_mix(theme->raised, theme->on_raised, 80));
	bar->fill = add_rounded(bar, bar->track, radius, theme->accent);
	bar->halo =
		add_rounded(bar, rect_of(size_square(halo)), halo, pixel_scale(theme->accent, 90));
	bar->knob = add_rounded(bar, rect_of(size_square(knob)), knob, theme->accent);
}

struct seek_bar *panel_add_seek_bar(struct panel *panel, struct rect area,
				    const struct seek_bar_spec *spec)
{
	const struct ui *ui = panel->ui;
	struct seek_bar *bar = widget_create(panel, &seek_bar_type, sizeof *bar);
	struct size size = {int_max(rect_width(area), 1), int_max(rect_height(area), 1)};

	bar->spec = *spec;
	bar->widget.name = "seek";
	bar->seconds_shown = -1;
	lay_out(bar, area);
	layer_add_sprite(
		panel->layer,
		KEPT_IMAGE(ui, draw_pill(ui, size), "seek bar %dx%d", size.width, size.height),
		rect_origin(rect_inset(area, -ui->metrics.shadow)));
	add_time(bar, whole_seconds(bar->spec.length), bar->total_area);
	add_track(bar, size.height);
	widget_add_target(&bar->widget, area);
	seek_bar_show(bar, 0);
	return bar;
}
