#include "activities/pairs/prompt.h"

#include "base/memory.h"
#include "ui/panel.h"

static struct panel *add_side(struct stage *stage, struct rect area, enum rotation facing)
{
	const struct ui *ui = stage->ui;
	struct panel *panel = stage_add_panel(stage, Z_GAME + 1);
	struct rect own = rect_of(size_rotate(rect_size(area), facing));

	if (ui->screen.is_table)
		own.y0 = own.y1 / 2;
	layer_set_turn(panel_layer(panel), turn_into(facing, area));
	panel_add_text(panel, own,
		       &(struct text){.words = ui_label(ui, "pairs"),
				      .role = TEXT_HEADING,
				      .colour = ui->theme.on_background,
				      .across = ALIGN_CENTRE,
				      .down = ALIGN_CENTRE});
	return panel;
}

struct pairs_prompt pairs_prompt_show(struct stage *stage, struct rect area)
{
	const struct screen *screen = &stage->ui->screen;
	enum rotation near = screen_near_facing(screen);
	struct pairs_prompt prompt = {.sides[0] = add_side(stage, area, near)};

	if (screen->is_table)
		prompt.sides[1] = add_side(stage, area, facing_opposite(near));
	return prompt;
}

void pairs_prompt_hide(const struct pairs_prompt *prompt)
{
	for (int i = 0; i < COUNT_OF(prompt->sides) && prompt->sides[i]; i++)
		layer_set_visible(panel_layer(prompt->sides[i]), false);
}
