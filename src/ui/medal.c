#include "ui/medal.h"

#include "ui/hotspot.h"
#include "ui/widget.h"

struct medal_plan medal_plan_in(const struct ui *ui, const char *const words[MEDAL_LINES],
				struct size room)
{
	const struct metrics *metrics = &ui->metrics;
	bool is_plain = ui->theme.is_plain;
	bool is_low = room.height < metrics->block;
	bool is_grand = !is_plain && !is_low && room.width >= metrics->column;
	const enum text_role roles[MEDAL_LINES] = {is_grand ? TEXT_DISPLAY : TEXT_HEADING,
						   TEXT_BODY, TEXT_SMALL};
	int pad = int_min(metrics->near, size_shorter(room) / 12);
	int cross = ui_close_side(ui);
	int star = is_plain || is_low ? 0 : int_max(2 * pad, cross * 3 / 4);
	/* The cross has a row of its own or the star's, or else a column on each side. */
	bool has_top_row = star || room.width < metrics->narrow_column;
	int top = has_top_row ? int_max(star + pad / 2, cross * 4 / 5) : pad;
	int side = has_top_row ? pad * 3 / 2 : cross;
	struct size line_room = {
		int_max(room.width - 2 * side, 1),
		int_max((room.height - top - pad) / (words[MEDAL_CREDIT] ? 3 : 2), 1)};
	struct medal_plan plan = {.size = {star + 2 * cross, top},
				  .percent = 100,
				  .ink = is_plain ? ui->theme.on_panel : ui->theme.on_accent};

	for (int i = 0; i < MEDAL_LINES; i++) {
		plan.texts[i] = (struct text){.words = words[i],
					      .role = roles[i],
					      .colour = plan.ink,
					      .across = ALIGN_CENTRE};

		struct size size = ui_shrink_text(ui, &plan.texts[i], line_room, &plan.percent);

		plan.lines[i] = rect_at((struct point){0, plan.size.height}, size);
		plan.size.width = int_max(plan.size.width, size.width + 2 * side);
		plan.size.height += size.height;
	}
	plan.size.height += pad;
	for (int i = 0; i < MEDAL_LINES; i++)
		plan.lines[i] = rect_shift(
			plan.lines[i],
			(struct point){(plan.size.width - rect_width(plan.lines[i])) / 2, 0});
	plan.star =
		rect_at((struct point){(plan.size.width - star) / 2, pad / 2}, size_square(star));
	return plan;
}

static struct bitmap draw_ground(const struct ui *ui, const struct medal_plan *plan)
{
	struct bitmap ground = bitmap_create(plan->size);
	struct rect whole = rect_of(plan->size);
	int radius = int_min(ui->metrics.large_radius, size_shorter(plan->size) / 6);

	shape_rounded(&ground, whole, radius, ui->theme.accent);
	shape_outline(&ground, whole, radius, ui->metrics.thin_line, ui->theme.panel);
	if (!rect_is_empty(plan->star))
		shape_icon(&ground, plan->star, ICON_STAR, plan->ink);
	return ground;
}

void panel_add_medal(struct panel *panel, struct point at, const struct medal_plan *plan)
{
	const struct ui *ui = panel->ui;

	if (ui->theme.is_plain)
		panel_add_plate(panel, rect_at(at, plan->size), ui->theme.panel);
	else
		sprite_set_touch(layer_add_sprite(panel->layer,
						  KEPT_IMAGE(ui, draw_ground(ui, plan),
							     "medal %dx%d %d", plan->size.width,
							     plan->size.height, plan->star.y1),
						  at),
				 TOUCH_BLOCKS);
	for (int i = 0; i < MEDAL_LINES; i++)
		if (!rect_is_empty(plan->lines[i]))
			panel_add_text(panel, rect_shift(plan->lines[i], at), &plan->texts[i]);
}
