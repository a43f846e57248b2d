#include "kiosk/chrome/curtain.h"

#include "base/memory.h"
#include "kiosk/chrome/state.h"
#include "ui/tween.h"

#include <stdlib.h>

enum { DOTS = 3, PATIENCE_MS = 350, BEAT_MS = 350, DIM_DOT = 70 };

struct curtain {
	struct layer *layer;
	struct sprite *dots[DOTS];
	struct tween opacity;
	moment closed_at;
};

static void add_dots(struct curtain *curtain, const struct ui *ui)
{
	int side = int_max(ui->metrics.control / 3, 2);
	struct bitmap bitmap = bitmap_create((struct size){side, side});
	struct point middle = rect_origin(rect_centred(bitmap.size, rect_of(ui->screen.size)));

	shape_rounded(&bitmap, rect_of(bitmap.size), side / 2, ui->theme.accent);

	struct image *dot = image_create(&bitmap, ui->screen.rotation);

	for (int i = 0; i < DOTS; i++)
		curtain->dots[i] = layer_add_sprite(
			curtain->layer, dot,
			point_add(middle, (struct point){(i - DOTS / 2) * 2 * side, 0}));
	image_release(dot);
}

struct curtain *curtain_create(struct ui *ui, bool closed, moment now)
{
	struct curtain *curtain = memory_create(1, sizeof *curtain);

	curtain->layer = scene_add_layer(ui->scene, Z_CURTAIN);
	curtain->opacity = tween_at_rest(closed ? 255 : 0);
	curtain->closed_at = closed ? now : NEVER;
	layer_add_solid(curtain->layer, rect_of(ui->screen.size), ui->theme.background);
	add_dots(curtain, ui);
	return curtain;
}

void curtain_destroy(struct curtain *curtain)
{
	if (curtain)
		layer_destroy(curtain->layer);
	free(curtain);
}

void curtain_set(struct curtain *curtain, bool closed, moment now, moment length)
{
	if (closed == (curtain->closed_at != NEVER))
		return;
	curtain->closed_at = closed ? now : NEVER;
	/* What was there is gone by now, whether or not a frame showed it go. */
	if (!closed)
		curtain->opacity = tween_at_rest(255);
	tween_to(&curtain->opacity, closed ? 255 : 0, now, length, EASE_OUT);
}

moment curtain_advance(struct curtain *curtain, bool awaited, moment now)
{
	int opacity = (int)lround(tween_value(&curtain->opacity, now));
	moment wake = tween_wake(&curtain->opacity, now);
	moment first_beat = awaited && curtain->closed_at != NEVER
				    ? curtain->closed_at + millis(PATIENCE_MS)
				    : NEVER;
	int64_t beats = now < first_beat ? 0 : 1 + (now - first_beat) / millis(BEAT_MS);

	layer_set_opacity(curtain->layer, opacity);
	layer_set_visible(curtain->layer, opacity > 0);
	for (int i = 0; i < DOTS; i++) {
		sprite_set_visible(curtain->dots[i], beats > 0);
		sprite_set_opacity(curtain->dots[i], (beats - 1) % DOTS == i ? 255 : DIM_DOT);
	}
	return moment_earlier(wake, first_beat + beats * millis(BEAT_MS));
}
