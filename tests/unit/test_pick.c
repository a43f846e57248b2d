#include "pick/pick.h"
#include "support/model.h"
#include "support/test.h"

enum { CASES = 60, ROUNDS = 6 };

static struct sprite *model_target(const struct model *model, struct point at)
{
	const struct model_sprite *top = model_pick(model, at);

	return top && top->role == TOUCH_TARGET ? top->real : NULL;
}

static struct point random_point(struct model *model)
{
	return (struct point){random_between(&model->random, -2, model->size.width + 1),
			      random_between(&model->random, -2, model->size.height + 1)};
}

static const struct model_sprite *random_sprite(struct model *model)
{
	return model->order[random_below(&model->random, model->count)];
}

/* Calls `check` on random scenes at every rotation, with edits in between. */
static void for_random_scenes(void (*check)(struct model *model, struct pick_map *map))
{
	for (int number = 0; number < CASES; number++) {
		struct model model;

		model_init(&model, (uint64_t)number, (struct size){70 + number, 100 - number},
			   (enum rotation)(number % 4));

		struct pick_map *map = pick_map_create(model.scene);

		for (int round = 0; round < ROUNDS; round++) {
			check(&model, map);
			for (int edit = 0; edit <= round; edit++)
				model_edit(&model);
		}
		pick_map_destroy(map);
		model_finish(&model);
	}
}

static void check_exact(struct model *model, struct pick_map *map)
{
	for (int i = 0; i < 400; i++) {
		struct point at = random_point(model);

		assert_ptr_equal(pick_at(model->scene, at), model_target(model, at));
		assert_ptr_equal(pick_map_at(map, at), model_target(model, at));
	}
}

TEST(both_engines_agree_with_a_plain_scan)
{
	for_random_scenes(check_exact);
}

/* The squared distance to the nearest pixel of `wanted`, or of any target if that is NULL. */
static int64_t nearest(const struct model *model, struct point from, int reach,
		       const struct sprite *wanted)
{
	int64_t best = INT64_MAX;

	for (struct point at = {0, from.y - reach}; at.y <= from.y + reach; at.y++) {
		for (at.x = from.x - reach; at.x <= from.x + reach; at.x++) {
			const struct sprite *target = model_target(model, at);
			int64_t distance = point_distance_squared(at, from);

			if (target && (!wanted || target == wanted) && distance < best &&
			    distance <= reach * reach)
				best = distance;
		}
	}
	return best;
}

static void check_near(struct model *model, struct pick_map *map)
{
	for (int reach = 0; reach < 14; reach += 3) {
		struct point at = random_point(model);
		const struct sprite *found = pick_near(map, at, reach, NULL, NULL);
		int64_t best = nearest(model, at, reach, NULL);

		assert_int_equal(found != NULL, best != INT64_MAX);
		assert_int_equal(nearest(model, at, reach, found), best);
	}
}

TEST(a_near_miss_finds_the_nearest_uncovered_target)
{
	for_random_scenes(check_near);
}

static void check_exposure(struct model *model, struct pick_map *map)
{
	const struct model_sprite *sprite = random_sprite(model);
	struct exposure exposure = pick_map_exposure(map, sprite->real);
	struct exposure expected = {0};

	for (struct point at = {0}; at.y < model->size.height; at.y++) {
		for (at.x = 0; at.x < model->size.width; at.x++) {
			if (!model_pixel(sprite, at) || model_pick(model, at) != sprite)
				continue;
			expected.pixels++;
			expected.bounds =
				rect_union(expected.bounds, rect_at(at, (struct size){1, 1}));
		}
	}
	assert_int_equal(exposure.pixels, expected.pixels);
	assert_true(rect_equal(exposure.bounds, expected.bounds));
	assert_true(!expected.pixels || model_pick(model, exposure.middle) == sprite);
}

TEST(exposure_counts_the_pixels_that_a_finger_can_reach)
{
	for_random_scenes(check_exposure);
}

static void check_collision(struct model *model, struct pick_map *map)
{
	const struct model_sprite *a = random_sprite(model);
	const struct model_sprite *b = random_sprite(model);
	bool expected = false;

	(void)map;
	for (struct point at = {0}; at.y < model->size.height; at.y++)
		for (at.x = 0; at.x < model->size.width; at.x++)
			expected |= (int)pixel_alpha(model_pixel(a, at)) > a->threshold &&
				    (int)pixel_alpha(model_pixel(b, at)) > b->threshold;
	assert_int_equal(sprites_collide(a->real, b->real), expected);
}

TEST(collisions_are_exact_to_the_pixel)
{
	for_random_scenes(check_collision);
}

static bool is_not(const struct sprite *sprite, void *refused)
{
	return sprite != refused;
}

TEST(a_refused_target_counts_as_scenery)
{
	struct scene *scene = scene_create((struct size){100, 100}, ROTATE_0);
	struct layer *layer = scene_add_layer(scene, 0);
	struct sprite *lower = layer_add_solid(layer, (struct rect){0, 0, 50, 50}, 0xffffffff);
	struct sprite *upper = layer_add_solid(layer, (struct rect){0, 0, 40, 50}, 0xffffffff);
	struct pick_map *map = pick_map_create(scene);

	sprite_set_touch(lower, TOUCH_TARGET);
	sprite_set_touch(upper, TOUCH_TARGET);
	assert_ptr_equal(pick_near(map, (struct point){35, 9}, 5, NULL, NULL), upper);
	assert_ptr_equal(pick_near(map, (struct point){35, 9}, 5, is_not, upper), lower);
	assert_null(pick_near(map, (struct point){34, 9}, 5, is_not, upper));
	pick_map_destroy(map);
	scene_destroy(scene);
}

TEST(more_sprites_than_sixteen_bits_can_number_keep_their_own_ids)
{
	enum { SIDE = 300 };
	static struct sprite *dots[SIDE * SIDE];
	struct scene *scene = scene_create((struct size){SIDE, SIDE}, ROTATE_0);
	struct layer *layer = scene_add_layer(scene, 0);
	struct image *dot = image_create_solid((struct size){1, 1}, 0xffffffff, ROTATE_0);
	struct pick_map *map = pick_map_create(scene);

	for (int i = 0; i < SIDE * SIDE; i++) {
		dots[i] = layer_add_sprite(layer, dot, (struct point){i % SIDE, i / SIDE});
		sprite_set_touch(dots[i], TOUCH_TARGET);
	}
	for (int i = 0; i < SIDE * SIDE; i += 97) {
		assert_ptr_equal(pick_map_at(map, sprite_position(dots[i])), dots[i]);
		assert_ptr_equal(pick_at(scene, sprite_position(dots[i])), dots[i]);
	}
	pick_map_destroy(map);
	image_release(dot);
	scene_destroy(scene);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(both_engines_agree_with_a_plain_scan),
		cmocka_unit_test(a_near_miss_finds_the_nearest_uncovered_target),
		cmocka_unit_test(exposure_counts_the_pixels_that_a_finger_can_reach),
		cmocka_unit_test(collisions_are_exact_to_the_pixel),
		cmocka_unit_test(a_refused_target_counts_as_scenery),
		cmocka_unit_test(more_sprites_than_sixteen_bits_can_number_keep_their_own_ids),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
