#include "kiosk/inspect.h"

#include "base/memory.h"
#include "kiosk/kiosk.h"
#include "pick/pick.h"
#include "ui/shape.h"
#include "ui/ui.h"

#include <stdlib.h>

enum { Z_PICKS = Z_TOP + 80, Z_TOUCHES, TRAIL_LENGTH = 256, RING_MM = 14 };

static const uint32_t mark_colour = 0xffff2d95;

struct inspect {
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

struct inspect *inspect_create(struct scene *scene, const struct screen *screen, unsigned show)
{
	struct inspect *inspect = memory_create(1, sizeof *inspect);
	int side = int_clamp(screen_mm(screen, RING_MM), 32, 160);

	inspect->scene = scene;
	if (show & SHOW_PICKS) {
		inspect->picks = scene_add_layer(scene, Z_PICKS);
		inspect->map = pick_map_create(scene);
		inspect->painted_revision = UINT64_MAX;
	}
	if (show & SHOW_TOUCHES) {
		inspect->touches = scene_add_layer(scene, Z_TOUCHES);
		inspect->ring = draw_mark(side, side / 12, screen->rotation);
		inspect->dot = draw_mark(side / 4 | 1, side / 8, screen->rotation);
	}
	return inspect;
}

void inspect_destroy(struct inspect *inspect)
{
	if (!inspect)
		return;
	pick_map_destroy(inspect->map);
	layer_destroy(inspect->picks);
	layer_destroy(inspect->touches);
	image_release(inspect->ring);
	image_release(inspect->dot);
	free(inspect);
}

static void place_mark(struct inspect *inspect, struct sprite **mark, struct image *image,
		       struct point at)
{
	if (!*mark)
		*mark = layer_add_sprite(inspect->touches, image, at);
	sprite_centre(*mark, at);
}

static struct sprite **ring_of(struct inspect *inspect, int id)
{
	int spare = 0;

	for (int i = 0; i < MAX_CONTACTS; i++) {
		if (!inspect->rings[i].sprite)
			spare = i;
		else if (inspect->rings[i].id == id)
			return &inspect->rings[i].sprite;
	}
	inspect->rings[spare].id = id;
	return &inspect->rings[spare].sprite;
}

void inspect_contact(struct inspect *inspect, const struct contact *contact)
{
	if (!inspect->touches)
		return;

	struct sprite **ring = ring_of(inspect, contact->id);

	place_mark(inspect, &inspect->trail[inspect->trail_next], inspect->dot, contact->at);
	inspect->trail_next = (inspect->trail_next + 1) % TRAIL_LENGTH;
	if (!contact_ends(contact)) {
		place_mark(inspect, ring, inspect->ring, contact->at);
	} else {
		sprite_destroy(*ring);
		*ring = NULL;
	}
}

void inspect_update(struct inspect *inspect)
{
	if (!inspect->picks || !scene_has_damage(inspect->scene) ||
	    inspect->painted_revision == pick_revision(inspect->scene))
		return;
	layer_clear(inspect->picks);

	struct bitmap colours = pick_map_paint(inspect->map);

	layer_add_bitmap(inspect->picks, &colours, (struct point){0, 0});
	/* Adding the picture is itself a change, which must not call for another picture. */
	scene_has_damage(inspect->scene);
	inspect->painted_revision = pick_revision(inspect->scene);
}
