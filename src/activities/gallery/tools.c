#include "activities/gallery/tools.h"

#include "activities/gallery/browsing.h"
#include "ui/viewer.h"
#include "ui/widget.h"

/* Gives out squares from the start of a row, or the top of a column. */
struct tool_strip {
	struct row_layout row;
	bool is_column;
};

static int length_of(const struct metrics *metrics, int controls)
{
	return int_max(controls * (metrics->control + metrics->gap) - metrics->gap, 0);
}

static struct rect take(struct tool_strip *strip, int length)
{
	return strip->is_column ? rect_take_top(&strip->row.rest, length, strip->row.gap)
				: row_layout_take_start(&strip->row, length);
}

static struct tool_strip strip_in(const struct ui *ui, struct rect area, int length, bool is_column)
{
	int side = ui->metrics.control;
	struct size size = is_column ? (struct size){side, length} : (struct size){length, side};

	return (struct tool_strip){.row = {.rest = rect_centred(size, area),
					   .gap = ui->metrics.gap,
					   .mirrored = ui->right_to_left},
				   .is_column = is_column};
}

static struct tool_strip cut_strip(const struct ui *ui, struct rect *room, int controls)
{
	const struct metrics *metrics = &ui->metrics;
	int length = length_of(metrics, controls);
	struct row_layout row = {.rest = *room, .mirrored = ui->right_to_left};

	if (rect_width(*room) < rect_height(*room) || rect_height(*room) < length)
		return strip_in(ui, rect_take_foot(room, metrics->control, metrics->half_gap),
				length, false);
	row_layout_take_end(&row, metrics->margin);

	struct rect side = row_layout_take_end(&row, metrics->control);

	*room = row.rest;
	return strip_in(ui, side, length, true);
}

static struct button_spec back_spec(const struct ui *ui)
{
	return (struct button_spec){
		.icon = ICON_GRID, .name = "all-pictures", .label = ui_label(ui, "all-pictures")};
}

/* The way back is at the start and the zoom at the end. The steps are as near the middle as those
 * allow. Spare width goes first to the counter, then to the label, then to the arrows. */
static void spread_in_bar(const struct ui *ui, struct rect bar, struct tool_needs needs,
			  struct tool_plan *plan)
{
	const struct metrics *metrics = &ui->metrics;
	struct row_layout row = {.rest = bar, .gap = metrics->gap, .mirrored = ui->right_to_left};
	struct button_spec back = back_spec(ui);
	int spare = rect_width(bar) -
		    length_of(metrics, 2 * needs.has_steps + needs.has_back + 2 * needs.has_zoom);
	int extras[] = {needs.has_steps && needs.has_counter ? metrics->thumbnail : 0,
			needs.has_back ? ui_button_width(ui, &back) - metrics->control : 0,
			viewer_controls_length(ui, true) - viewer_controls_length(ui, false)};

	for (size_t i = 0; i < G_N_ELEMENTS(extras); i++) {
		extras[i] = extras[i] + (int)(i + 1) * metrics->near <= spare ? extras[i] : 0;
		spare -= extras[i];
	}
	if (needs.has_back)
		plan->back = row_layout_take_start(&row, metrics->control + extras[1]);
	if (needs.has_zoom)
		plan->zoom =
			row_layout_take_end(&row, viewer_controls_length(ui, false) + extras[2]);
	if (!needs.has_steps)
		return;

	int width = length_of(metrics, 2) + extras[0];
	int middle = ui->screen.is_table ? rect_centre(bar).x : ui->screen.size.width / 2;
	int air = int_min((rect_width(row.rest) - width) / 2, metrics->control);

	row.rest.x0 = int_clamp(middle - width / 2, row.rest.x0 + air, row.rest.x1 - air - width);
	row.rest.x1 = row.rest.x0 + width;
	plan->previous = row_layout_take_start(&row, metrics->control);
	plan->next = row_layout_take_end(&row, metrics->control);
	plan->counter = row.rest;
}

struct tool_plan tools_plan(const struct stage *stage, struct tool_needs needs)
{
	const struct ui *ui = stage->ui;
	const struct metrics *metrics = &ui->metrics;
	struct stage_side side = stage_near_side(stage);
	int holds = (rect_width(side.bar) + metrics->gap) / (metrics->control + metrics->gap);
	int steps = 2 * needs.has_steps + needs.has_back;
	struct tool_plan plan = {.room = stage->room, .is_in_bar = steps <= holds};
	int steps_out = plan.is_in_bar ? 0 : steps;
	bool is_zoom_out = needs.has_zoom && steps - steps_out + 2 > holds;

	spread_in_bar(ui, side.bar,
		      (struct tool_needs){.has_steps = needs.has_steps && plan.is_in_bar,
					  .has_counter = needs.has_counter,
					  .has_back = needs.has_back && plan.is_in_bar,
					  .has_zoom = needs.has_zoom && !is_zoom_out},
		      &plan);
	plan.zoom = turn_rect(side.to_screen, plan.zoom);
	if (!steps_out && !is_zoom_out)
		return plan;

	struct tool_strip strip = cut_strip(ui, &plan.room, steps_out + 2 * is_zoom_out);

	if (steps_out && needs.has_back)
		plan.back = take(&strip, metrics->control);
	if (steps_out && needs.has_steps) {
		plan.previous = take(&strip, metrics->control);
		plan.next = take(&strip, metrics->control);
	}
	if (is_zoom_out)
		plan.zoom = strip.row.rest;
	return plan;
}

/* `next` is added first, so that the keys' focus starts on it. */
struct tools tools_add(struct stage *stage, const struct tool_plan *plan, bool runs_down,
		       void (*pressed)(void *data, int tag, moment now), void *data)
{
	const struct ui *ui = stage->ui;
	enum icon forward = ui_step_icon(ui, 1);
	enum icon backward = ui_step_icon(ui, -1);
	struct button_spec specs[] = {
		{.name = "next", .icon = runs_down ? ICON_DOWN : forward, .tag = TOOL_NEXT},
		{.name = "previous", .icon = runs_down ? ICON_UP : backward, .tag = TOOL_PREVIOUS},
		back_spec(ui)};
	const struct rect areas[] = {plan->next, plan->previous, plan->back};
	struct button *buttons[G_N_ELEMENTS(specs)] = {0};
	struct panel *panel = stage_add_panel(stage, Z_TOOLS);

	if (plan->is_in_bar)
		panel_face_both_sides(panel);
	for (size_t i = 0; i < G_N_ELEMENTS(specs); i++) {
		specs[i].pressed = pressed;
		specs[i].data = data;
		if (!rect_is_empty(areas[i]))
			buttons[i] = panel_add_button(panel, areas[i], &specs[i]);
	}
	return (struct tools){.panel = panel,
			      .next = buttons[0],
			      .previous = buttons[1],
			      .counter_area = plan->counter};
}

void tools_show_count(struct tools *tools, int number, int count)
{
	g_autofree char *words = number ? g_strdup_printf("%d / %d", number, count)
					: g_strdup_printf("– / %d", count);
	struct text text = {.words = words,
			    .role = TEXT_SMALL,
			    .colour = tools->panel->ui->theme.on_background_muted,
			    .across = ALIGN_CENTRE,
			    .down = ALIGN_CENTRE};

	g_clear_pointer(&tools->counter, sprite_destroy);
	if (!rect_is_empty(tools->counter_area))
		tools->counter = panel_add_text(tools->panel, tools->counter_area, &text);
}
