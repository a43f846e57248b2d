/* The date and the time, each part between a button that raises it and one that lowers it. */
#include "kiosk/staff/page.h"

#include "platform/wall_clock.h"

#include <glib.h>

/* In controls. */
enum { STEPPERS_WIDTH = 12, STEPPERS_HEIGHT = 4 };

enum clock_part { PART_DAY, PART_MONTH, PART_YEAR, PART_HOUR, PART_TENS, PART_MINUTE, PART_COUNT };

/* A tag below this is twice a part, and one more to lower it. */
enum { TAG_SET = 2 * PART_COUNT };

enum { TM_YEAR_0 = 1900 };

static const char *const button_names[] = {
	"day-up",  "day-down",  "month-up",       "month-down",       "year-up",   "year-down",
	"hour-up", "hour-down", "ten-minutes-up", "ten-minutes-down", "minute-up", "minute-down"};

static int days_in_month(const struct tm *time)
{
	return g_date_get_days_in_month((GDateMonth)(time->tm_mon + 1),
					(GDateYear)(time->tm_year + TM_YEAR_0));
}

static void keep_in_range(struct tm *time)
{
	time->tm_year =
		int_clamp(time->tm_year, CLOCK_FIRST_YEAR - TM_YEAR_0, CLOCK_LAST_YEAR - TM_YEAR_0);
	time->tm_mday = int_min(time->tm_mday, days_in_month(time));
	time->tm_sec = 0;
}

static void change(struct tm *time, enum clock_part part, int step)
{
	if (part == PART_DAY)
		time->tm_mday = 1 + int_wrap(time->tm_mday - 1 + step, days_in_month(time));
	else if (part == PART_MONTH)
		time->tm_mon = int_wrap(time->tm_mon + step, 12);
	else if (part == PART_YEAR)
		time->tm_year += step;
	else if (part == PART_HOUR)
		time->tm_hour = int_wrap(time->tm_hour + step, 24);
	else
		time->tm_min = int_wrap(time->tm_min + (part == PART_TENS ? 10 : 1) * step, 60);
	keep_in_range(time);
}

static char *print_month(const struct staff *staff, int month)
{
	g_auto(GStrv) names = g_strsplit(staff_label(staff, "staff-months"), " ", -1);

	return g_strv_length(names) == 12 ? g_strdup(names[month])
					  : g_strdup_printf("%d", month + 1);
}

static char *print_part(const struct staff *staff, enum clock_part part)
{
	const struct tm *time = &staff->state.clock.time;
	const int numbers[PART_COUNT] = {[PART_DAY] = time->tm_mday,
					 [PART_YEAR] = time->tm_year + TM_YEAR_0,
					 [PART_HOUR] = time->tm_hour,
					 [PART_MINUTE] = time->tm_min};

	if (part == PART_MONTH)
		return print_month(staff, time->tm_mon);
	return g_strdup_printf(part >= PART_HOUR ? "%02d" : "%d", numbers[part]);
}

/* The date stands apart from the time, and the minutes from the hour. */
static struct rect column_of(struct rect row, enum clock_part part)
{
	static const int starts[] = {0, 20, 40, 66, 90, 110};
	enum { WIDTH = 20, WHOLE = 130 };

	return (struct rect){row.x0 + rect_width(row) * starts[part] / WHOLE, row.y0,
			     row.x0 + rect_width(row) * (starts[part] + WIDTH) / WHOLE, row.y1};
}

static void add_figure(struct staff_view *view, struct rect area, const char *words)
{
	struct text text = {.words = "2000",
			    .role = TEXT_DISPLAY,
			    .colour = view->ui->theme.on_background,
			    .across = ALIGN_CENTRE,
			    .down = ALIGN_CENTRE};
	struct size room = {rect_width(area) * 9 / 10, rect_height(area)};

	/* All are as large as a year can be, on one line. */
	while (text.shrink < 90 &&
	       ui_measure_text(view->ui, &text, view->ui->screen.size).width > room.width)
		text.shrink += 10;
	text.words = words;
	panel_add_text(view->readout, area, &text);
}

