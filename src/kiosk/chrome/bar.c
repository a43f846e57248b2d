#include "kiosk/chrome/bar.h"

#include "kiosk/chrome/languages.h"
#include "ui/widget.h"

enum {
	/* With more languages than this, a button opens their list, unless there is space. */
	MOST_NAMED_LANGUAGES = 3,
	MAX_NAMES = 5,
	STRIP_BUTTONS = 3,
	/* In controls. On a narrower screen, the game needs the room more than a name does. */
	WIDE_BAR = 16,
	AMPLE_MIDDLE = 5,
	LEAST_MIDDLE = 2,
	/* In percent, for names that must give way. */
	LEAST_SHRINK = 20,
	SHRINK_STEP = 10,
};

/* In controls. */
static const double usual_name = 1.3;

/* As seen from its own side. What it lacks has an empty area. */
struct bar_plan {
	struct rect whole, home, strip[STRIP_BUTTONS], list, access, middle;
	struct rect names[MAX_NAMES];
	int name_count, shrink;
};

struct name_widths {
	int each[MAX_NAMES];
	int gap, total, shrink;
};

static bool has_names(const struct exhibit *exhibit)
{
	return exhibit->language_count > 1 && exhibit->language_count <= MOST_NAMED_LANGUAGES;
}

/* On a small upright screen, one row would leave a game no controls, or have no room for names. */
static bool has_row_of_names(const struct screen *screen, const struct exhibit *exhibit)
{
	struct metrics metrics = metrics_of(screen);
	struct size size = screen_from_side(screen).size;
	double controls = 2 + LEAST_MIDDLE + usual_name * exhibit->language_count;

	return has_names(exhibit) && size.height > size.width &&
	       size.width < controls * (metrics.control + metrics.gap);
}

struct rect bar_room(const struct screen *screen, const struct exhibit *exhibit)
{
	struct metrics metrics = metrics_of(screen);
	struct size size = screen_from_side(screen).size;
	int depth = metrics.control + 2 * metrics.margin +
		    has_row_of_names(screen, exhibit) * (metrics.control + metrics.gap);

	return turn_rect(
		screen_turn(screen, screen_near_facing(screen)),
		(struct rect){0, screen->is_table ? depth : 0, size.width, size.height - depth});
}

struct rect bar_room_above_names(const struct screen *screen, const struct exhibit *exhibit)
{
	struct metrics metrics = metrics_of(screen);
	struct rect room = bar_room(screen, exhibit);

	if (!has_names(exhibit))
		return rect_of(screen->size);
	room.y1 += has_row_of_names(screen, exhibit) * (metrics.control + metrics.gap);
	return room;
}

static struct name_widths measure_names(const struct ui *ui, int height, int shrink)
{
	struct name_widths widths = {.gap = shrink ? ui->metrics.half_gap : ui->metrics.gap,
				     .shrink = shrink};
	int padding = shrink ? height * 2 / 5 : height * 3 / 4;

	for (int i = 0; i < ui->exhibit->language_count; i++) {
		struct button_spec spec = language_button(ui, i, (struct command_handler){0});
		struct text text = {.words = spec.label,
				    .role = TEXT_BUTTON,
				    .language = spec.language,
				    .shrink = shrink};

		widths.each[i] = int_max(
			ui_measure_text(ui, &text, ui->screen.size).width + padding, height);
		widths.total += widths.each[i] + (i ? widths.gap : 0);
	}
	return widths;
}

/* Names are smaller and closer where they would crowd the game's own controls, and give way further
 * for as long as they stay legible. Does nothing if even that is not enough. */
static void plan_names(struct bar_plan *plan, const struct ui *ui, struct row_layout *row,
		       bool has_space)
{
	int height = rect_height(row->rest);
	int room = rect_width(row->rest);
	struct name_widths widths = measure_names(ui, height, 0);

	if (widths.total > room - (has_space ? 0 : AMPLE_MIDDLE * height))
		widths = measure_names(ui, height, LEAST_SHRINK);
	while (widths.total > room && widths.shrink < 100 - LEGIBLE_PERCENT)
		widths = measure_names(ui, height, widths.shrink + SHRINK_STEP);
	if (widths.total > room)
		return;

	struct row_layout names = {.rest = row_layout_take_end(row, widths.total),
				   .gap = widths.gap,
				   .mirrored = row->mirrored};

	plan->name_count = ui->exhibit->language_count;
	plan->shrink = widths.shrink;
	for (int i = 0; i < plan->name_count; i++)
		plan->names[i] = row_layout_take_start(&names, widths.each[i]);
}

static struct button_spec list_button(const struct ui *ui, const struct choices *choices,
				      struct command_handler handler)
{
	struct button_spec spec = language_button(ui, choices->language, handler);

	spec.name = "language";
	spec.tag = COMMAND_LANGUAGES;
	spec.icon = ICON_LANGUAGE;
	return spec;
}

static void plan_list(struct bar_plan *plan, const struct ui *ui, struct row_layout *row,
		      const struct choices *choices)
{
	struct button_spec spec = list_button(ui, choices, (struct command_handler){0});
	int height = rect_height(row->rest);
	bool is_named = rect_width(row->rest) >= WIDE_BAR * ui->metrics.control;

	plan->list = row_layout_take_end(
		row, is_named ? int_min(ui_button_width(ui, &spec), 4 * height) : height);
}

static struct bar_plan plan_bar(const struct ui *ui, const struct choices *choices, bool has_space)
{
	const struct metrics *metrics = &ui->metrics;
	struct screen screen = screen_from_side(&ui->screen);
	struct rect whole = rect_of(screen.size);
	int languages = ui->exhibit->language_count;
	bool has_own_row = has_row_of_names(&screen, ui->exhibit);
	int count = 2 + (languages > 1 && !has_own_row) + choices->strip * STRIP_BUTTONS;

