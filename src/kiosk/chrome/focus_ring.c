#include "kiosk/chrome/focus_ring.h"

#include "kiosk/chrome/state.h"

enum { GLIDE_MS = 140, SIDE_LENGTH = 128, PARTS = 9, MIDDLE = 4 };

struct focus_ring {
	struct ui *ui;
	struct layer *layer;
	struct sprite *parts[PARTS]; /* row by row, with none in the middle */
	int line, corner;
	int id;
	struct rect from, shown; /* empty while it is hidden */
	struct tween glide;
};

/* The accent between two dark lines and inside a light one shows on any ground. */
static struct bitmap draw_model(const struct focus_ring *ring)
{
	int side = 2 * ring->corner + SIDE_LENGTH;
	int edge = int_max(ring->line / 4, 1);
	struct bitmap model = bitmap_create((struct size){side, side});
	struct rect area = rect_of(model.size);

	shape_outline(&model, area, ring->corner, ring->line + 3 * edge, 0xff101010);
	shape_outline(&model, rect_inset(area, edge), ring->corner - edge, ring->line + edge,
		      0xffffffff);
	shape_outline(&model, rect_inset(area, edge), ring->corner - edge, ring->line,
		      ring->ui->theme.accent);
	return model;
}

static struct rect part_of(struct rect whole, int corner, int index)
{
	const int xs[] = {whole.x0, whole.x0 + corner, whole.x1 - corner, whole.x1};
	const int ys[] = {whole.y0, whole.y0 + corner, whole.y1 - corner, whole.y1};

	return (struct rect){xs[index % 3], ys[index / 3], xs[index % 3 + 1], ys[index / 3 + 1]};
}

static void add_parts(struct focus_ring *ring)
{
	struct bitmap model = draw_model(ring);

	for (int i = 0; i < PARTS; i++) {
		if (i == MIDDLE)
			continue;

		struct bitmap part =
			bitmap_crop(&model, part_of(rect_of(model.size), ring->corner, i));

		ring->parts[i] = layer_add_bitmap(ring->layer, &part, (struct point){0, 0});
		sprite_set_wrap(ring->parts[i], i % 2);
	}
	bitmap_finish(&model);
}

struct focus_ring *focus_ring_create(struct stage *stage)
{
	struct ui *ui = stage->ui;
	struct focus_ring *ring = stage_allocate(stage, 1, sizeof *ring);

	ring->ui = ui;
	ring->layer = stage_add_layer(stage, Z_RING);
	ring->line = ui->metrics.bold_line;
	ring->corner = ui->metrics.radius + 2 * ring->line;
	return ring;
}

/* Wholly on the screen, and no smaller than its corners. */
static struct rect frame_around(const struct focus_ring *ring, struct rect area)
{
	struct rect screen = rect_of(ring->ui->screen.size);
	struct rect frame = rect_intersect(rect_inset(area, -2 * ring->line), screen);
	struct size size = {int_max(rect_width(frame), 2 * ring->corner),
			    int_max(rect_height(frame), 2 * ring->corner)};

	frame = rect_centred(size, frame);
	return rect_at((struct point){int_clamp(frame.x0, 0, screen.x1 - size.width),
				      int_clamp(frame.y0, 0, screen.y1 - size.height)},
		       size);
}

static int between(int from, int to, double progress)
{
	return from + (int)lround((to - from) * progress);
}

bool focus_ring_follow(struct focus_ring *ring, const struct touch_target *target, moment now)
{
	layer_set_visible(ring->layer, target != NULL);
	if (!target) {
		ring->shown = (struct rect){0};
		return false;
	}
	if (!ring->parts[0])
		add_parts(ring);
	if (rect_is_empty(ring->shown)) {
		ring->glide = tween_at_rest(1);
	} else if (target->id != ring->id) {
		ring->from = ring->shown;
		/* It has set off in the very next frame. */
		ring->glide = tween_at_rest(0.25);
		tween_to(&ring->glide, 1, ui_timing(ring->ui, now, GLIDE_MS, EASE_OUT));
	}

	struct rect to = frame_around(ring, target->area);
	struct rect from = ring->from;
	double t = tween_value(&ring->glide, now);

	ring->id = target->id;
	ring->shown = (struct rect){between(from.x0, to.x0, t), between(from.y0, to.y0, t),
				    between(from.x1, to.x1, t), between(from.y1, to.y1, t)};
	for (int i = 0; i < PARTS; i++) {
		struct rect part = part_of(ring->shown, ring->corner, i);

		if (i == MIDDLE)
			continue;
		sprite_move(ring->parts[i], rect_origin(part));
		sprite_set_source(ring->parts[i], rect_of(rect_size(part)));
	}
	return tween_is_moving(&ring->glide, now);
}
