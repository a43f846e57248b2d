#include "activities/runner/sparks.h"

enum { MAX_SPARKS = 480, SIZES = 4 };
enum { INK_DUST, INK_GOLD, INK_WHITE, INK_COUNT };

/* Speeds are in units a second. Each spark leaves at up to `speed` in any direction, on top of
 * `forward` and `upward`, and the air slows it. */
static const struct spray_recipe {
	int count, life_ms;
	int first_ink, ink_count;
	double speed, forward, upward, gravity;
} recipes[] = {
	[PARTICLES_DUST] = {2, 520, INK_DUST, 1, 110, 260, 110, 120},
	[PARTICLES_LANDING] = {44, 600, INK_DUST, 1, 380, 520, 170, 350},
	[PARTICLES_GLITTER] = {72, 850, INK_GOLD, 2, 760, 900, 120, 420},
	[PARTICLES_STUMBLE] = {70, 750, INK_DUST, 1, 700, 420, 420, 900},
};

static const double drag = 2.5;

struct spark {
	struct sprite *sprite;
	const struct spray_recipe *recipe; /* NULL once it has gone */
	double x, y, across, up;
	moment born, life;
	int ink;
};

struct sparks {
	const struct runner_art *art;
	struct layer *layer;
	struct image *images[INK_COUNT][SIZES];
	struct spark pool[MAX_SPARKS];
	int count, next;
	struct random random;
};

static struct bitmap draw_spark(const struct runner_art *art, int ink, int size, uint32_t colour)
{
	int side = int_max(runner_pixels(art, ink == INK_GOLD ? 12 + 5 * size : 6 + 3 * size), 2);
	struct bitmap bitmap = bitmap_create((struct size){side, side});

	if (ink == INK_GOLD)
		shape_icon(&bitmap, rect_of(bitmap.size), ICON_STAR, colour);
	else
		shape_rounded(&bitmap, rect_of(bitmap.size), side, colour);
	return bitmap;
}

struct sparks *sparks_create(struct stage *stage, const struct runner_art *art, int z)
{
	const struct ui *ui = stage->ui;
	const uint32_t colours[INK_COUNT] = {pixel_scale(0xfffffaec, 210),
					     colour_mix(ui->theme.accent, 0xffffe680, 128),
					     0xffffffff};
	struct sparks *sparks = stage_allocate(stage, 1, sizeof *sparks);

	sparks->art = art;
	sparks->layer = stage_add_layer(stage, z);
	sparks->count = ui->reduced_motion ? 0 : MAX_SPARKS;
	for (int ink = 0; ink < INK_COUNT; ink++)
		for (int size = 0; size < SIZES; size++)
			sparks->images[ink][size] =
				stage_add_image(stage, draw_spark(art, ink, size, colours[ink]));
	for (int i = 0; i < sparks->count; i++) {
		sparks->pool[i].sprite =
			layer_add_sprite(sparks->layer, sparks->images[0][0], (struct point){0});
		sprite_set_visible(sparks->pool[i].sprite, false);
	}
	return sparks;
}

void sparks_spray(struct sparks *sparks, enum particle_kind spray, double x, double y, moment time)
{
	const struct spray_recipe *recipe = &recipes[spray];
	struct random *random = &sparks->random;

	for (int i = 0; i < recipe->count && sparks->count; i++) {
		struct spark *spark = &sparks->pool[sparks->next];
		double angle = 2 * M_PI * random_unit(random);
		double speed = recipe->speed * sqrt(random_unit(random));

		*spark = (struct spark){.sprite = spark->sprite,
					.recipe = recipe,
					.x = x,
					.y = y,
					.across = recipe->forward + speed * cos(angle),
					.up = recipe->upward + speed * sin(angle),
					.born = time};
		spark->life = millis(random_between(random, recipe->life_ms / 2, recipe->life_ms));
		spark->ink = recipe->first_ink + random_below(random, recipe->ink_count);
		sparks->next = (sparks->next + 1) % sparks->count;
	}
}

/* It shrinks, and then fades. */
static void show_spark(const struct sparks *sparks, const struct spark *spark, double distance,
		       moment age)
{
	const struct runner_art *art = sparks->art;
	double time = moment_seconds(age);
	double flown = time / (1 + drag * time);
	int left = (int)(255 * (spark->life - age) / spark->life);
	struct image *image = sparks->images[spark->ink][left * SIZES / 256];
	int half = image_size(image).width / 2;
	double height = spark->y + spark->up * flown - spark->recipe->gravity * time * time / 2;

	sprite_set_image(spark->sprite, image);
	sprite_set_opacity(spark->sprite, int_min(3 * left, 255));
	sprite_move(
		spark->sprite,
		(struct point){
			art->home.x +
				runner_pixels(art, spark->x + spark->across * flown - distance) -
				half,
			art->home.y - runner_pixels(art, height < 0 ? height / 4 : height) - half});
}

bool sparks_show(struct sparks *sparks, double distance, moment time)
{
	bool any = false;

	for (int i = 0; i < sparks->count; i++) {
		struct spark *spark = &sparks->pool[i];
		moment age = moment_later(time - spark->born, 0);

		if (!spark->recipe)
			continue;
		if (age < spark->life)
			show_spark(sparks, spark, distance, age);
		else
			spark->recipe = NULL;
		sprite_set_visible(spark->sprite, spark->recipe);
		any |= spark->recipe != NULL;
	}
	return any;
}
