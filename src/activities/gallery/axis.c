#include "activities/gallery/axis.h"

#include "base/memory.h"
#include "ui/widget.h"

enum { MOST_LABELS = 14 };

struct axis_label {
	const struct work *work;
	int middle; /* of its work, along the wall */
	struct rect area;
	struct rect reach; /* a touch here means just this work */
};

struct time_axis {
	const struct ui *ui;
	const struct collection *collection;
	const struct wall_layout *layout;
	bool runs_across;
	int window; /* the length of wall that is in view at once */
	struct rect area;
	int line_y;
	bool shows_typed_dates;
	struct axis_label labels[MOST_LABELS];
	int label_count;
	struct sprite *span;
};

/* These two are as for a language that runs from left to right. */
static int x_of(const struct time_axis *axis, int position)
{
	return axis->area.x0 +
	       (int)((int64_t)position * rect_width(axis->area) / axis->layout->length);
}

static int middle_of(const struct time_axis *axis, int index)
{
	struct point middle = rect_centre(axis->layout->cells[index].placeholder);

	return axis->runs_across ? middle.x : middle.y;
}

/* A year in digits where that is the curator's own number, and otherwise the date as typed. */
static char *words_for(const struct time_axis *axis, const struct work *work)
{
	const char *typed = ui_text(axis->ui, work->object->settings, "date");

	if (!work->is_dated)
		return g_strdup(ui_label(axis->ui, "gallery-undated"));

	char *year = g_strdup_printf("%.0f", work->date.year);

	if (!typed || (work->date.is_exact && !axis->shows_typed_dates && strstr(typed, year)))
		return year;
	g_free(year);
	return g_strdup(typed);
}

/* Which labels go first: the two ends, then the starts of centuries, of decades and of years. 0 for
 * a work that has nothing new to say. */
static int importance(const struct time_axis *axis, int index)
{
	const struct work *work = &axis->collection->works[index];

	if (index == 0 || work->is_dated != work[-1].is_dated)
		return 5;
	if (!work->is_dated)
		return 0;

	double year = work->date.year;
	double before = work[-1].date.year;

	if (year == before)
		return axis->shows_typed_dates && date_compare(&work->date, &work[-1].date);
	if (floor(year / 100) != floor(before / 100))
		return 4;
	return floor(year / 10) != floor(before / 10) ? 3 : 2;
}

static bool has_room(const struct time_axis *axis, struct rect area)
{
	for (int i = 0; i < axis->label_count; i++)
		if (rect_overlaps(axis->labels[i].area, rect_inset(area, -axis->ui->metrics.gap)))
			return false;
	return axis->label_count < MOST_LABELS;
}

static struct rect label_area(const struct time_axis *axis, int index, int width)
{
	const struct metrics *metrics = &axis->ui->metrics;
	int left = int_clamp(x_of(axis, middle_of(axis, index)) - width / 2, axis->area.x0,
			     axis->area.x1 - width);

	return (struct rect){left, axis->line_y + metrics->gap, left + width, axis->area.y1};
}

/* The width is judged without shaping, as most are never drawn. */
static void try_label(struct time_axis *axis, int index)
{
	const struct work *work = &axis->collection->works[index];
	int least = int_max(axis->ui->metrics.control, rect_width(axis->area) / MOST_LABELS);

	if (!has_room(axis, label_area(axis, index, least)))
		return;

	g_autofree char *words = words_for(axis, work);
	double width = 0.9 * ui_capital(axis->ui, TEXT_SMALL) * (double)g_utf8_strlen(words, -1);
	struct rect area =
		label_area(axis, index, int_clamp((int)width, least, rect_width(axis->area) / 3));

	if (has_room(axis, area))
		axis->labels[axis->label_count++] = (struct axis_label){
			.work = work, .middle = middle_of(axis, index), .area = area};
}

static void choose_labels(struct time_axis *axis)
{
	const struct collection *collection = axis->collection;
	g_autofree guint8 *ranks = g_new(guint8, collection->count);
	int years = 0;

	for (int i = 0; i < collection->count; i++)
		years += collection->works[i].is_dated && importance(axis, i);
	axis->shows_typed_dates = years < 3;
	for (int i = 0; i < collection->count; i++)
		ranks[i] = (guint8)importance(axis, i);
	for (int rank = 5; rank > 0; rank--)
		for (int i = 0; i < collection->count; i++)
			if (ranks[i] == rank)
				try_label(axis, i);
}

