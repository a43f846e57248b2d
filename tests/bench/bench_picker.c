/* The picker as the activities call it, beside a plain scan: among the crowd scene's sprites, and
 * among a million. */
#include "base/memory.h"
#include "base/moment.h"
#include "bench/race/subject.h"
#include "pick/pick.h"
#include "support/flock.h"

#include <stdio.h>
#include <stdlib.h>

enum { PICKS = 5000, ROUNDS = 5, FRAMES = 40, REACH = 20 /* 5 mm on 21.5 inches */ };

static const struct size SCREEN = {1920, 1080};

struct crowd {
	struct trace trace;
	struct stage *stage;
};

typedef const void *picker(void *data, struct point at);

static inline bool is_hit(const struct trace *trace, int index, struct point at)
{
	const struct trace_sprite *sprite = &trace->sprites[index];
	const struct trace_image *image = &trace->images[sprite->image];

	at = point_subtract(at, (struct point){sprite->x, sprite->y});
	return rect_contains((struct rect){0, 0, image->w, image->h}, at) &&
	       pixel_alpha(image->pixels[at.y * image->w + at.x]) > DEFAULT_THRESHOLD;
}

/* Tries every sprite, and keeps the highest that is hit. */
static const void *scan_all(void *data, struct point at)
{
	const struct crowd *crowd = data;
	const struct sprite *top = NULL;

	for (int i = 1; i < crowd->trace.n_sprites; i++)
		if (is_hit(&crowd->trace, i, at))
			top = crowd->stage->sprites[i];
	return top;
}

static const void *scan_from_top(void *data, struct point at)
{
	const struct crowd *crowd = data;

	for (int i = crowd->trace.n_sprites - 1; i > 0; i--)
		if (is_hit(&crowd->trace, i, at))
			return crowd->stage->sprites[i];
	return NULL;
}

static const void *by_masks(void *scene, struct point at)
{
	return pick_at(scene, at);
}

static const void *top_by_masks(void *scene, struct point at)
{
	return pick_top(scene, at);
}

static bool refuse(const struct sprite *sprite, void *data)
{
	(void)sprite, (void)data;
	return false;
}

/* A map is made for each touch, so each search paints the ids that it reads. */
static const void *pick_for_finger(struct scene *scene, struct point at, pick_filter *filter)
{
	struct pick_map *map = pick_map_create(scene);
	const struct sprite *found = pick_near(map, at, REACH, filter, NULL);

	pick_map_destroy(map);
	return found;
}

static const void *finger(void *scene, struct point at)
{
	return pick_for_finger(scene, at, NULL);
}

/* The slowest kind of search: one that finds nothing, and so reads its whole circle. */
static const void *near_miss(void *scene, struct point at)
{
	return pick_for_finger(scene, at, refuse);
}

static struct point anywhere(struct random *random)
{
	int x = random_below(random, SCREEN.width);

	return (struct point){x, random_below(random, SCREEN.height)};
}

/* Returns a digest of the answers. */
static uintptr_t print_picks(const char *name, picker *pick, void *data)
{
	static struct point points[PICKS];
	struct random random = {7};
	moment best = NEVER;
	uintptr_t digest = 0;

	for (int i = 0; i < PICKS; i++)
		points[i] = anywhere(&random);
	for (int round = 0; round < ROUNDS && (!round || best < seconds(1) / 4); round++) {
		moment start = clock_cpu();

		digest = 0;
		for (int i = 0; i < PICKS; i++)
			digest = digest * 31 + (uintptr_t)pick(data, points[i]);
		best = moment_earlier(best, clock_cpu() - start);
	}
	printf("| %s | %.3f |\n", name, (double)best / PICKS);
	return digest;
}

static void print_upkeep(struct crowd *crowd)
{
	struct random random = {7};
	moment start = clock_cpu();

	for (int i = 0; i < FRAMES; i++) {
		subject_apply(crowd->stage, &crowd->trace.frames[i]);
		pick_at(crowd->stage->scene, anywhere(&random));
	}
	printf("| Moving all 4,096, and one pick | %.0f |\n",
	       (double)(clock_cpu() - start) / FRAMES);
}

static bool race_in_crowd(struct crowd *crowd)
{
	struct scene *scene = crowd->stage->scene;
	struct sprite **sprites = crowd->stage->sprites;

	for (int i = 1; i < crowd->trace.n_sprites; i++)
		sprite_set_touch(sprites[i], TOUCH_TARGET);

	uintptr_t answers = print_picks("Plain scan of 4,096 sprites", scan_all, crowd);
	bool agree = answers == print_picks("Scan from the top, to the first hit", scan_from_top,
					    crowd) &&
		     answers == print_picks("`pick_at`", by_masks, scene) &&
		     answers == print_picks("`pick_top`", top_by_masks, scene);

	print_picks("`pick_near` on a new map", finger, scene);
	print_picks("The same, finding nothing", near_miss, scene);
	print_upkeep(crowd);
	for (int i = 1; i < crowd->trace.n_sprites; i++)
		sprite_set_pose(sprites[i], sprite_centred_pose(sprites[i], 1.1, i));
	print_picks("`pick_at`, with all of them turned", by_masks, scene);
	print_picks("`pick_near` finding nothing, with all of them turned", near_miss, scene);
	return agree;
}

static void pick_among_a_million(const char *name, int side)
{
	struct flock flock = flock_create(SCREEN, 1000000, side, 1);

	print_picks(name, by_masks, flock.scene);
	flock_destroy(&flock);
}

int main(void)
{
	struct crowd crowd;

	if (!trace_load(&crowd.trace, "build/scenes/1080p/crowd"))
		return 1;
	crowd.stage = subject_open(&crowd.trace, (uint32_t *[2]){0}, (struct subject_options){0});
	puts("\n| Picking | µs |\n|---|--:|");
	if (!race_in_crowd(&crowd)) {
		fputs("the pickers disagree\n", stderr);
		return 1;
	}
	subject_close(crowd.stage);
	trace_free(&crowd.trace);
	pick_among_a_million("`pick_at` among a million, up to 200 pixels across", 200);
	pick_among_a_million("`pick_at` among a million, up to 8 pixels across", 8);
	return 0;
}