	whole.y0 = bar_room(&screen, ui->exhibit).y1;
	whole = rect_inset(whole, metrics->margin);

	struct row_layout own_row = {.gap = metrics->gap, .mirrored = ui->right_to_left};

	if (has_own_row)
		own_row.rest = rect_take_foot(&whole, metrics->control, metrics->gap);

	int side = int_min(grid_layout_fill(whole, count, 1, metrics->gap).cell.width,
			   metrics->control);
	struct bar_plan plan = {
		.whole = rect_centred((struct size){rect_width(whole), side}, whole)};
	struct row_layout row = {
		.rest = plan.whole, .gap = metrics->gap, .mirrored = ui->right_to_left};

	plan.access = row_layout_take_end(&row, side);
	plan.home = row_layout_take_start(&row, side);
	for (int i = 0; i < STRIP_BUTTONS && choices->strip; i++)
		plan.strip[i] = row_layout_take_start(&row, side);
	if (languages > 1 && languages <= (has_space ? MAX_NAMES : MOST_NAMED_LANGUAGES))
		plan_names(&plan, ui, has_own_row ? &own_row : &row,
			   has_own_row || languages > MOST_NAMED_LANGUAGES);
	if (languages > 1 && !plan.name_count)
		plan_list(&plan, ui, has_own_row ? &own_row : &row, choices);
	plan.middle = (struct rect){row.rest.x0, whole.y0, row.rest.x1, whole.y1};
	return plan;
}

struct rect bar_middle(const struct ui *ui, const struct choices *choices)
{
	return plan_bar(ui, choices, false).middle;
}

bool bar_names_languages(const struct ui *ui, const struct choices *choices)
{
	return plan_bar(ui, choices, false).name_count;
}

static void add_strip(struct panel *panel, const struct bar_plan *plan,
		      struct command_handler handler)
{
	struct button_spec specs[STRIP_BUTTONS] = {
		command_button(handler, COMMAND_KEY + PRESS_PREVIOUS, "step-previous",
			       ui_step_icon(panel->ui, -1)),
		command_button(handler, COMMAND_KEY + PRESS_SELECT, "step-select", ICON_TICK),
		command_button(handler, COMMAND_KEY + PRESS_NEXT, "step-next",
			       ui_step_icon(panel->ui, 1)),
	};

	for (int i = 0; i < STRIP_BUTTONS; i++) {
		specs[i].look = BUTTON_PRIMARY;
		panel_add_button(panel, plan->strip[i], &specs[i]);
	}
}

static void add_names(struct panel *panel, const struct bar_plan *plan, int chosen,
		      struct command_handler handler)
{
	for (int i = 0; i < plan->name_count; i++) {
		struct button_spec spec = language_button(panel->ui, i, handler);

		spec.shrink = plan->shrink;
		button_set_lit(panel_add_button(panel, plan->names[i], &spec), i == chosen);
	}
}

static void add_buttons(struct panel *panel, const struct bar_plan *plan,
			const struct choices *choices, struct command_handler handler)
{
	struct button_spec home = command_button(handler, COMMAND_HOME, "home", ICON_HOME);
	struct button_spec access = command_button(handler, COMMAND_ACCESS, "access", ICON_ACCESS);
	struct button_spec list = list_button(panel->ui, choices, handler);

	if (rect_width(plan->list) == rect_height(plan->list))
		list.label = NULL;
	panel_add_button(panel, plan->home, &home);
	add_names(panel, plan, choices->language, handler);
	if (!rect_is_empty(plan->list))
		panel_add_button(panel, plan->list, &list);
	panel_add_button(panel, plan->access, &access);
}

static struct panel *create_panel(struct ui *ui, int z)
{
	struct panel *panel = panel_create(ui, z);

	panel_face_both_sides(panel);
	return panel;
}

void bar_init(struct bar *bar, struct ui *ui, const struct choices *choices, bool has_space,
	      struct command_handler handler)
{
	struct bar_plan plan = plan_bar(ui, choices, has_space);

	bar->buttons = create_panel(ui, Z_BAR);
	add_buttons(bar->buttons, &plan, choices, handler);
	if (choices->strip) {
		bar->strip = create_panel(ui, Z_STRIP);
		add_strip(bar->strip, &plan, handler);
	}
	bar->middle = turn_rect(layer_turn(panel_layer(bar->buttons)), plan.middle);
}

void bar_init_languages(struct bar *bar, struct ui *ui, const struct choices *choices, int z,
			int shift, struct command_handler handler)
{
	struct bar_plan plan = plan_bar(ui, choices, false);
	int travel = ui->right_to_left ? plan.whole.x1 - plan.names[0].x1
				       : plan.whole.x0 - plan.names[0].x0;

	for (int i = 0; i < plan.name_count; i++)
		plan.names[i] = rect_shift(plan.names[i], (struct point){travel * shift / 100, 0});
	bar->buttons = create_panel(ui, z);
	add_names(bar->buttons, &plan, choices->language, handler);
}

void bar_set_faint(struct bar *bar, const struct ui *ui, bool is_faint, moment now)
{
	enum { FAINT = 90, FADE_MS = 400, APPEAR_MS = 120 };

	if (bar->buttons)
		layer_fade(ui, panel_layer(bar->buttons), is_faint ? FAINT : 255,
			   ui_timing(ui, now, is_faint ? FADE_MS : APPEAR_MS, EASE_IN_OUT));
}

void bar_finish(struct bar *bar)
{
	panel_destroy(bar->buttons);
	panel_destroy(bar->strip);
	*bar = (struct bar){0};
}
