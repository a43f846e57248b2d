#include "kiosk/chrome/ripples.h"

#include "base/memory.h"
#include "kiosk/chrome/state.h"

#include <glib.h>
#include <stdlib.h>

enum { AT_ONCE = 10, STAGES = 12, STAGE_MS = 20, STAGES_A_SIZE = 2 };

struct ripple {
	struct sprite *sprite;
	struct point at;
	moment start;
};

struct ripples {
	struct ui *ui;
	struct layer *layer;
	struct image *sizes[STAGES / STAGES_A_SIZE]; /* each drawn when first needed */
	struct ripple all[AT_ONCE];
	int next;
};

struct ripples *ripples_create(struct ui *ui)
{
	struct ripples *ripples = memory_create(1, sizeof *ripples);

	ripples->ui = ui;
	ripples->layer = scene_add_layer(ui->scene, Z_RIPPLES);
	return ripples;
}

void ripples_destroy(struct ripples *ripples)
{
	if (!ripples)
		return;
	layer_destroy(ripples->layer);
	for (int i = 0; i < COUNT_OF(ripples->sizes); i++)
		image_release(ripples->sizes[i]);
	free(ripples);
}

/* Wider than the fingertip that covers it, and light on dark, so that it shows on any art. */
static struct image *stage_image(struct ripples *ripples, int stage)
{
	const struct ui *ui = ripples->ui;
	int size = stage / STAGES_A_SIZE;

	if (ripples->sizes[size])
		return ripples->sizes[size];

	int radius = ui->metrics.control * (STAGES + size) / (2 * STAGES) + 2;
	int line = int_max(ui->metrics.control / 20, 2);
	struct bitmap bitmap = bitmap_create((struct size){2 * radius, 2 * radius});

	shape_outline(&bitmap, rect_of(bitmap.size), radius, line + 2, 0x50000000);
	shape_outline(&bitmap, rect_inset(rect_of(bitmap.size), 1), radius - 1, line, 0xe0e0e0e0);
	return ripples->sizes[size] = image_create(&bitmap, ui->screen.rotation);
}

void ripples_add(struct ripples *ripples, struct point at, moment now)
{
	struct ripple *ripple = &ripples->all[ripples->next];

	ripples->next = (ripples->next + 1) % AT_ONCE;
	if (!ripple->sprite)
		ripple->sprite = layer_add_sprite(ripples->layer, stage_image(ripples, 0), at);
	ripple->at = at;
	ripple->start = now;
}

moment ripples_advance(struct ripples *ripples, moment now)
{
	moment wake = NEVER;

	for (struct ripple *ripple = ripples->all; ripple < ripples->all + AT_ONCE; ripple++) {
		int64_t stage = moment_later(now - ripple->start, 0) / millis(STAGE_MS);

		if (stage >= STAGES)
			g_clear_pointer(&ripple->sprite, sprite_destroy);
		if (!ripple->sprite)
			continue;

		struct image *image =
			stage_image(ripples, ripples->ui->reduced_motion ? 0 : (int)stage);

		sprite_set_image(ripple->sprite, image);
		sprite_centre(ripple->sprite, ripple->at);
		sprite_set_opacity(ripple->sprite, 255 * (STAGES - (int)stage) / STAGES);
		wake = now;
	}
	return wake;
}
