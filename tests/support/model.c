#include "support/model.h"

#include "base/memory.h"
#include "support/model_pose.h"

#include <stdlib.h>

enum { FILM = MODEL_IMAGES - 1 };

static int between(struct model *model, int low, int high)
{
	return random_between(&model->random, low, high);
}

static bool chance(struct model *model, int one_in)
{
	return random_below(&model->random, one_in) == 0;
}

static uint32_t random_colour(struct model *model, int alpha)
{
	return pixel_scale((uint32_t)random_next(&model->random) | 0xff000000, (uint32_t)alpha);
}

/* An ellipse with an opaque middle and a soft rim, and a few stray pixels and pinholes. */
static int cut_out_alpha(struct model *model, struct size size, struct point at)
{
	double x = 2.0 * at.x / size.width - 1;
	double y = 2.0 * at.y / size.height - 1;

	if (chance(model, 900))
		return chance(model, 2) ? 1 : 254;
	return int_clamp((int)((1.1 - x * x - y * y) * 900), 0, 255);
}

static void make_image(struct model *model, int index)
{
	enum rotation rotation = scene_rotation(model->scene);
	int longest = chance(model, 4) ? 24 : int_max(model->size.width, model->size.height) + 40;
	struct size size = {between(model, 1, longest), between(model, 1, int_min(longest, 110))};
	struct bitmap *bitmap = &model->bitmaps[index];
	int kind = between(model, 0, 5);

	*bitmap = bitmap_create(size);
	if (kind == 0) {
		uint32_t colour =
			random_colour(model, chance(model, 2) ? 255 : between(model, 0, 255));

		bitmap_fill(bitmap, rect_of(size), colour);
		model->images[index] = image_create_solid(size, colour, rotation);
		return;
	}
	for (int y = 0; y < size.height; y++)
		for (int x = 0; x < size.width; x++)
			bitmap_row(bitmap, y)[x] = random_colour(
				model, kind == 1 ? 255
				       : kind == 2
					       ? between(model, 0, 255)
					       : cut_out_alpha(model, size, (struct point){x, y}));

	struct bitmap copy = bitmap_crop(bitmap, rect_of(size));

	model->images[index] = image_create(&copy, rotation);
}

static size_t plane_bytes(const struct yuv_frame *film, int plane)
{
	int pitch = (int[]){film->y.pitch, film->u.pitch, film->v.pitch}[plane];

	return (size_t)pitch * (size_t)(plane ? (film->size.height + 1) / 2 : film->size.height);
}

static void play_film(struct model *model)
{
	for (int plane = 0; plane < 3; plane++)
		for (size_t i = 0; i < plane_bytes(&model->film, plane); i++)
			model->planes[plane][i] = (uint8_t)random_next(&model->random);
	for (int i = 0; i < MODEL_SPRITES; i++)
		if (model->sprites[i].real && model->sprites[i].film)
			sprite_refresh(model->sprites[i].real);
}

static void make_film(struct model *model)
{
	enum rotation rotation = scene_rotation(model->scene);
	struct yuv_frame *film = &model->film;
	struct yuv_plane *planes[] = {&film->y, &film->u, &film->v};

	film->size.width = between(model, 1, 300);
	film->size.height = between(model, 1, 80);
	film->matrix = chance(model, 2) ? YUV_BT601 : YUV_BT709;
	film->full_range = chance(model, 2);
	for (int i = 0; i < 3; i++) {
		planes[i]->pitch = (film->size.width + !!i) / (i ? 2 : 1) + between(model, 0, 3);
		planes[i]->bytes = model->planes[i] =
			memory_create(plane_bytes(film, i) + YUV_SLACK, 1);
	}
	play_film(model);
	model->bitmaps[FILM].size = size_rotate(film->size, rotation);
	model->images[FILM] = image_create_film(film, rotation);
}

static struct point random_point(struct model *model)
{
	return (struct point){between(model, -model->size.width / 2, model->size.width),
			      between(model, -model->size.height / 2, model->size.height)};
}

static int random_opacity(struct model *model)
{
	return chance(model, 2) ? 255 : chance(model, 5) ? 0 : between(model, 0, 255);
}

static void make_layer(struct model *model, struct model_layer *layer)
{
	*layer = (struct model_layer){.clip = rect_of(model->size),
				      .z = between(model, -1, 1),
				      .birth = model->births++,
				      .opacity = 255,
				      .visible = true};
	layer->real = scene_add_layer(model->scene, layer->z);
}

static void make_sprite(struct model *model, struct model_sprite *sprite)
{
	int image = between(model, 0, MODEL_IMAGES - 1);

	*sprite =
		(struct model_sprite){.model = model,
				      .layer = &model->layers[between(model, 0, MODEL_LAYERS - 1)],
				      .bitmap = &model->bitmaps[image],
				      .film = image == FILM ? &model->film : NULL,
				      .pose = POSE_PLAIN,
				      .at = random_point(model),
				      .source = rect_of(model->bitmaps[image].size),
				      .birth = model->births++,
				      .opacity = 255,
				      .threshold = DEFAULT_THRESHOLD,
				      .role = (enum touch_role)between(model, 0, 2),
				      .visible = true};
	sprite->real = layer_add_sprite(sprite->layer->real, model->images[image], sprite->at);
	sprite_set_touch(sprite->real, sprite->role);
}

