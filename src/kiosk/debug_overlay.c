#include "kiosk/debug_overlay.h"

#include "base/memory.h"
#include "kiosk/options.h"
#include "pick/pick.h"
#include "ui/shape.h"
#include "ui/ui.h"

#include <stdlib.h>

enum { Z_PICKS = Z_TOP + 80, Z_TOUCHES, TRAIL_LENGTH = 256, RING_MM = 14 };

static const uint32_t mark_colour = 0xffff2d95;

struct debug_overlay {
	struct scene *scene;

	struct layer *picks;
	struct pick_map *map;
	uint64_t painted_revision;

	struct layer *touches;
	struct image *ring, *dot;
	struct {
		int id;
		struct sprite *sprite;
	} rings[MAX_CONTACTS];
	struct sprite *trail[TRAIL_LENGTH];
	int trail_next;
};

static struct image *draw_mark(int side, int thickness, enum rotation rotation)
{
	struct bitmap bitmap = bitmap_create((struct size){side, side});
	struct rect all = rect_of(bitmap.size);

	shape_outline(&bitmap, all, side / 2, thickness + 2, 0xffffffff);
	shape_outline(&bitmap, rect_inset(all, 1), side / 2 - 1, thickness, mark_colour);
	return image_create(&bitmap, rotation);
}

struct debug_overlay *debug_overlay_create(struct scene *scene, const struct screen *screen,
					   unsigned show)
{
	struct debug_overlay *overlay = memory_create(1, sizeof *overlay);
	int side = int_clamp(screen_mm(screen, RING_MM), 32, 160);

	overlay->scene = scene;
	if (show & SHOW_PICKS) {
		overlay->picks = scene_add_layer(scene, Z_PICKS);
		overlay->map = pick_map_create(scene);
		overlay->painted_revision = UINT64_MAX;
	}
	if (show & SHOW_TOUCHES) {
		overlay->touches = scene_add_layer(scene, Z_TOUCHES);
		overlay->ring = draw_mark(side, side / 12, screen->rotation);
		overlay->dot = draw_mark(side / 4 | 1, side / 8, screen->rotation);
	}
	return overlay;
}

void debug_overlay_destroy(struct debug_overlay *overlay)
{
	if (!overlay)
		return;
	pick_map_destroy(overlay->map);
	layer_destroy(overlay->picks);
	layer_destroy(overlay->touches);
	image_release(overlay->ring);
	image_release(overlay->dot);
	free(overlay);
}

static void place_mark(struct debug_overlay *overlay, struct sprite **mark, struct image *image,
		       struct point at)
{
	if (!*mark)
		*mark = layer_add_sprite(overlay->touches, image, at);
	sprite_centre(*mark, at);
}

static struct sprite **ring_of(struct debug_overlay *overlay, int id)
{
	int spare = 0;

	for (int i = 0; i < MAX_CONTACTS; i++) {
		if (!overlay->rings[i].sprite)
			spare = i;
		else if (overlay->rings[i].id == id)
			return &overlay->rings[i].sprite;
	}
	overlay->rings[spare].id = id;
	return &overlay->rings[spare].sprite;
}

void debug_overlay_contact(struct debug_overlay *overlay, const struct contact *contact)
{
	if (!overlay->touches)
		return;

	struct sprite **ring = ring_of(overlay, contact->id);

	place_mark(overlay, &overlay->trail[overlay->trail_next], overlay->dot, contact->at);
	overlay->trail_next = (overlay->trail_next + 1) % TRAIL_LENGTH;
	if (!contact_ends(contact)) {
		place_mark(overlay, ring, overlay->ring, contact->at);
	} else {
		sprite_destroy(*ring);
		*ring = NULL;
	}
}

void debug_overlay_update(struct debug_overlay *overlay)
{
	if (!overlay->picks || !scene_has_damage(overlay->scene) ||
	    overlay->painted_revision == pick_revision(overlay->scene))
		return;
	layer_clear(overlay->picks);

	struct bitmap colours = pick_map_paint(overlay->map);

	layer_add_bitmap(overlay->picks, &colours, (struct point){0, 0});
	/* Adding the picture is itself a change, which must not call for another picture. */
	scene_has_damage(overlay->scene);
	overlay->painted_revision = pick_revision(overlay->scene);
}
