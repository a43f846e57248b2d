#include "games/layered/finale.h"

#include "base/memory.h"
#include "ui/confetti.h"
#include "ui/panel.h"
#include "ui/tween.h"

#include <stdlib.h>

enum { PAUSE_MS = 500, RISE_MS = 300 };

static const struct label well_done = WELL_DONE_LABEL;
static const struct label play_again = PLAY_AGAIN_LABEL;

struct finale {
	const struct stage *stage;
	struct confetti *confetti;
	struct panel *panel;
	struct rect area;
	struct tween shown;
};

static void add_card(struct finale *finale, const struct finale_spec *spec)
{
	const struct ui *ui = finale->stage->ui;
	struct rect room = rect_inset(finale->stage->room, ui->metrics.margin);
	struct obstacles obstacles = {.rather_not = *spec->avoid};
	struct card_spec card = {.title = ui_label(ui, &well_done),
				 .text = ui_label(ui, spec->praise),
				 .credit = ui_text(ui, spec->activity->settings, "credit"),
				 .touches_pass = true};

	finale->area = obstacles_place(&obstacles, ui->screen.size, room,
				       ui_measure_card(ui, &card, rect_size(room)), spec->near);
	panel_add_card(finale->panel, finale->area, &card);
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
	if (spec->celebrates)
		finale->confetti = confetti_create(stage->ui, spec->near, spec->seed, now);
	if (spec->attract)
		return finale;
	finale->panel = panel_create(stage->ui, Z_CARD + 20);
	add_card(finale, spec);
	add_button(finale, spec);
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

struct rect finale_area(const struct finale *finale)
{
	return finale->area;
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
	layer_set_opacity(layer, (int)(255 * shown));
	layer_move(layer,
		   (struct point){0, (int)((1 - shown) * finale->stage->ui->metrics.margin)});
	return moment_earlier(wake, tween_wake(&finale->shown, now));
}
