#include "kiosk/chrome/ripples.h"

#include "kiosk/chrome/state.h"

enum { AT_ONCE = 10, FRAMES = 12, FRAME_MS = 20, FRAMES_A_SIZE = 2 };

struct ripple {
	struct sprite *sprite;
	struct point at;
	moment start;
};

struct ripples {
	struct stage *stage;
	struct layer *layer;
	struct image *sizes[FRAMES / FRAMES_A_SIZE]; /* each drawn when first needed */
	struct ripple all[AT_ONCE];
	int next;
};

/* Wider than the fingertip that covers it, and light on dark, so that it shows on any art. */
static struct image *frame_image(struct ripples *ripples, int frame)
{
	const struct ui *ui = ripples->stage->ui;
	int size = frame / FRAMES_A_SIZE;

	if (ripples->sizes[size])
		return ripples->sizes[size];

	int radius = ui->metrics.control * (FRAMES + size) / (2 * FRAMES) + 2;
	int line = ui->metrics.thin_line;
	struct bitmap bitmap = bitmap_create((struct size){2 * radius, 2 * radius});

	shape_outline(&bitmap, rect_of(bitmap.size), radius, line + 2, 0x50000000);
	shape_outline(&bitmap, rect_inset(rect_of(bitmap.size), 1), radius - 1, line, 0xe0e0e0e0);
	return ripples->sizes[size] = stage_add_image(ripples->stage, bitmap);
}

void ripples_add(struct ripples *ripples, struct point at, moment now)
{
	struct ripple *ripple = &ripples->all[ripples->next];

	if (ripples->stage->ui->theme.is_plain)
		return;
	ripples->next = (ripples->next + 1) % AT_ONCE;
	if (!ripple->sprite)
		ripple->sprite = layer_add_sprite(ripples->layer, frame_image(ripples, 0), at);
	ripple->at = at;
	ripple->start = now;
}

static void ripples_step(void *data, moment now)
{
	struct ripples *ripples = data;

	for (struct ripple *ripple = ripples->all; ripple < ripples->all + AT_ONCE; ripple++) {
		int64_t frame = moment_later(now - ripple->start, 0) / millis(FRAME_MS);

		if (frame >= FRAMES)
			g_clear_pointer(&ripple->sprite, sprite_destroy);
		if (!ripple->sprite)
			continue;

		struct image *image =
			frame_image(ripples, ripples->stage->ui->reduced_motion ? 0 : (int)frame);

		sprite_set_image(ripple->sprite, image);
		sprite_centre(ripple->sprite, ripple->at);
		sprite_set_opacity(ripple->sprite, 255 * (FRAMES - (int)frame) / FRAMES);
		ui_wake_at(ripples->stage->ui, now);
	}
}

struct ripples *ripples_create(struct stage *stage)
{
	struct ripples *ripples = stage_allocate(stage, 1, sizeof *ripples);

	*ripples = (struct ripples){.stage = stage, .layer = stage_add_layer(stage, Z_RIPPLES)};
	layer_animate(stage->ui, ripples->layer, ripples_step, ripples, NULL);
	return ripples;
}
