#include "activities/layered/diorama.h"

#include "base/memory.h"

#include <stdlib.h>

struct animated_figure {
	struct pose pose;
	bool hidden;
};

struct diorama {
	const struct layered_art *art;
	struct layer *mount, *layer;
	struct scene *scene;
	bool moving;
	moment start;
	struct figure_sprite *figure_sprites; /* one for each piece */
	struct animated_figure *actors;       /* one for each figure */
};

/* Odd numbers are left for what is attached. */
static int z_of_piece(int piece)
{
	return 2 * piece;
}

static enum touch_role touch_role_of(const struct object *object)
{
	if (object_is_target(object))
		return TOUCH_TARGET;
	return object->role == ROLE_SCENERY ? TOUCH_BLOCKS : TOUCH_THROUGH;
}

static struct animated_figure *actor_of(const struct diorama *diorama, const struct figure *figure)
{
	return &diorama->actors[figure->object->index];
}

static void show_piece(struct diorama *diorama, int index)
{
	const struct art_piece *piece = &diorama->art->pieces[index];
	const struct animated_figure *actor = actor_of(diorama, piece->figure);
	const struct cutout *frame = &piece->frames[actor->pose.frame % piece->frame_count];

	figure_sprite_show(&diorama->figure_sprites[index], actor->hidden ? NULL : frame,
			   actor->pose);
}

static void add_piece(struct diorama *diorama, int index)
{
	const struct art_piece *piece = &diorama->art->pieces[index];
	struct figure_sprite *figure_sprite = &diorama->figure_sprites[index];

	figure_sprite_init(figure_sprite, diorama->layer, piece->figure, diorama->moving,
			   z_of_piece(index));
	figure_sprite_set_opacity(figure_sprite, piece->unseen ? 0 : 255);
	for (int i = 0; i < figure_sprite->band_count; i++) {
		sprite_set_touch(figure_sprite->bands[i], touch_role_of(piece->figure->object));
		sprite_set_threshold(figure_sprite->bands[i], piece->threshold);
		sprite_set_owner(figure_sprite->bands[i], figure_sprite);
	}
	show_piece(diorama, index);
}

struct diorama *diorama_create(struct scene *scene, const struct layered_art *art,
			       enum diorama_mode mode, moment now)
{
	struct diorama *diorama = memory_create(1, sizeof *diorama);

	*diorama = (struct diorama){
		.art = art,
		.mount = scene_add_layer(scene, Z_GAME),
		.layer = scene_add_layer(scene, Z_GAME),
		.scene = scene,
		.moving = mode == DIORAMA_MOVING,
		.start = now,
		.figure_sprites =
			memory_create((size_t)art->piece_count, sizeof *diorama->figure_sprites),
		.actors = memory_create((size_t)art->figure_count, sizeof *diorama->actors),
	};
	for (int i = 0; i < MOUNT_SIDES && art->mount[i].image; i++)
		layer_add_sprite(diorama->mount, art->mount[i].image, art->mount[i].at);
	layer_set_clip(diorama->layer, art->area);
	for (int i = 0; i < art->piece_count; i++)
		add_piece(diorama, i);
	return diorama;
}

void diorama_destroy(struct diorama *diorama)
{
	if (!diorama)
		return;
	layer_destroy(diorama->mount);
	layer_destroy(diorama->layer);
	free(diorama->figure_sprites);
	free(diorama->actors);
	free(diorama);
}

moment diorama_advance(struct diorama *diorama, moment now)
{
	const struct layered_art *art = diorama->art;
	moment elapsed = moment_later(now - diorama->start, 0);
	moment next = NEVER;

	for (int i = 0; i < art->piece_count && diorama->moving; i++) {
		const struct figure *figure = art->pieces[i].figure;
		moment change = figure_next_pose(figure, elapsed);

		if (change == NEVER)
			continue;
		actor_of(diorama, figure)->pose = figure_pose(figure, elapsed);
		show_piece(diorama, i);
		next = moment_earlier(next, diorama->start + change);
	}
	return next;
}

struct sprite *pick_for_finger(struct scene *scene, struct point at, int reach, pick_filter *filter,
			       void *data)
{
	struct pick_map *map = pick_map_create(scene);
	struct sprite *sprite = pick_near(map, at, reach, filter, data);

	pick_map_destroy(map);
	return sprite;
}

static bool is_on_layer(const struct sprite *sprite, void *layer)
{
	return sprite_layer(sprite) == layer;
}

const struct figure *diorama_pick_with(struct diorama *diorama, struct pick_map *map,
				       struct point at)
{
	const struct sprite *sprite =
		pick_near(map, at, diorama->art->reach, is_on_layer, diorama->layer);

	return sprite ? ((const struct figure_sprite *)sprite_owner(sprite))->figure : NULL;
}

const struct figure *diorama_pick(struct diorama *diorama, struct point at)
{
	struct pick_map *map = pick_map_create(diorama->scene);
	const struct figure *figure = diorama_pick_with(diorama, map, at);

	pick_map_destroy(map);
	return figure;
}

void diorama_set_visible(struct diorama *diorama, const struct figure *figure, bool visible)
{
	if (actor_of(diorama, figure)->hidden != visible)
		return;
	actor_of(diorama, figure)->hidden = !visible;
	for (int i = 0; i <= figure->top_piece; i++)
		if (diorama->art->pieces[i].figure == figure)
			show_piece(diorama, i);
}

struct exposure diorama_exposure(struct diorama *diorama, const struct figure *figure)
{
	struct pick_map *map = pick_map_create(diorama->scene);
	struct exposure whole = {0};
	int64_t largest = 0;

	for (int i = 0; i <= figure->top_piece; i++) {
		const struct figure_sprite *figure_sprite = &diorama->figure_sprites[i];

		for (int band = 0;
		     figure_sprite->figure == figure && band < figure_sprite->band_count; band++) {
			struct exposure part = pick_map_exposure(map, figure_sprite->bands[band]);

			whole.pixels += part.pixels;
			whole.bounds = rect_union(whole.bounds, part.bounds);
			if (part.pixels > largest) {
				largest = part.pixels;
				whole.middle = part.middle;
			}
		}
	}
	pick_map_destroy(map);
	return whole;
}

static int compare_stops(const void *first, const void *second, void *way)
{
	const struct stop *a = first;
	const struct stop *b = second;
	int across = (rect_centre(a->area).x - rect_centre(b->area).x) * *(int *)way;

	return across ? across : (int)(a->id - b->id);
}

int diorama_stops(const struct diorama *diorama, bool right_to_left, struct stop *stops,
		  int capacity)
{
	const struct layered_art *art = diorama->art;
	int way = right_to_left ? -1 : 1;
	int count = 0;

	for (int i = 0; i < art->figure_count && count < capacity; i++)
		if (figure_shows(&art->figures[i]))
			stops[count++] = (struct stop){art->figures[i].shown.bounds, i};
	qsort_r(stops, (size_t)count, sizeof *stops, compare_stops, &way);
	return count;
}

void diorama_attach(struct diorama *diorama, const struct figure *figure, bool above_all,
		    struct figure_sprite *figure_sprite)
{
	int piece = above_all ? diorama->art->piece_count : figure->top_piece;

	figure_sprite_init(figure_sprite, diorama->layer, figure, diorama->moving,
			   z_of_piece(piece) + 1);
}

struct pose diorama_pose(const struct diorama *diorama, const struct figure *figure)
{
	return actor_of(diorama, figure)->pose;
}
