#include "activities/layered/scene.h"

struct figure_state {
	struct figure_pose pose;
	bool hidden;
};

struct layered_scene {
	const struct stage *stage;
	const struct layered_art *art;
	struct layer *layer;
	bool moves;
	moment start;
	struct figure_sprite *sprites; /* one for each piece */
	struct figure_state *states;   /* one for each figure */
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

static void show_piece(struct layered_scene *scene, int index)
{
	const struct art_piece *piece = &scene->art->pieces[index];
	const struct figure_state *state = &scene->states[piece->figure->object->index];
	const struct cutout *frame = &piece->frames[state->pose.frame % piece->frame_count];

	figure_sprite_show(&scene->sprites[index], state->hidden ? NULL : frame, state->pose);
}

static void add_piece(struct layered_scene *scene, int index)
{
	const struct art_piece *piece = &scene->art->pieces[index];
	struct figure_sprite *sprite = &scene->sprites[index];

	figure_sprite_init(sprite, scene->layer, piece->figure, scene->moves, z_of_piece(index));
	figure_sprite_set_opacity(sprite, piece->unseen ? 0 : 255);
	for (int i = 0; i < sprite->band_count; i++) {
		sprite_set_touch(sprite->bands[i], touch_role_of(piece->figure->object));
		sprite_set_threshold(sprite->bands[i], piece->threshold);
		sprite_set_owner(sprite->bands[i], sprite);
	}
	show_piece(scene, index);
}

static void move_figures(void *data, moment now)
{
	struct layered_scene *scene = data;
	moment elapsed = moment_later(now - scene->start, 0);

	for (int i = 0; i < scene->art->piece_count; i++) {
		const struct figure *figure = scene->art->pieces[i].figure;
		moment change = figure_next_pose(figure, elapsed);

		if (change == NEVER)
			continue;
		scene->states[figure->object->index].pose = figure_pose_at(figure, elapsed);
		show_piece(scene, i);
		ui_wake_at(scene->stage->ui, scene->start + change);
	}
}

struct layered_scene *layered_scene_create(struct stage *stage, const struct layered_art *art,
					   moment now)
{
	struct layered_scene *scene = stage_allocate(stage, 1, sizeof *scene);
	struct layer *surround = stage_add_layer(stage, Z_GAME);

	*scene = (struct layered_scene){
		.stage = stage,
		.art = art,
		.layer = stage_add_layer(stage, Z_GAME),
		.moves = stage->ui && !stage->ui->reduced_motion,
		.start = now,
		.sprites = stage_allocate(stage, art->piece_count, sizeof *scene->sprites),
		.states = stage_allocate(stage, art->figure_count, sizeof *scene->states)};
	for (int i = 0; i < SURROUND_SIDES && art->surround[i].image; i++)
		layer_add_sprite(surround, art->surround[i].image, art->surround[i].at);
	layer_set_clip(scene->layer, art->area);
	for (int i = 0; i < art->piece_count; i++)
		add_piece(scene, i);
	if (scene->moves)
		layer_animate(stage->ui, scene->layer, move_figures, scene, NULL);
	return scene;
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

static const struct figure *figure_of(const struct sprite *sprite)
{
	return sprite ? ((const struct figure_sprite *)sprite_owner(sprite))->figure : NULL;
}

int layered_scene_pick(struct layered_scene *scene, struct pick_map *map, struct point at)
{
	int reach = scene->art->reach;
	const struct figure *figure = figure_of(
		map ? pick_near(map, at, reach, is_on_layer, scene->layer)
		    : pick_for_finger(scene->stage->scene, at, reach, is_on_layer, scene->layer));

	return figure ? figure->object->index : NO_ITEM;
}

const struct figure *layered_scene_top(const struct layered_scene *scene, struct point at)
{
	const struct sprite *sprite = pick_top(scene->stage->scene, at);

	return sprite && is_on_layer(sprite, scene->layer) ? figure_of(sprite) : NULL;
}

void layered_scene_set_visible(struct layered_scene *scene, int index, bool visible)
{
	const struct figure *figure = &scene->art->figures[index];

	if (scene->states[index].hidden != visible)
		return;
	scene->states[index].hidden = !visible;
	for (int i = 0; i <= figure->top_piece; i++)
		if (scene->art->pieces[i].figure == figure)
			show_piece(scene, i);
}

struct exposure layered_scene_exposure(struct layered_scene *scene, const struct figure *figure)
{
	struct pick_map *map = pick_map_create(scene->stage->scene);
	struct exposure whole = {0};
	int64_t largest = 0;

	for (int i = 0; i <= figure->top_piece; i++) {
		const struct figure_sprite *sprite = &scene->sprites[i];

		for (int band = 0; sprite->figure == figure && band < sprite->band_count; band++) {
			struct exposure part = pick_map_exposure(map, sprite->bands[band]);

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

void layered_scene_list(const struct layered_scene *scene, struct target_list *targets)
{
	int first = targets->count;

	for (int i = 0; i < scene->art->figure_count; i++) {
		const struct figure *figure = &scene->art->figures[i];
		struct touch_target target = {.id = i,
					      .object = figure->object,
					      .area = figure->shown.bounds,
					      .range = rect_inset(figure->bounds, -figure->travel),
					      .at = figure->shown.middle,
					      .is_next = true};

		if (figure_shows(figure) && !scene->states[i].hidden)
			target_list_add(targets, target);
	}
	target_list_sort(targets, first, false, scene->stage->ui->right_to_left);
}

void layered_scene_attach(struct layered_scene *scene, const struct figure *figure, bool above_all,
			  struct figure_sprite *sprite)
{
	int piece = above_all ? scene->art->piece_count : figure->top_piece;

	figure_sprite_init(sprite, scene->layer, figure, scene->moves, z_of_piece(piece) + 1);
}

struct figure_pose layered_scene_pose(const struct layered_scene *scene, int index)
{
	return scene->states[index].pose;
}