static void edit_layer(struct model *model, struct model_layer *layer)
{
	struct point corner = random_point(model);

	switch (between(model, 0, 10)) {
	case 0:
		layer_set_opacity(layer->real, layer->opacity = random_opacity(model));
		break;
	case 1:
		layer_set_visible(layer->real, layer->visible = !chance(model, 4));
		break;
	case 2:
		layer->clip =
			chance(model, 2) ? rect_of(model->size) : rect_at(corner, model->size);
		layer_set_clip(layer->real, layer->clip);
		break;
	case 3:
		layer_destroy(layer->real);
		for (int i = 0; i < MODEL_SPRITES; i++)
			if (model->sprites[i].layer == layer)
				model->sprites[i].real = NULL;
		make_layer(model, layer);
		break;
	case 4:
		layer_set_touch_through(layer->real, layer->touch_through = chance(model, 3));
		break;
	case 5:
	case 6:
	case 7:
		layer->turn = turn_into((enum rotation)between(model, 0, 3),
					rect_inset(rect_of(model->size), between(model, -9, 9)));
		layer_set_turn(layer->real, layer->turn);
		break;
	default:
		layer->offset = (struct point){between(model, -20, 20), between(model, -20, 20)};
		layer_move(layer->real, layer->offset);
	}
}

static void edit_picture(struct model *model, struct model_sprite *sprite)
{
	int image = between(model, 0, MODEL_IMAGES - 1);
	struct point corner = {between(model, -10, 40), between(model, -10, 40)};
	struct size size = {between(model, 0, model->size.width), between(model, 0, 120)};

	if (chance(model, 3)) {
		sprite_set_wrap(sprite->real, sprite->wrap = !sprite->wrap);
	} else if (chance(model, 2)) {
		sprite_set_source(sprite->real, sprite->source = rect_at(corner, size));
	} else if (sprite->bitmap != &model->bitmaps[image]) {
		sprite->bitmap = &model->bitmaps[image];
		sprite->film = image == FILM ? &model->film : NULL;
		sprite->source = rect_of(sprite->bitmap->size);
		sprite_set_image(sprite->real, model->images[image]);
	}
}

static void edit_sprite(struct model *model, struct model_sprite *sprite)
{
	struct point nudge = {between(model, -5, 5), between(model, -5, 5)};

	switch (between(model, 0, 18)) {
	case 0:
		sprite_destroy(sprite->real);
		sprite->real = NULL;
		break;
	case 1:
		sprite_set_z(sprite->real, sprite->z = between(model, -1, 1));
		break;
	case 2:
		sprite_set_opacity(sprite->real, sprite->opacity = random_opacity(model));
		break;
	case 3:
		sprite_set_visible(sprite->real, sprite->visible = !chance(model, 3));
		break;
	case 4:
		sprite->threshold = chance(model, 2) ? DEFAULT_THRESHOLD : between(model, 0, 254);
		sprite_set_threshold(sprite->real, sprite->threshold);
		break;
	case 5:
		sprite_set_touch(sprite->real,
				 sprite->role = (enum touch_role)between(model, 0, 2));
		break;
	case 6:
	case 7:
	case 8:
		edit_picture(model, sprite);
		break;
	case 9:
	case 10:
	case 11:
		sprite->pose = model_random_pose(&model->random, rect_size(sprite->source));
		sprite_set_pose(sprite->real, sprite->pose);
		break;
	case 12:
		sprite_set_hard_edges(sprite->real, sprite->hard_edges = !sprite->hard_edges);
		break;
	default:
		sprite->at = chance(model, 4) ? random_point(model) : point_add(sprite->at, nudge);
		sprite_move(sprite->real, sprite->at);
	}
}

static int compare_depth(const void *left, const void *right)
{
	const struct model_sprite *a = *(const struct model_sprite *const *)left;
	const struct model_sprite *b = *(const struct model_sprite *const *)right;

	if (a->layer != b->layer)
		return a->layer->z != b->layer->z ? a->layer->z - b->layer->z
						  : a->layer->birth - b->layer->birth;
	return a->z != b->z ? a->z - b->z : a->birth - b->birth;
}

void model_edit(struct model *model)
{
	struct model_sprite *sprite = &model->sprites[between(model, 0, MODEL_SPRITES - 1)];

	if (!sprite->real)
		make_sprite(model, sprite);
	else if (chance(model, 12))
		edit_layer(model, sprite->layer);
	else if (sprite->film && chance(model, 8))
		play_film(model);
	else
		edit_sprite(model, sprite);
	model_pose_update(sprite);

	model->count = 0;
	for (int i = 0; i < MODEL_SPRITES; i++)
		if (model->sprites[i].real)
			model->order[model->count++] = &model->sprites[i];
	qsort(model->order, (size_t)model->count, sizeof model->order[0], compare_depth);
}

