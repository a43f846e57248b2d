/* A real scene beside a plain model of it, edited together at random. The model knows nothing of
 * cells, masks, damage or the index: it is the reference that the engine must equal. */
#pragma once

#include "base/random.h"
#include "scene/scene.h"

enum { MODEL_IMAGES = 8, MODEL_LAYERS = 3, MODEL_SPRITES = 24 };

struct model_layer {
	struct layer *real;
	struct point offset;
	struct quarter_turn turn;
	struct rect clip;
	int z, birth, opacity;
	bool visible, touch_through;
};

struct model_sprite {
	struct sprite *real; /* NULL for a free slot */
	const struct model *model;
	struct model_layer *layer;
	const struct bitmap *bitmap;  /* of film, only the size counts */
	const struct yuv_frame *film; /* or NULL */
	struct point at;
	struct rect source;
	int z, birth, opacity, threshold;
	enum touch_role role;
	bool visible, wrap, hard_edges;

	struct pose pose;
	bool posed, vanished;
	int64_t matrix[2][3]; /* from the screen to the image */
};

struct model {
	struct random random;
	struct scene *scene;
	struct size size;
	struct bitmap bitmaps[MODEL_IMAGES];
	struct image *images[MODEL_IMAGES];
	/* What the last image shows. Each plane is a block of its own, to catch stray reads. */
	struct yuv_frame film;
	uint8_t *planes[3];
	struct model_layer layers[MODEL_LAYERS];
	struct model_sprite sprites[MODEL_SPRITES];
	int births;
	const struct model_sprite *order[MODEL_SPRITES]; /* those that exist, bottom first */
	int count;
};

void model_init(struct model *model, uint64_t seed, struct size size, enum rotation rotation);
void model_finish(struct model *model);

/* One random change. */
void model_edit(struct model *model);

/* The pixel that the layer's turn brings to this point of the screen. */
struct point model_unturn(const struct model_layer *layer, struct point at);

/* The sprite's pixel at a point of the screen; transparent where it has none. */
uint32_t model_pixel(const struct model_sprite *sprite, struct point at);

/* Every sprite drawn in full, from the bottom up, over black. Upright. */
struct bitmap model_paint(const struct model *model);

/* The top sprite that takes a touch here, scenery included, or NULL. */
const struct model_sprite *model_pick(const struct model *model, struct point at);
