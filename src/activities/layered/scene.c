#include "activities/layered/scene.h"

#include "activities/layered/canvas.h"
#include "scene/pose_cache.h"
#include "ui/playback.h"

struct figure_state {
	struct figure_pose pose;
	bool hidden, is_out_of_view;
	const struct close_up *close_up; /* NULL while it is shown from the art */
};

struct layered_scene {
	const struct stage *stage;
	const struct layered_art *art;
	struct layer *layer;
	bool moves;
	moment start, elapsed; /* of the figures' motion */
	bool is_held;
	int first; /* of the pieces that it shows */
	struct rect picture;
	enum scene_pace pace;
	const struct close_up *close_ups[2]; /* by whether they are of the unseen */
	struct figure_sprite *sprites;       /* one for each piece */
	struct layer *film_layer;            /* these two are NULL unless the background moves */
	struct playback *film;
	struct figure_state *states; /* one for each figure */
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

struct figure_zoom layered_scene_zoom(const struct layered_scene *scene, int index)
{
	const struct close_up *close_up = scene->states[index].close_up;

	return (struct figure_zoom){.drawn_for = close_up ? close_up->picture : scene->art->area,
				    .picture = scene->picture};
}

/* What is not seen would cost each frame of a zoom as much to follow as what is, so it waits. */
static void show_piece(struct layered_scene *scene, int index)
{
	const struct art_piece *piece = &scene->art->pieces[index];
	int figure = piece->figure->object->index;
	const struct figure_state *state = &scene->states[figure];
	const struct cutout *frames =
		state->close_up ? state->close_up->pieces[index].frames : piece->frames;
	bool shows = index >= scene->first && !state->hidden && !state->is_out_of_view &&
		     scene->pace < (piece->unseen ? SCENE_MOVING : SCENE_REPLACED);

	figure_sprite_show(&scene->sprites[index],
			   shows ? &frames[state->pose.frame % piece->frame_count] : NULL,
			   state->pose, layered_scene_zoom(scene, figure));
}

static void add_piece(struct layered_scene *scene, int index)
{
	const struct art_piece *piece = &scene->art->pieces[index];
	struct figure_sprite *sprite = &scene->sprites[index];

	figure_sprite_init(sprite, scene->layer, piece->figure, scene->art->area, scene->moves,
			   z_of_piece(index));
	figure_sprite_set_opacity(sprite, piece->unseen ? 0 : 255);
	for (int i = 0; i < sprite->band_count; i++) {
		sprite_set_touch(sprite->bands[i], touch_role_of(piece->figure->object));
		sprite_set_threshold(sprite->bands[i], piece->threshold);
		sprite_set_owner(sprite->bands[i], sprite);
	}
	show_piece(scene, index);
}

bool layered_scene_shows_film(const struct layered_scene *scene)
{
	return scene->film && playback_is_showing(scene->film);
}

/* The bottom piece stands in until the first frame, and after that only takes touches. */
static void follow_film(struct layered_scene *scene)
{
	if (scene->film && !scene->art->pieces->unseen)
		figure_sprite_set_opacity(scene->sprites,
					  layered_scene_shows_film(scene) ? 0 : 255);
}

static void add_film(struct layered_scene *scene, struct stage *stage, int z, moment now)
{
	const struct layered_art *art = scene->art;

	scene->film_layer = stage_add_layer(stage, z);
	layer_set_touch_through(scene->film_layer, true);
	layer_set_clip(scene->film_layer, art->area);
	layer_forgo_pose_caches(scene->film_layer);
	scene->film =
		stage_add_film_loop(stage, art->activity->film, scene->film_layer, art->area, now);
}

static void move_figures(void *data, moment now)
{
	struct layered_scene *scene = data;

	follow_film(scene);
	/* Figures hold still while the picture moves, and afterwards go on from there. */
	if (scene->pace != SCENE_AT_REST || scene->is_held)
		scene->start = now - scene->elapsed;
	scene->is_held = scene->pace != SCENE_AT_REST;
	if (scene->is_held)
		return;

	moment elapsed = scene->elapsed = moment_later(now - scene->start, 0);

	for (int i = 0; i < scene->art->piece_count; i++) {
		const struct figure *figure = scene->art->pieces[i].figure;
		moment change = figure_next_pose(figure, elapsed);

		if (change == NEVER || scene->states[figure->object->index].is_out_of_view)
			continue;
		scene->states[figure->object->index].pose = figure_pose_at(figure, elapsed);
		show_piece(scene, i);
		ui_wake_at(scene->stage->ui, scene->start + change);
	}
}

static struct layered_scene *create_at(struct stage *stage, const struct layered_art *art, int z,
				       int first, moment now)
{
	struct layered_scene *scene = stage_allocate(stage, 1, sizeof *scene);
	struct layer *surround = stage_add_layer(stage, Z_GAME);

	*scene = (struct layered_scene){
		.stage = stage,
		.art = art,
		.first = first,
		.picture = art->area,
		.moves = stage->ui && !stage->ui->reduced_motion,
		.start = now,
		.sprites = stage_allocate(stage, art->piece_count, sizeof *scene->sprites),
		.states = stage_allocate(stage, art->figure_count, sizeof *scene->states)};
	if (scene->moves && art->activity->film)
		add_film(scene, stage, z, now);
	scene->layer = stage_add_layer(stage, z);
	for (int i = 0; i < SURROUND_SIDES && art->surround[i].image; i++)
		layer_add_sprite(surround, art->surround[i].image, art->surround[i].at);
	layer_set_clip(scene->layer, art->area);
	/* Zoomed layers would fill two screens with them. */
	layer_forgo_pose_caches(scene->layer);
	for (int i = 0; i < art->piece_count; i++)
		add_piece(scene, i);
	if (scene->moves)
		layer_animate(stage->ui, scene->layer, move_figures, scene, NULL);
	return scene;
}

struct layered_scene *layered_scene_create(struct stage *stage, const struct layered_art *art,
					   moment now)
{
	return create_at(stage, art, Z_GAME, 0, now);
}

struct layered_scene *layered_scene_create_over(struct stage *stage, const struct layered_art *art,
						int first, moment now)
{
	return create_at(stage, art, Z_GROUND + 1, first, now);
}

struct rect layered_scene_locate(const struct layered_scene *scene, struct rect area)
{
	return canvas_move(area, scene->art->area, scene->picture);
}

/* It must hold all of the figure that is in view. Shrunk by more than half, it would shimmer, and
 * the art is better anyway once that is as near the present size. */
static bool close_up_serves(const struct layered_scene *scene, const struct close_up *close_up,
			    const struct figure *figure, struct rect in_view)
{
	int width = rect_width(scene->picture);

	return close_up && figure->top_piece >= 0 && close_up->pieces[figure->top_piece].frames &&
	       2 * width > rect_width(close_up->picture) && width > rect_width(scene->art->area) &&
	       rect_encloses(canvas_move(close_up->covers, close_up->picture, scene->picture),
			     in_view);
}

static void show_figures(struct layered_scene *scene)
{
	const struct layered_art *art = scene->art;

	for (int i = 0; i < art->figure_count; i++) {
		const struct figure *figure = &art->figures[i];
		struct figure_state *state = &scene->states[i];
		struct rect in_view = rect_intersect(layered_scene_locate(scene, figure->bounds),
						     rect_inset(art->window, -figure->travel));

		state->is_out_of_view = rect_is_empty(in_view);
		state->close_up = NULL;
		for (int unseen = 0; unseen < 2 && !state->is_out_of_view; unseen++)
			if (close_up_serves(scene, scene->close_ups[unseen], figure, in_view))
				state->close_up = scene->close_ups[unseen];
	}
	for (int i = 0; i < art->piece_count; i++)
		show_piece(scene, i);
}

void layered_scene_follow(struct layered_scene *scene, struct rect picture, enum scene_pace pace)
{
	if (rect_equal(picture, scene->picture) && pace == scene->pace)
		return;
	scene->picture = picture;
	scene->pace = pace;
	layer_set_clip(scene->layer, rect_intersect(picture, scene->art->window));
	if (scene->film) {
		layer_set_clip(scene->film_layer, rect_intersect(picture, scene->art->window));
		playback_place(scene->film, picture);
	}
	show_figures(scene);
}

enum scene_pace layered_scene_pace(const struct layered_scene *scene)
{
	return scene->pace;
}

/* Even a clear pixel has to be found to be clear. */
double layered_scene_work(const struct layered_scene *scene, struct rect picture)
{
	static const double work_of_clear = 0.1;
	const struct layered_art *art = scene->art;
	double pixels = 0;

	for (const struct art_piece *piece =
		     art->pieces + scene->first + layered_scene_shows_film(scene);
	     piece < art->pieces + art->piece_count; piece++) {
		struct rect drawn_for =
			layered_scene_zoom(scene, piece->figure->object->index).drawn_for;
		struct rect area = canvas_move(cutout_bounds(piece->frames), art->area, picture);

		if (!piece->unseen && !size_equal(rect_size(drawn_for), rect_size(picture)))
			pixels += (double)rect_area(rect_intersect(area, art->window)) *
				  (work_of_clear + piece->density);
	}
	return pixels / (double)rect_area(rect_of(art->screen.size));
}

void layered_scene_set_close_up(struct layered_scene *scene, bool unseen,
				const struct close_up *close_up)
{
	scene->close_ups[unseen] = close_up;
	show_figures(scene);
}

const struct close_up *layered_scene_close_up(const struct layered_scene *scene, int index)
{
	return scene->states[index].close_up;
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

/* A touch may come while the picture moves, so the unseen pieces catch up for it. */
static int pick_within(struct layered_scene *scene, struct pick_map *map, struct point at,
		       int reach)
{
	layered_scene_follow(scene, scene->picture, SCENE_AT_REST);
	/* Picking among scaled layers leaves this frame no time to move them too. */
	scene->is_held |= !rect_equal(scene->picture, scene->art->area);

	const struct figure *figure = figure_of(
		map ? pick_near(map, at, reach, is_on_layer, scene->layer)
		    : pick_for_finger(scene->stage->scene, at, reach, is_on_layer, scene->layer));

	return figure ? figure->object->index : NO_ITEM;
}

int layered_scene_pick(struct layered_scene *scene, struct pick_map *map, struct point at)
{
	return pick_within(scene, map, at, scene->art->reach);
}

int layered_scene_pick_exactly(struct layered_scene *scene, struct pick_map *map, struct point at)
{
	return pick_within(scene, map, at, 0);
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
		struct rect area = rect_intersect(layered_scene_locate(scene, figure->shown.bounds),
						  scene->art->window);
		struct point at = rect_centre(
			layered_scene_locate(scene, rect_at(figure->shown.middle, size_square(1))));
		struct touch_target target = {
			.id = i,
			.object = figure->object,
			.area = area,
			.range = rect_intersect(
				rect_inset(layered_scene_locate(scene, figure->bounds),
					   -figure->travel),
				scene->art->window),
			.at = rect_contains(area, at) ? at : rect_centre(area),
			.is_next = true};

		if (figure_shows(figure) && !scene->states[i].hidden && !rect_is_empty(area))
			target_list_add(targets, target);
	}
	target_list_sort(targets, first, false, scene->stage->ui->right_to_left);
}

void layered_scene_attach(struct layered_scene *scene, const struct figure *figure, bool above_all,
			  struct figure_sprite *sprite)
{
	int piece = above_all ? scene->art->piece_count : figure->top_piece;

	figure_sprite_init(sprite, scene->layer, figure, scene->art->area, scene->moves,
			   z_of_piece(piece) + 1);
}

struct figure_pose layered_scene_pose(const struct layered_scene *scene, int index)
{
	return scene->states[index].pose;
}
