#include "ui/stage.h"

#include "base/memory.h"

struct owned {
	void *data;
	void (*destroy)(void *data);
};

void *stage_own(struct stage *stage, void *data, void (*destroy)(void *data))
{
	if (!stage->owned)
		stage->owned = g_array_new(FALSE, FALSE, sizeof(struct owned));
	g_array_append_vals(stage->owned, &(struct owned){.data = data, .destroy = destroy}, 1);
	return data;
}

void stage_clear(struct stage *stage)
{
	for (guint i = stage->owned ? stage->owned->len : 0; i-- > 0;) {
		struct owned owned = g_array_index(stage->owned, struct owned, i);

		owned.destroy(owned.data);
	}
	g_clear_pointer(&stage->owned, g_array_unref);
	stage->picture = (struct rect){0};
	stage->wall_label = NULL;
}

struct stage_side stage_seen_from(const struct stage *stage, enum rotation facing)
{
	const struct screen *screen = &stage->ui->screen;
	struct quarter_turn to_screen = screen_turn(screen, facing);
	struct quarter_turn back = turn_inverse(to_screen);
	/* A table's two bars are alike, each as it is seen from its own side. */
	struct quarter_turn bar_turn =
		screen_turn(screen, screen_facing(screen, rect_centre(stage->bar)));

	return (struct stage_side){.facing = facing,
				   .size = size_rotate(screen->size, facing),
				   .room = turn_rect(back, stage->room),
				   .bar = turn_rect(turn_inverse(bar_turn), stage->bar),
				   .picture = turn_rect(back, stage->picture),
				   .to_screen = to_screen,
				   .from_screen = back};
}

struct stage_side stage_near_side(const struct stage *stage)
{
	return stage_seen_from(stage, screen_near_facing(&stage->ui->screen));
}

void *stage_allocate(struct stage *stage, int count, size_t size)
{
	return stage_own(stage, memory_create((size_t)count, size), free);
}

static void destroy_layer(void *layer)
{
	layer_destroy(layer);
}

static void destroy_panel(void *panel)
{
	panel_destroy(panel);
}

static void release_image(void *image)
{
	image_release(image);
}

struct layer *stage_add_layer(struct stage *stage, int z)
{
	return stage_own(stage, scene_add_layer(stage->scene, z), destroy_layer);
}

struct panel *stage_add_panel(struct stage *stage, int z)
{
	return stage_own(stage, panel_create(stage->ui, z), destroy_panel);
}

struct image *stage_add_image(struct stage *stage, struct bitmap bitmap)
{
	return stage_own(stage, image_create(&bitmap, scene_rotation(stage->scene)), release_image);
}

struct image *stage_hold_image(struct stage *stage, struct image *image)
{
	return stage_own(stage, image_retain(image), release_image);
}