static void show_figures(struct staff *staff)
{
	struct rect row = staff->state.clock.figures;
	struct rect hour = column_of(row, PART_HOUR);
	struct point half_left = {-rect_width(hour) / 2, 0};
	struct rect minute = rect_shift(column_of(row, PART_MINUTE), half_left);

	layer_clear(panel_layer(staff->view->readout));
	for (enum clock_part part = 0; part < PART_COUNT; part++) {
		g_autofree char *words = print_part(staff, part);

		if (part != PART_TENS)
			add_figure(staff->view, part == PART_MINUTE ? minute : column_of(row, part),
				   words);
	}
	add_figure(staff->view, rect_centred(rect_size(hour), rect_union(hour, minute)), ":");
}

static void add_steppers(struct staff *staff, struct staff_view *view)
{
	int control = view->ui->metrics.control;
	struct rect area = rect_intersect(
		rect_centred((struct size){STEPPERS_WIDTH * control, STEPPERS_HEIGHT * control},
			     view->room),
		view->room);
	int side = int_min(int_min(control, rect_height(area) * 3 / 8),
			   rect_width(column_of(area, PART_DAY)) * 19 / 20);
	struct rect top = rect_take_top(&area, side, 0);
	struct rect foot = rect_take_foot(&area, side, 0);

	staff->state.clock.figures = area;
	for (int tag = 0; tag < TAG_SET; tag++) {
		bool lowers = tag % 2;
		struct rect cell = column_of(lowers ? foot : top, (enum clock_part)(tag / 2));
		struct button_spec spec = {.name = button_names[tag], .tag = tag};

		if (tag / 2 == PART_TENS)
			spec.label = lowers ? "–10" : "+10";
		else
			spec.icon = lowers ? ICON_DOWN : ICON_UP;
		staff_view_add_button(view, rect_centred(size_square(side), cell), spec);
	}
}

static void clock_enter(struct staff *staff)
{
	struct tm *time = &staff->state.clock.time;

	staff->state.clock.is_believed = staff->platform->ops->local_time(staff->platform, time);
	keep_in_range(time);
}

static void clock_build(struct staff *staff, struct staff_view *view)
{
	const struct button_spec set = {.name = "set",
					.look = BUTTON_PRIMARY,
					.label = staff_label(staff, "staff-save"),
					.tag = TAG_SET};
	g_autofree char *zone = staff->options->name_zone(staff->options->data);
	g_autofree char *place = label_fill(staff_label(staff, "staff-zone"), zone, NULL);
	g_autofree char *note = g_strconcat(place, staff->state.clock.is_believed ? NULL : " ",
					    staff_label(staff, "staff-clock-doubt"), NULL);

	staff_view_add_bar(view);
	staff_view_add_back(view);
	staff_view_add_note(view, note);
	add_steppers(staff, view);
	staff_view_add_button(
		view,
		row_layout_take_end(&view->bar, int_clamp(ui_button_width(view->ui, &set),
							  view->ui->metrics.control,
							  rect_width(view->bar.rest) / 2)),
		set);
	staff_view_add_title(view, staff_label(staff, "staff-clock"));
	show_figures(staff);
}

static void clock_pressed(struct staff *staff, int tag)
{
	struct tm *time = &staff->state.clock.time;

	if (tag == TAG_SET) {
		staff_perform(staff,
			      &(struct staff_request){.action = STAFF_SET_CLOCK, .time = *time});
		return;
	}
	change(time, (enum clock_part)(tag / 2), tag % 2 ? -1 : 1);
	show_figures(staff);
}

const struct staff_page clock_page = {
	.name = "clock",
	.enter = clock_enter,
	.build = clock_build,
	.pressed = clock_pressed,
};
