#include "kiosk/chrome/countdown.h"

#include "base/memory.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/chrome/sheet.h"
#include "ui/widget.h"

struct countdown {
	struct ui *ui;
	struct panel *panel;
	struct rect dial_area;
	struct sprite *dial, *number;
	moment reset_at;
	int seconds_shown;
};

static void show_seconds(struct countdown *countdown, int count)
{
	const struct theme *theme = &countdown->ui->theme;
	struct rect area = countdown->dial_area;
	struct bitmap dial = bitmap_create(rect_size(area));
	int side = dial.size.width;
	int line = int_max(side / 11, 1);
	char digits[16];

	shape_outline(&dial, rect_of(dial.size), side / 2, line,
		      colour_mix(theme->panel, theme->on_panel, 30));
	shape_arc(&dial, rect_of(dial.size), line, (double)count / COUNTDOWN_SECONDS,
		  theme->accent);
	g_snprintf(digits, sizeof digits, "%d", count);
	sprite_destroy(countdown->dial);
	sprite_destroy(countdown->number);
	countdown->dial = layer_add_bitmap(panel_layer(countdown->panel), &dial, rect_origin(area));
	countdown->number = panel_add_text(countdown->panel, rect_inset(area, line),
					   &(struct text){.words = digits,
							  .role = TEXT_DISPLAY,
							  .colour = theme->on_panel,
							  .across = ALIGN_CENTRE,
							  .down = ALIGN_CENTRE});
	countdown->seconds_shown = count;
}

static void countdown_step(void *data, moment now)
{
	struct countdown *countdown = data;
	int left = (int)((countdown->reset_at - now + seconds(1) - 1) / seconds(1));

	left = int_clamp(left, 1, COUNTDOWN_SECONDS);
	if (left != countdown->seconds_shown)
		show_seconds(countdown, left);
	if (left > 1)
		ui_wake_at(countdown->ui, countdown->reset_at - seconds(left - 1));
}

struct panel *countdown_show(struct ui *ui, moment reset_at, enum rotation facing)
{
	struct countdown *countdown = memory_create(1, sizeof *countdown);
	struct screen screen = screen_from_side(&ui->screen);
	struct rect room = bar_room(&screen, ui->exhibit);
	int unit = int_max((int)ui_capital(ui, TEXT_BODY), 1);
	struct size size = {int_min(34 * unit, rect_width(room) * 9 / 10),
			    int_min(20 * unit, rect_height(room) * 19 / 20)};
	struct rect plate = rect_centred(size, room);
	struct rect inner = rect_inset(plate, size.height / 12);
	int height = rect_height(inner);
	struct rect dial = {inner.x0, inner.y0, inner.x1, inner.y0 + height / 2};
	struct rect heading = {inner.x0, dial.y1 + height / 25, inner.x1, inner.y1 - height / 5};
	struct rect advice = {inner.x0, heading.y1, inner.x1, inner.y1};

	*countdown = (struct countdown){
		.ui = ui,
		.panel = panel_create(ui, Z_COUNTDOWN),
		.dial_area = rect_centred((struct size){height / 2, height / 2}, dial),
		.reset_at = reset_at};
	panel_face(countdown->panel, facing);
	panel_add_veil(countdown->panel, ui);
	panel_add_plate(countdown->panel, plate, ui->theme.panel);
	panel_add_text(countdown->panel, heading,
		       &(struct text){.words = ui_label(ui, "still-there"),
				      .role = TEXT_DISPLAY,
				      .colour = ui->theme.on_panel,
				      .across = ALIGN_CENTRE,
				      .down = ALIGN_CENTRE});
	panel_add_text(countdown->panel, advice,
		       &(struct text){.words = ui_label(ui, "carry-on"),
				      .role = TEXT_BODY,
				      .colour = ui->theme.on_panel_muted,
				      .across = ALIGN_CENTRE,
				      .down = ALIGN_CENTRE});
	show_seconds(countdown, COUNTDOWN_SECONDS);
	layer_animate(ui, panel_layer(countdown->panel), countdown_step, countdown, free);
	return countdown->panel;
}
