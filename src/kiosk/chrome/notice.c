#include "kiosk/chrome/notice.h"

#include "base/memory.h"
#include "kiosk/chrome/state.h"
#include "ui/widget.h"

#include <stdlib.h>

struct notice {
	struct panel *panel;
	struct sprite *track, *fill;
};

static struct sprite *add_pill(struct panel *panel, struct rect area, uint32_t colour)
{
	struct bitmap bitmap = bitmap_create(rect_size(area));

	shape_rounded(&bitmap, rect_of(bitmap.size), bitmap.size.height / 2, colour);
	return layer_add_bitmap(panel_layer(panel), &bitmap, rect_origin(area));
}

struct notice *notice_create(struct ui *ui, const char *heading, const char *message,
			     const char *language)
{
	struct notice *notice = memory_create(1, sizeof *notice);
	struct rect screen = rect_of(ui->screen.size);
	int unit = int_max((int)ui_capital(ui, TEXT_BODY), 1);
	struct size room = {int_min(60 * unit, screen.x1 - 5 * unit), screen.y1 - 12 * unit};
	struct text words = {.words = message,
			     .role = heading ? TEXT_BODY : TEXT_HEADING,
			     .colour = ui->theme.on_panel,
			     .across = heading ? ALIGN_START : ALIGN_CENTRE,
			     .language = language};
	struct size size = ui_measure_text(ui, &words, room);
	struct rect area = rect_centred((struct size){room.width, size.height}, screen);
	struct rect bar = rect_centred((struct size){room.width * 2 / 3, unit}, screen);

	notice->panel = panel_create(ui, Z_NOTICE);
	sprite_set_touch(layer_add_solid(panel_layer(notice->panel), screen, ui->theme.background),
			 TOUCH_BLOCKS);
	panel_add_plate(notice->panel,
			(struct rect){area.x0 - 3 * unit / 2, area.y0 - (heading ? 5 : 2) * unit,
				      area.x1 + 3 * unit / 2, area.y1 + 2 * unit},
			ui->theme.panel);
	if (heading)
		panel_add_text(notice->panel,
			       (struct rect){area.x0, area.y0 - 4 * unit, area.x1, area.y0 - unit},
			       &(struct text){.words = heading,
					      .role = TEXT_HEADING,
					      .colour = ui->theme.on_panel,
					      .across = ALIGN_START,
					      .down = ALIGN_END,
					      .language = language});
	panel_add_text(notice->panel, area, &words);
	bar = rect_shift(bar, (struct point){0, area.y1 + 4 * unit - bar.y0});
	notice->track = add_pill(notice->panel, bar, ui->theme.raised);
	notice->fill = add_pill(notice->panel, bar, ui->theme.accent);
	notice_set_progress(notice, -1);
	return notice;
}

void notice_destroy(struct notice *notice)
{
	if (notice)
		panel_destroy(notice->panel);
	free(notice);
}

void notice_set_progress(struct notice *notice, double progress)
{
	bool shown = progress >= 0 && progress <= 1;
	struct rect part = rect_of(image_size(sprite_image(notice->fill)));

	part.x1 = shown ? (int)lround(part.x1 * progress) : 0;
	sprite_set_source(notice->fill, part);
	sprite_set_visible(notice->track, shown);
}

struct panel *notice_show_apology(struct ui *ui, enum rotation facing)
{
	struct panel *panel = panel_create(ui, Z_CAPTION);
	struct rect screen = rect_of(size_rotate(ui->screen.size, facing));
	int unit = int_max((int)ui_capital(ui, TEXT_BODY), 1);
	struct text words = {.words = ui_label(ui, "cannot-play"),
			     .role = TEXT_HEADING,
			     .colour = ui->theme.on_accent,
			     .across = ALIGN_CENTRE,
			     .down = ALIGN_CENTRE};
	struct size room = {screen.x1 - 6 * unit, screen.y1 / 3};
	struct size size = ui_measure_text(ui, &words, room);

	panel_face(panel, facing);
	panel_add_plate(panel, rect_inset(rect_centred(size, screen), -3 * unit / 2),
			ui->theme.accent);
	panel_add_text(panel, rect_centred(room, screen), &words);
	layer_set_touch_through(panel_layer(panel), true);
	return panel;
}
