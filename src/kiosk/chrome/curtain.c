#include "kiosk/chrome/curtain.h"

#include "kiosk/chrome/state.h"

enum { DOTS = 3, PATIENCE_MS = 350, BEAT_MS = 350, DIM_DOT = 70 };

struct curtain {
	const struct ui *ui;
	struct layer *layer;
	struct sprite *dots[DOTS];
	struct tween opacity;
	moment closed_at;
	bool awaited;
	bool lingers; /* shut for one more frame, which has a new view to build */
};

static void add_dots(struct curtain *curtain, struct stage *stage)
{
	const struct ui *ui = stage->ui;
	int side = int_max(ui->metrics.badge / 2, 2);
	struct bitmap bitmap = bitmap_create(size_square(side));
	struct point middle = rect_origin(rect_centred(bitmap.size, rect_of(ui->screen.size)));

	shape_rounded(&bitmap, rect_of(bitmap.size), side / 2, ui->theme.accent);

	struct image *dot = stage_add_image(stage, bitmap);

	for (int i = 0; i < DOTS; i++)
		curtain->dots[i] = layer_add_sprite(
			curtain->layer, dot,
			point_add(middle, (struct point){(i - DOTS / 2) * 2 * side, 0}));
}

static void curtain_step(void *data, moment now)
{
	struct curtain *curtain = data;
	int opacity = (int)lround(ui_follow(curtain->ui, &curtain->opacity, now));
	moment first_beat = curtain->awaited && curtain->closed_at != NEVER
				    ? curtain->closed_at + millis(PATIENCE_MS)
				    : NEVER;
	int64_t beats = now < first_beat ? 0 : 1 + (now - first_beat) / millis(BEAT_MS);

	if (curtain->lingers) {
		opacity = 255;
		curtain->lingers = false;
		ui_wake_at(curtain->ui, now);
	}
	layer_set_opacity(curtain->layer, opacity);
	layer_set_visible(curtain->layer, opacity > 0);
	for (int i = 0; i < DOTS; i++) {
		sprite_set_visible(curtain->dots[i], beats > 0);
		sprite_set_opacity(curtain->dots[i], (beats - 1) % DOTS == i ? 255 : DIM_DOT);
	}
	ui_wake_at(curtain->ui, first_beat + beats * millis(BEAT_MS));
}

struct curtain *curtain_create(struct stage *stage, bool closed, moment now)
{
	struct curtain *curtain = stage_allocate(stage, 1, sizeof *curtain);

	*curtain = (struct curtain){.ui = stage->ui,
				    .layer = stage_add_layer(stage, Z_CURTAIN),
				    .opacity = tween_at_rest(closed ? 255 : 0),
				    .closed_at = closed ? now : NEVER};
	layer_add_solid(curtain->layer, rect_of(stage->ui->screen.size),
			stage->ui->theme.background);
	add_dots(curtain, stage);
	layer_animate(stage->ui, curtain->layer, curtain_step, curtain, NULL);
	return curtain;
}

void curtain_set(struct curtain *curtain, bool closed, bool awaited, moment now, moment length)
{
	curtain->awaited = awaited;
	if (closed == (curtain->closed_at != NEVER))
		return;
	curtain->closed_at = closed ? now : NEVER;
	curtain->lingers = !closed && length;
	/* What was there is gone by now, whether or not a frame showed it go. */
	if (!closed)
		curtain->opacity = tween_at_rest(255);
	tween_to(&curtain->opacity, closed ? 255 : 0,
		 (struct timing){.start = length ? now : 0, .length = length, .easing = EASE_OUT});
}
