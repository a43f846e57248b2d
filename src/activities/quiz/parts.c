#include "activities/quiz/parts.h"

#include "ui/widget.h"

/* White has a contrast of over 4.5:1 with both. */
static const uint32_t green = 0xff1b7f45, red = 0xffc2362b, white = 0xffffffff;

struct panel *quiz_sheet_add_panel(struct quiz_sheet *sheet, int z)
{
	struct panel *panel = stage_add_panel(&sheet->stage, z);

	panel_face(panel, sheet->facing);
	g_ptr_array_add(sheet->panels, panel);
	return panel;
}

enum answer_mark mark_of(const struct asked *asked)
{
	if (!asked->given)
		return MARK_OPEN;
	return !asked->right ? MARK_VOTE : asked->given == asked->right ? MARK_RIGHT : MARK_WRONG;
}

uint32_t mark_colour(const struct theme *theme, enum answer_mark mark)
{
	return mark == MARK_RIGHT ? green : mark == MARK_WRONG ? red : theme->accent;
}

static struct bitmap draw_mark(const struct theme *theme, int side, enum answer_mark mark,
			       uint32_t ink)
{
	struct bitmap bitmap = bitmap_create(size_square(side));
	struct rect whole = rect_of(bitmap.size);
	struct rect ring = rect_inset(whole, side / 6);
	uint32_t colour = mark_colour(theme, mark);

	if (mark == MARK_OPEN || mark == MARK_CURRENT) {
		shape_outline(&bitmap, ring, rect_width(ring) / 2,
			      mark == MARK_OPEN ? side / 20 + 1 : side / 5,
			      mark == MARK_OPEN ? ink : colour);
		return bitmap;
	}
	shape_rounded(&bitmap, whole, mark == MARK_WRONG ? side / 6 : side / 2, colour);
	if (mark == MARK_VOTE)
		shape_icon(&bitmap, rect_inset(whole, side / 5), ICON_ONE_PLAYER, theme->on_accent);
	else
		shape_icon(&bitmap, rect_inset(whole, side / 5),
			   mark == MARK_RIGHT ? ICON_TICK : ICON_CLOSE, white);
	return bitmap;
}

void panel_add_mark(struct panel *panel, struct rect area, enum answer_mark mark, uint32_t ink)
{
	const struct ui *ui = panel->ui;
	int side = int_max(size_shorter(rect_size(area)), 1);

	layer_add_sprite(panel_layer(panel),
			 KEPT_IMAGE(ui, draw_mark(&ui->theme, side, mark, ink), "mark %d %d %x",
				    side, mark, ink),
			 rect_origin(rect_centred(size_square(side), area)));
}

static void add_count(struct panel *panel, struct rect area, const struct quiz_round *round)
{
	g_autofree char *words = g_strdup_printf("%d/%d", round->current + 1, round->count);

	panel_add_text(panel, area,
		       &(struct text){.words = words,
				      .role = TEXT_BUTTON,
				      .colour = panel->ui->theme.on_background_muted,
				      .down = ALIGN_CENTRE});
}

void panel_add_progress(struct panel *panel, struct rect area, const struct quiz_round *round,
			int largest, enum align across)
{
	const struct ui *ui = panel->ui;
	int pitch = int_min(rect_width(area) / round->count, largest * 6 / 5);
	struct row_layout row = {.rest = area, .gap = pitch / 6, .mirrored = ui->right_to_left};

	if (round->count < 2)
		return;
	if (pitch < ui->metrics.near / 2) {
		if (round->current < round->count)
			add_count(panel, area, round);
		return;
	}
	if (across == ALIGN_CENTRE)
		row.rest = rect_centred(
			(struct size){round->count * pitch - row.gap, rect_height(area)}, area);
	for (int i = 0; i < round->count; i++)
		panel_add_mark(panel, row_layout_take_start(&row, pitch - row.gap),
			       i == round->current ? MARK_CURRENT : mark_of(&round->all[i]),
			       ui->theme.on_background_muted);
}

int control_width(const struct ui *ui, const char *label)
{
	return ui_button_width(ui, &(struct button_spec){.icon = ICON_NEXT, .label = label});
}

void panel_add_control(struct panel *panel, struct rect area, enum icon icon, const char *label)
{
	panel_add_button(panel, area,
			 &(struct button_spec){.look = label ? BUTTON_PRIMARY : BUTTON_PLAIN,
					       .icon = icon,
					       .label = label});
	layer_set_touch_through(panel_layer(panel), true);
}
