#include "activities/layered/finale.h"

#include "base/memory.h"
#include "ui/confetti.h"
#include "ui/panel.h"
#include "ui/tween.h"

#include <stdlib.h>

enum { PAUSE_MS = 500, RISE_MS = 300, LINES = 3 };

static const struct label well_done = WELL_DONE_LABEL;
static const struct label play_again = PLAY_AGAIN_LABEL;

struct finale {
	const struct stage *stage;
	struct confetti *confetti;
	struct panel *panel;
	struct notes *notes;
	struct sprite *medal;
	struct rect area;
	struct tween shown;
};

/* A star, and beneath it whichever of the lines are given. */
static struct bitmap draw_medal(const struct ui *ui, const char *const words[LINES],
				struct size room)
{
	static const enum text_role roles[LINES] = {TEXT_DISPLAY, TEXT_BODY, TEXT_SMALL};
	int pad = int_min(ui->metrics.control / 2, room.height / 12);
	int star = 2 * pad;
	struct size line_room = {room.width - 4 * pad, (room.height - 2 * pad - star) / LINES};
	struct size size = {star, star + pad * 3 / 2};
	struct bitmap lines[LINES] = {0};

	for (int i = 0; i < LINES && words[i]; i++) {
		struct text text = {words[i], roles[i], ui->theme.on_accent, ALIGN_CENTRE};

		lines[i] = ui_render_text(ui, &text, line_room);
		size.width = int_max(size.width, lines[i].size.width + 3 * pad);
		size.height += lines[i].size.height;
	}

	struct bitmap medal = bitmap_create(size);
	int y = star + pad / 2;

	shape_rounded(&medal, rect_of(size), pad, ui->theme.accent);
	shape_outline(&medal, rect_of(size), pad, int_max(pad / 8, 1), ui->theme.panel);
	shape_icon(&medal,
		   rect_at((struct point){(size.width - star) / 2, pad / 2},
			   (struct size){star, star}),
		   ICON_STAR, ui->theme.on_accent);
	for (int i = 0; i < LINES; i++) {
		bitmap_draw(&medal, &lines[i],
			    (struct point){(size.width - lines[i].size.width) / 2, y}, 255);
		y += lines[i].size.height;
		bitmap_finish(&lines[i]);
	}
	return medal;
}

static void add_card(struct finale *finale, const struct finale_spec *spec)
{
	const struct ui *ui = finale->stage->ui;
	struct rect room = rect_inset(finale->stage->room, ui->metrics.margin);
	struct obstacles obstacles = {.rather_not = *spec->avoid};
	const char *words[LINES] = {ui_label(ui, &well_done), ui_label(ui, spec->praise),
				    ui_text(ui, spec->activity->settings, "credit")};
	struct size largest = {int_min(rect_width(room), 10 * ui->metrics.control),
			       rect_height(room) * 3 / 5};
	struct bitmap medal = draw_medal(ui, words, largest);

	room.y0 = int_clamp(spec->top, room.y0, room.y1 - medal.size.height);
	finale->area = obstacles_place(&obstacles, ui->screen.size, room, medal.size, spec->near);
	finale->medal =
		layer_add_bitmap(panel_layer(finale->panel), &medal, rect_origin(finale->area));
}

/* Low down, where everyone can reach it and no tap that was meant for the game will land. */
static void add_button(struct finale *finale, const struct finale_spec *spec)
{
	const struct stage *stage = finale->stage;
	const struct metrics *metrics = &stage->ui->metrics;
	struct button_spec button = {.look = BUTTON_PRIMARY,
				     .icon = ICON_AGAIN,
				     .label = ui_label(stage->ui, &play_again),
				     .pressed = spec->again,
				     .data = spec->data};
	struct rect row = stage->bar;

	if (rect_width(row) < metrics->control)
		row = (struct rect){stage->room.x0, stage->room.y1 - metrics->control,
				    stage->room.x1, stage->room.y1};

	struct size size = {int_min(ui_button_width(stage->ui, &button), rect_width(row)),
			    metrics->control};

	panel_add_button(finale->panel, rect_centred(size, row), &button);
}

struct finale *finale_create(const struct stage *stage, const struct finale_spec *spec, moment now)
{
	struct finale *finale = memory_create(1, sizeof *finale);

	finale->stage = stage;
	finale->notes = spec->notes;
	if (spec->celebrates)
		finale->confetti = confetti_create(stage->ui, spec->near, spec->seed, now);
	if (spec->attract)
		return finale;
	finale->panel = panel_create(stage->ui, Z_KIOSK - 1);
	add_card(finale, spec);
	add_button(finale, spec);
	if (spec->notes)
		notes_reserve(spec->notes, finale->area, now);
	tween_to(&finale->shown, 1, spec->celebrates ? now + millis(PAUSE_MS) : now,
		 spec->celebrates ? ui_duration(stage->ui, millis(RISE_MS)) : 0, EASE_OUT);
	return finale;
}

void finale_destroy(struct finale *finale)
{
	if (!finale)
		return;
	confetti_destroy(finale->confetti);
	panel_destroy(finale->panel);
	free(finale);
}

moment finale_advance(struct finale *finale, moment now)
{
	if (!finale)
		return NEVER;

	moment wake = confetti_advance(finale->confetti, now);

	if (!finale->panel)
		return wake;

	struct layer *layer = panel_layer(finale->panel);
	double shown = tween_value(&finale->shown, now);

	layer_set_visible(layer, now >= finale->shown.start);
	if (now < finale->shown.start)
		return moment_earlier(wake, finale->shown.start);
	sprite_set_visible(finale->medal,
			   !finale->notes || !notes_overlap(finale->notes, finale->area));
	layer_set_opacity(layer, (int)(255 * shown));
	layer_move(layer,
		   (struct point){0, (int)((1 - shown) * finale->stage->ui->metrics.margin)});
	return moment_earlier(wake, tween_wake(&finale->shown, now));
}