static struct sprite *add_solid(const struct time_axis *axis, struct panel *panel, struct rect area,
				uint32_t colour)
{
	return layer_add_solid(panel_layer(panel), ui_mirror(axis->ui, area, axis->area), colour);
}

static void show_label(struct time_axis *axis, struct panel *panel, struct axis_label *label)
{
	const struct ui *ui = axis->ui;
	g_autofree char *words = words_for(axis, label->work);
	struct point tick = {x_of(axis, label->middle), axis->line_y};
	struct rect reach = {label->area.x0, axis->area.y0, label->area.x1, axis->area.y1};

	label->reach = ui_mirror(ui, reach, axis->area);
	add_solid(axis, panel, rect_at(tick, (struct size){ui->metrics.hairline, ui->metrics.gap}),
		  ui->theme.rule);
	panel_add_text(panel, ui_mirror(ui, label->area, axis->area),
		       &(struct text){.words = words,
				      .role = TEXT_SMALL,
				      .colour = ui->theme.on_background,
				      .across = ALIGN_CENTRE});
}

struct time_axis *axis_create(struct stage *stage, const struct collection *collection,
			      const struct wall_plan *plan, struct panel *panel)
{
	struct time_axis *axis = stage_allocate(stage, 1, sizeof *axis);
	const struct ui *ui = stage->ui;
	const struct wall_layout *layout = &plan->layout;
	struct rect area = plan->axis;
	int window = plan->runs_across ? rect_width(plan->window) : rect_height(plan->window);
	int thickness = ui->metrics.bold_line;

	*axis = (struct time_axis){.ui = ui,
				   .collection = collection,
				   .layout = layout,
				   .runs_across = plan->runs_across,
				   .window = window,
				   .area = area,
				   .line_y = area.y0 + ui->metrics.gap + thickness / 2};
	choose_labels(axis);
	add_solid(
		axis, panel,
		(struct rect){area.x0, axis->line_y, area.x1, axis->line_y + ui->metrics.hairline},
		ui->theme.rule);
	for (int i = 0; i < axis->label_count; i++)
		show_label(axis, panel, &axis->labels[i]);
	if (layout->length > window) {
		struct size size = {int_max(x_of(axis, window) - area.x0, ui->metrics.wide_gap),
				    thickness + ui->metrics.hairline};

		axis->span = add_solid(axis, panel, rect_of(size), ui->theme.accent);
	}
	return axis;
}

void axis_show_position(struct time_axis *axis, int position)
{
	if (!axis->span)
		return;

	struct size size = image_size(sprite_image(axis->span));
	struct point at = {int_clamp(x_of(axis, position + axis->window / 2) - size.width / 2,
				     axis->area.x0, axis->area.x1 - size.width),
			   axis->line_y - axis->ui->metrics.bold_line / 2};

	sprite_move(axis->span, rect_origin(ui_mirror(axis->ui, rect_at(at, size), axis->area)));
}

int axis_position_at(const struct time_axis *axis, struct point at, bool snaps)
{
	int from_start = axis->ui->right_to_left ? axis->area.x1 - at.x : at.x - axis->area.x0;
	int middle = (int)((int64_t)from_start * axis->layout->length / rect_width(axis->area));

	for (int i = 0; snaps && i < axis->label_count; i++)
		if (rect_contains(axis->labels[i].reach, at))
			middle = axis->labels[i].middle;
	return middle - axis->window / 2;
}

static const char *target_name(const struct work *work)
{
	return !work->is_dated ? "gallery-undated" : work->date.year < 0 ? "year-bc" : "year";
}

void axis_list(const struct time_axis *axis, int first_id, struct target_list *targets)
{
	for (int i = 0; axis->span && i < axis->label_count; i++) {
		const struct work *work = axis->labels[i].work;
		double year = fmin(fmax(fabs(work->date.year), 1), INT32_MAX);

		target_list_add(targets,
				(struct touch_target){.id = first_id + i,
						      .name = target_name(work),
						      .number = work->is_dated ? (int)year : 0,
						      .area = axis->labels[i].reach,
						      .skips_focus = true});
	}
}

int axis_pick(const struct time_axis *axis, int first_id, struct point at)
{
	for (int i = 0; i < axis->label_count; i++)
		if (rect_contains(axis->labels[i].reach, at))
			return first_id + i;
	return NO_ITEM;
}
