#include "bench/race/subject.h"

#include "base/jobs.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static struct image *prepare(const struct trace_image *image, enum rotation rotation)
{
	struct bitmap bitmap = bitmap_create((struct size){image->w, image->h});

	memcpy(bitmap.pixels, image->pixels,
	       (size_t)image->w * (size_t)image->h * sizeof(uint32_t));
	return image_create(&bitmap, rotation);
}

static void add_sprites(struct stage *stage, const struct trace *trace)
{
	struct image **images = memory_create((size_t)trace->n_images, sizeof *images);
	struct layer *layer = scene_add_layer(stage->scene, 0);

	for (int i = 0; i < trace->n_images; i++)
		images[i] = prepare(&trace->images[i], scene_rotation(stage->scene));
	stage->sprites = memory_create((size_t)trace->n_sprites, sizeof *stage->sprites);
	for (int i = 0; i < trace->n_sprites; i++) {
		const struct trace_sprite *sprite = &trace->sprites[i];

		stage->sprites[i] = layer_add_sprite(layer, images[sprite->image],
						     (struct point){sprite->x, sprite->y});
		sprite_set_opacity(stage->sprites[i], sprite->opacity);
	}
	for (int i = 0; i < trace->n_images; i++)
		image_release(images[i]);
	free(images);
}

struct stage *subject_open(const struct trace *trace, uint32_t *buffers[2],
			   struct subject_options options)
{
	struct stage *stage = memory_create(1, sizeof *stage);
	struct size size = {trace->w, trace->h};
	struct size panel = size_rotate(size, options.rotation);
	int pitch = panel.width * format_bytes(options.format);

	if (options.rotation != ROTATE_0)
		pitch += -pitch & (PITCH_STEP - 1);
	stage->scene = scene_create(size, options.rotation);
	stage->compositor = compositor_create(stage->scene, options.threads);
	for (int i = 0; i < 2; i++)
		stage->surfaces[i] =
			(struct surface){(uint8_t *)buffers[i], pitch, panel, options.format};
	add_sprites(stage, trace);
	return stage;
}

void subject_apply(const struct stage *stage, const struct trace_frame *frame)
{
	const struct trace_change *end = frame->changes + frame->n_changes;

	for (const struct trace_change *change = frame->changes; change < end; change++) {
		struct sprite *sprite = stage->sprites[change->sprite];

		sprite_move(sprite, (struct point){change->after.x, change->after.y});
		if (trace_is_posed(&change->after) || trace_is_posed(&change->before))
			sprite_set_pose(sprite, sprite_centred_pose(sprite, change->after.scale,
								    change->after.degrees));
		if (change->after.opacity != change->before.opacity)
			sprite_set_opacity(sprite, change->after.opacity);
	}
}

void subject_draw(void *self, const struct trace_frame *frame, int back)
{
	struct stage *stage = self;

	subject_apply(stage, frame);
	stage->frame = compositor_draw(stage->compositor, &stage->surfaces[back]);
	stage->surfaces[back].age = 2;
}

void subject_close(void *self)
{
	struct stage *stage = self;

	compositor_destroy(stage->compositor);
	scene_destroy(stage->scene);
	free(stage->sprites);
	free(stage);
}

static void *open_as_shipped(const struct trace *trace, uint32_t *buffers[2], int variant)
{
	(void)variant;
	return subject_open(trace, buffers, (struct subject_options){.threads = jobs_core_count()});
}

const struct renderer subject = {"vitrine", open_as_shipped, subject_draw, subject_close, 1};
