#include "activities/runner/art.h"

#include "activities/runner/actor.h"
#include "base/memory.h"
#include "ui/cutout.h"

/* In units. A narrower view would leave too little time to see an obstacle coming. */
enum { NARROWEST_VIEW = 1300, LEAST_LEAD = 220, FOOTING = 22 };

/* In percent of the scenery's height, from the top. */
enum { HIGHEST_GROUND = 50, USUAL_GROUND = 82, LOWEST_GROUND = 88 };

static bool load_one(void *data, int index, struct error *error)
{
	struct runner_art *art = data;
	const struct parts *parts = &art->parts;
	enum actor_part part = PART_PLAYER;

	if (index < parts->strip_count)
		return strip_load(&art->strips[index], &parts->strips[index], art->scale,
				  art->screen.rotation, error);
	for (index -= parts->strip_count; index >= art->actors.counts[part]; part++)
		index -= art->actors.counts[part];
	return actor_load(&art->actors.by_part[part][index],
			  &(struct actor_request){.part = part,
						  .role = &parts->roles[part][index],
						  .units_a_pixel = parts->scale,
						  .pixels_a_unit = art->scale,
						  .rotation = art->screen.rotation},
			  error);
}

static void frame_scenery(struct runner_art *art, struct rect room)
{
	struct size screen = art->screen.size;

	art->scale =
		fmin((double)screen.height / WORLD_HEIGHT, (double)screen.width / NARROWEST_VIEW);

	int height = runner_pixels(art, WORLD_HEIGHT);
	bool clears_bar = screen.height - room.y1 <= height * (100 - USUAL_GROUND) / 100;
	int bottom = clears_bar ? screen.height : int_max(room.y1, height);

	art->area = (struct rect){0, bottom - height, screen.width, bottom};
	art->home.x = int_max((screen.width - height / 3) / 4, runner_pixels(art, LEAST_LEAD));
}

/* A little way into the ground strip, where that has an edge to stand on. */
static int ground_line(const struct runner_art *art, const struct activity *activity)
{
	int height = rect_height(art->area);
	int edge = art->strips[art->parts.ground].solid_from;
	int line =
		edge < height * HIGHEST_GROUND / 100
			? height * USUAL_GROUND / 100
			: int_min(edge + runner_pixels(art, FOOTING), height * LOWEST_GROUND / 100);

	if (settings_has(activity->settings, "ground"))
		line = height - height * settings_number(activity->settings, "ground") / 100;
	return art->area.y0 + line;
}

void *runner_art_load(const struct art_request *request, struct error *error)
{
	struct runner_art *art = memory_create(1, sizeof *art);
	bool read = parts_read(&art->parts, request->activity, error);
	int count = art->parts.strip_count;

	art->screen = request->screen;
	frame_scenery(art, request->room);
	for (int part = 0; read && part < PART_STRIP; part++) {
		art->actors.counts[part] = int_max(art->parts.counts[part], 1);
		count += art->actors.counts[part];
	}
	if (!read || !jobs_try_spread(count, load_one, art, error)) {
		runner_art_unload(art);
		return NULL;
	}
	art->home.y = ground_line(art, request->activity);
	return art;
}

void runner_art_unload(void *loaded)
{
	struct runner_art *art = loaded;

	for (int i = 0; i < MAX_STRIPS; i++)
		image_release(art->strips[i].image);
	for (int part = 0; part < PART_STRIP; part++)
		for (int i = 0; i < art->actors.counts[part]; i++)
			actor_finish(&art->actors.by_part[part][i]);
	free(art);
}

struct rect runner_place(const struct runner_art *art, struct actor_pose pose, double distance)
{
	struct size size = image_size(pose.actor->looks[0]);
	/* Rounded as the ground's offset is, so that nothing trembles against it. */
	int64_t ahead = llround(pose.x * art->scale) - llround(distance * art->scale);

	return rect_at((struct point){art->home.x + (int)ahead - size.width / 2,
				      art->home.y - runner_pixels(art, pose.y) - size.height},
		       size);
}

/* The player in mid-leap, over an obstacle and after prizes. */
static void draw_leap(const struct runner_art *art, struct bitmap *poster)
{
	static const struct course_item items[] = {{PART_PLAYER, 0, 420, 300},
						   {PART_OBSTACLE, 0, 500, 0},
						   {PART_PRIZE, 0, 780, 340},
						   {PART_PRIZE, 1, 1000, 220}};

	for (int i = 0; i < COUNT_OF(items); i++) {
		struct course_item item = items[i];
		struct actor_pose pose = {
			.actor = &art->actors.by_part[item.part]
						     [item.actor % art->actors.counts[item.part]],
			.frame = 0,
			.x = item.x,
			.y = item.y};
		struct cutout cutout = {.image = pose.actor->looks[0],
					.at = rect_origin(runner_place(art, pose, 0))};

		cutout_draw(&cutout, poster, (struct point){0});
	}
}

bool runner_poster(const struct exhibit *exhibit G_GNUC_UNUSED, const struct activity *activity,
		   struct size room, struct bitmap *poster, struct error *error)
{
	struct size size = size_fit((struct size){16, 9}, room);
	struct runner_art *art = runner_art_load(&(struct art_request){.activity = activity,
								       .screen = {.size = size},
								       .room = rect_of(size)},
						 error);

	if (!art)
		return false;
	*poster = bitmap_create(size);
	for (int i = 0; i < art->parts.strip_count; i++) {
		struct cutout copy = {.image = art->strips[i].image,
				      .at = {0, art->area.y0 + art->strips[i].top}};

		for (; copy.image && copy.at.x < size.width;
		     copy.at.x += image_size(copy.image).width)
			cutout_draw(&copy, poster, (struct point){0});
	}
	draw_leap(art, poster);
	runner_art_unload(art);
	return true;
}

static void review_strip(const struct runner_art *art, int index, struct review *review)
{
	const struct strip_spec *spec = &art->parts.strips[index];
	const struct asset *asset = spec->piece->frames;
	bool fills_height = spec->size.height >= WORLD_HEIGHT;

	review->picture(review, asset,
			(struct size){runner_pixels(art, spec->size.width),
				      runner_pixels(art, spec->size.height)});
	if (index > 0 && fills_height)
		review->cutout(review, asset);
	if (art->strips[index].mirrored)
		review->advise(
			review,
			"%s: its left and right edges do not meet, so every other copy is mirrored: paint them to match",
			asset->shown);
	if (spec->piece->group)
		review->advise(
			review,
			"only the first picture in \"%s\" is shown, as a strip: name the folder player, obstacles or prizes, or set its part",
			spec->piece->group->name);
}

void runner_review(const struct activity *activity G_GNUC_UNUSED, const void *loaded,
		   struct review *review)
{
	const struct runner_art *art = loaded;

	for (int i = 0; i < art->parts.strip_count; i++)
		review_strip(art, i, review);
	for (int part = 0; part < PART_STRIP; part++) {
		for (int i = 0; i < art->parts.counts[part]; i++) {
			const struct asset *asset = art->parts.roles[part][i].frames[0];

			review->picture(review, asset,
					image_size(art->actors.by_part[part][i].looks[0]));
			review->cutout(review, asset);
		}
	}
}
