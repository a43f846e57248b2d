#include "activities/jigsaw/pointer.h"

enum { ROUNDS = 2, FADE_MS = 200, PAUSE_MS = 450, MOVE_MS = 900 };
enum { ROUND_MS = 2 * PAUSE_MS + MOVE_MS + FADE_MS };

void pointer_show(struct jigsaw_pointer *pointer, struct stage *stage)
{
	const struct ui *ui = stage->ui;
	int side = ui->metrics.control;
	struct image *hand =
		KEPT_IMAGE(ui, badge_render(side, ICON_HAND, ui->theme.accent, ui->theme.on_accent),
			   "jigsaw hand %d", side);

	*pointer = (struct jigsaw_pointer){
		.ui = ui,
		.hand = layer_add_sprite(stage_add_layer(stage, Z_JIGSAW_HINT), hand,
					 (struct point){0})};
	pointer_stop(pointer);
}

void pointer_start(struct jigsaw_pointer *pointer, struct vector from, struct vector to,
		   moment start)
{
	pointer->from = from;
	pointer->to = to;
	pointer->start = start;
}

void pointer_stop(struct jigsaw_pointer *pointer)
{
	pointer->start = NEVER;
	sprite_set_visible(pointer->hand, false);
}

/* With less motion it stands at one end and then at the other. */
void pointer_update(struct jigsaw_pointer *pointer, moment now)
{
	if (pointer->start == NEVER || !ui_is_due(pointer->ui, pointer->start, now))
		return;
	if (now >= pointer->start + millis(ROUNDS) * ROUND_MS) {
		pointer_stop(pointer);
		return;
	}

	int ms = (int)((now - pointer->start) / millis(1) % ROUND_MS);
	double way = ease(EASE_IN_OUT, int_clamp(ms - PAUSE_MS, 0, MOVE_MS) / (double)MOVE_MS);
	int opacity = 255 * int_min(int_min(ms, ROUND_MS - ms), FADE_MS) / FADE_MS;

	if (pointer->ui->reduced_motion) {
		way = round(way);
		opacity = 255;
	}
	sprite_centre(pointer->hand, vector_round(vector_add(vector_scale(pointer->from, 1 - way),
							     vector_scale(pointer->to, way))));
	sprite_set_opacity(pointer->hand, opacity);
	sprite_set_visible(pointer->hand, true);
	ui_wake_at(pointer->ui, now);
}
