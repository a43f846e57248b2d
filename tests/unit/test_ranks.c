/* The drawing order and the index, as sprites come, go and are raised. */
#include "base/random.h"
#include "pick/pick.h"
#include "scene/graph.h"
#include "support/test.h"

enum { SPRITES = 1200, LAYERS = 3, COLUMNS = 40, EDITS = 3000 };

/* Each sprite is one pixel, in the column of its slot, so each column holds a stack. */
struct table {
	struct scene *scene;
	struct layer *layers[LAYERS];
	struct sprite *sprites[SPRITES];
	int64_t heights[SPRITES]; /* layer, z and birth as one number */
	int births;
	struct random random;
};

static void set_z(struct table *table, int slot, int z)
{
	sprite_set_z(table->sprites[slot], z);
	table->heights[slot] = (table->heights[slot] & ~(0xffffLL << 16)) | (int64_t)z << 16;
}

static void deal(struct table *table, int slot)
{
	int layer = random_below(&table->random, LAYERS);

	table->sprites[slot] = layer_add_solid(
		table->layers[layer],
		rect_at((struct point){slot % COLUMNS, 0}, (struct size){1, 1}), 0xffffffff);
	table->heights[slot] = (int64_t)layer << 32 | table->births++;
	sprite_set_touch(table->sprites[slot], TOUCH_TARGET);
}

static void table_init(struct table *table)
{
	*table = (struct table){.scene = scene_create((struct size){COLUMNS, 1}, ROTATE_0),
				.random = {5}};
	for (int i = 0; i < LAYERS; i++)
		table->layers[i] = scene_add_layer(table->scene, i / 2);
	for (int slot = 0; slot < SPRITES; slot++)
		deal(table, slot);
	scene_settle(table->scene);
}

/* Replaces a sprite, raises it to the top of its layer, or puts it anywhere. Returns its slot. */
static int edit(struct table *table, int number)
{
	int slot = random_below(&table->random, SPRITES);

	if (number % 3 == 0) {
		sprite_destroy(table->sprites[slot]);
		deal(table, slot);
	} else {
		set_z(table, slot, number % 3 == 1 ? number : random_below(&table->random, number));
	}
	scene_settle(table->scene);
	return slot;
}

static struct sprite *top_of(const struct table *table, int column)
{
	int top = column;

	for (int slot = column; slot < SPRITES; slot += COLUMNS)
		if (table->heights[slot] > table->heights[top])
			top = slot;
	return table->sprites[top];
}

TEST(the_order_holds_as_sprites_come_go_and_are_raised)
{
	static struct table table;

	table_init(&table);

	struct pick_map *map = pick_map_create(table.scene);

	for (int number = 0; number < EDITS; number++) {
		int slot = edit(&table, number);
		struct point at = {number % COLUMNS, 0};

		for (int other = 0; other < SPRITES; other += 7)
			assert_int_equal(table.sprites[other]->rank < table.sprites[slot]->rank,
					 table.heights[other] < table.heights[slot]);
		assert_ptr_equal(pick_at(table.scene, at), top_of(&table, at.x));
		assert_ptr_equal(pick_map_at(map, at), top_of(&table, at.x));
	}
	pick_map_destroy(map);
	scene_destroy(table.scene);
}

TEST(an_edit_moves_few_other_sprites_in_the_index)
{
	static struct table table;
	static int ranks[SPRITES];
	int moves = -SPRITES;

	table_init(&table);
	for (int number = 0; number < EDITS; number++) {
		edit(&table, number);
		for (int slot = 0; slot < SPRITES; slot++) {
			moves += table.sprites[slot]->rank != ranks[slot];
			ranks[slot] = table.sprites[slot]->rank;
		}
	}
	assert_in_range(moves / EDITS, 1, SPRITES / 40);
	scene_destroy(table.scene);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_order_holds_as_sprites_come_go_and_are_raised),
		cmocka_unit_test(an_edit_moves_few_other_sprites_in_the_index),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