void model_init(struct model *model, uint64_t seed, struct size size, enum rotation rotation)
{
	*model = (struct model){
		.random = {seed}, .scene = scene_create(size, rotation), .size = size};
	for (int i = 0; i < FILM; i++)
		make_image(model, i);
	make_film(model);
	for (int i = 0; i < MODEL_LAYERS; i++)
		make_layer(model, &model->layers[i]);
	for (int i = 0; i < 2 * MODEL_SPRITES; i++)
		model_edit(model);
}

void model_finish(struct model *model)
{
	scene_destroy(model->scene);
	for (int i = 0; i < MODEL_IMAGES; i++) {
		image_release(model->images[i]);
		bitmap_finish(&model->bitmaps[i]);
	}
	for (int i = 0; i < 3; i++)
		free(model->planes[i]);
}

struct point model_unturn(const struct model_layer *layer, struct point at)
{
	at = point_subtract(at, layer->turn.origin);
	for (int i = 0; i < (int)layer->turn.rotation; i++)
		at = (struct point){at.y, -1 - at.x};
	return at;
}

static struct rect shown_area(const struct model_sprite *sprite)
{
	struct rect area =
		rect_at(point_add(sprite->at, sprite->layer->offset), rect_size(sprite->source));

	for (int i = 0; i < (int)sprite->layer->turn.rotation; i++)
		area = (struct rect){-area.y1, area.x0, -area.y0, area.x1};
	if (!sprite->visible || !sprite->layer->visible)
		return (struct rect){0};
	if (sprite->posed)
		return rect_intersect(sprite->layer->clip, rect_of(sprite->model->size));
	return rect_intersect(rect_shift(area, sprite->layer->turn.origin), sprite->layer->clip);
}

static inline uint32_t pixel_inside(const struct model_sprite *sprite, struct point at)
{
	struct size size = sprite->bitmap->size;
	struct point unturned = model_unturn(sprite->layer, at);
	int x = unturned.x - sprite->at.x - sprite->layer->offset.x + sprite->source.x0;
	int y = unturned.y - sprite->at.y - sprite->layer->offset.y + sprite->source.y0;

	if (sprite->posed)
		return model_pose_pixel(sprite, at);
	if (sprite->wrap)
		return bitmap_row(sprite->bitmap,
				  int_wrap(y, size.height))[int_wrap(x, size.width)];
	if (x < 0 || y < 0 || x >= size.width || y >= size.height)
		return 0;
	return bitmap_row(sprite->bitmap, y)[x];
}

uint32_t model_pixel(const struct model_sprite *sprite, struct point at)
{
	return rect_contains(shown_area(sprite), at) ? pixel_inside(sprite, at) : 0;
}

/* The blending rule, channel by channel, in plain arithmetic. */
static uint32_t blend(uint32_t top, uint32_t beneath, uint32_t opacity)
{
	uint32_t share = (opacity * 256 + 127) / 255;
	uint32_t alpha = top >> 24;
	uint32_t result = 0xff000000;

	if (!top)
		return beneath;
	for (int shift = 0; shift < 24; shift += 8) {
		uint32_t over = top >> shift & 255;
		uint32_t under = beneath >> shift & 255;

		if (opacity == 255)
			result |= (over + (under * (255 - alpha) * 257 + 32768) / 65536) << shift;
		else
			result |= (over * share + under * (256 - (alpha * share + 127) / 255) +
				   128) / 256
				  << shift;
	}
	return result;
}

struct bitmap model_paint(const struct model *model)
{
	struct bitmap picture = bitmap_create(model->size);

	bitmap_fill(&picture, rect_of(model->size), 0xff000000);
	for (int i = 0; i < model->count; i++) {
		const struct model_sprite *sprite = model->order[i];
		struct rect area = rect_intersect(shown_area(sprite), rect_of(model->size));
		uint32_t opacity = (uint32_t)(sprite->opacity * sprite->layer->opacity + 127) / 255;

		for (int y = area.y0; y < area.y1; y++) {
			uint32_t *row = bitmap_row(&picture, y);

			for (int x = area.x0; x < area.x1; x++)
				row[x] = blend(pixel_inside(sprite, (struct point){x, y}), row[x],
					       opacity);
		}
	}
	return picture;
}

const struct model_sprite *model_pick(const struct model *model, struct point at)
{
	for (int i = model->count - 1; i >= 0 && rect_contains(rect_of(model->size), at); i--) {
		const struct model_sprite *sprite = model->order[i];

		if (sprite->role != TOUCH_THROUGH && !sprite->layer->touch_through &&
		    (int)pixel_alpha(model_pixel(sprite, at)) > sprite->threshold)
			return sprite;
	}
	return NULL;
}
