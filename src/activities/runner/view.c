#include "activities/runner/view.h"

#include "activities/runner/scenery.h"
#include "activities/runner/sparks.h"

enum { Z_COURSE = Z_BEHIND_RUNNER + 1, Z_SPARKS, Z_PLAYER };
enum { DUST_MS = 16, FLIGHT_MS = 550, APPEAR_MS = 400, SHADOW_ALPHA = 72 };

/* In units. */
enum { SHADOW_HEIGHT = 30, SHADOW_FADES_BY = 620, POST_HEIGHT = 480, CHECK = 38 };

/* The post stands this far beyond the end, so that the player comes to rest just past it. */
enum { POST_BEYOND = 260 };

struct item_sprites {
	struct sprite *sprite, *shadow; /* only obstacles have a shadow */
	bool burst;
};

struct runner_view {
	const struct runner_art *art;
	const struct racetrack *track;
	const struct rollback *rollback;
	const struct rect *score_icon;
	struct stage *stage;

	struct scenery scenery;
	struct sparks *sparks;
	struct layer *course;
	struct sprite *player, *shadow, *post;
	struct item_sprites props[MAX_ITEMS];

	double distance; /* at this frame, which lies between two steps */
	moment dusted, laid;
	bool was_airborne;
};

static struct image *shadow_of(const struct runner_view *view, const struct actor *actor)
{
	struct size size = {image_size(actor->looks[0]).width * 11 / 10,
			    runner_pixels(view->art, SHADOW_HEIGHT)};
	g_autofree char *key = g_strdup_printf("shadow %dx%d", size.width, size.height);
	struct image *image = ui_kept_image(view->stage->ui, key);

	if (image)
		return stage_hold_image(view->stage, image);

	struct bitmap bitmap = bitmap_create(size);

	for (int y = 0; y < size.height; y++) {
		for (int x = 0; x < size.width; x++) {
			double dx = (2 * x + 1.0) / size.width - 1;
			double dy = (2 * y + 1.0) / size.height - 1;

			bitmap_row(&bitmap, y)[x] =
				(uint32_t)int_clamp(
					(int)(SHADOW_ALPHA * 1.4 * (1 - dx * dx - dy * dy)), 0,
					SHADOW_ALPHA)
				<< 24;
		}
	}
	return stage_hold_image(view->stage, ui_keep_image(view->stage->ui, key, &bitmap));
}

/* A chequered flag on a post. */
static struct image *post_image(const struct ui *ui, const struct runner_art *art)
{
	g_autofree char *key = g_strdup_printf("post %a", art->scale);
	struct image *image = ui_kept_image(ui, key);

	if (image)
		return image;

	int check = int_max(runner_pixels(art, CHECK), 2);
	int pole = int_max(check / 3, 1);
	struct bitmap bitmap =
		bitmap_create((struct size){6 * check, runner_pixels(art, POST_HEIGHT)});
	struct rect stem = {check / 2 - pole / 2, check / 2, check / 2 + pole / 2 + 1,
			    bitmap.size.height};

	for (int x = 0; x < 5 * check; x++) {
		int top = check + (int)(check * (0.2 - 0.2 * cos(1.5 * x / check)));

		for (int row = 0; row < 4; row++)
			bitmap_fill(&bitmap,
				    rect_at((struct point){stem.x1 + x, top + row * check},
					    (struct size){1, check}),
				    (x / check + row) % 2 ? 0xfff7f1e3 : 0xff14262f);
	}
	shape_rounded(&bitmap, stem, pole, 0xff14262f);
	shape_rounded(&bitmap, (struct rect){0, 0, check, check}, check, ui->theme.accent);
	return ui_keep_image(ui, key, &bitmap);
}

static void add_props(struct runner_view *view)
{
	const struct actor_set *actors = &view->art->actors;
	const struct course *course = view->track->course;
	struct image *shadows[MAX_ACTORS] = {0};

	for (int i = 0; i < actors->counts[PART_OBSTACLE]; i++)
		shadows[i] = shadow_of(view, &actors->by_part[PART_OBSTACLE][i]);
	for (int i = 0; i < course->item_count; i++) {
		struct course_item item = course->items[i];
		struct item_sprites *prop = &view->props[i];

		if (item.part == PART_OBSTACLE)
			prop->shadow = layer_add_sprite(view->course, shadows[item.actor],
							(struct point){0});
		prop->sprite = layer_add_sprite(view->course,
						actors->by_part[item.part][item.actor].looks[0],
						(struct point){0});
		prop->burst = view->rollback->race.outcomes[i].state == ITEM_MET;
	}
}

static void place_shadow(const struct runner_view *view, struct sprite *shadow, struct rect above)
{
	sprite_centre(shadow, (struct point){rect_centre(above).x, view->art->home.y});
}

static void raise_dust(struct runner_view *view, struct actor_pose player, double speed)
{
	const struct race *race = &view->rollback->race;
	moment time = view->rollback->elapsed;
	bool airborne = race_is_airborne(race);
	double heel = view->distance - player.actor->size.width / 6.0;

	if (airborne != view->was_airborne)
		sparks_spray(view->sparks, PARTICLES_LANDING, heel, 0, time);
	view->was_airborne = airborne;
	for (; view->dusted + millis(DUST_MS) <= time; view->dusted += millis(DUST_MS))
		if (!airborne && race->phase < RACE_SLOWING)
			sparks_spray(view->sparks, PARTICLES_DUST,
				     heel - speed * moment_seconds(time - view->dusted), 0,
				     view->dusted);
}

static void show_player(struct runner_view *view, double speed)
{
	const struct race *race = &view->rollback->race;
	struct actor_pose pose = race_player(race, &view->art->actors);
	struct rect place = runner_place(view->art, pose, pose.x);
	moment dazed = moment_later(race->stumbled + millis(STUMBLE_MS) - race->time, 0);

	sprite_set_image(view->player, pose.actor->looks[pose.frame]);
	sprite_move(view->player, rect_origin(place));
	sprite_set_opacity(view->player, 255 - (int)(150 * dazed / millis(STUMBLE_MS)));
	place_shadow(view, view->shadow, place);
	sprite_set_opacity(view->shadow, (int)(255 * (1 - pose.y / SHADOW_FADES_BY)));
	raise_dust(view, pose, speed);
}

/* A prize flies to the score, and an obstacle is knocked away. `progress` is 0 to 1. */
static struct point flight(const struct runner_view *view, enum actor_part part, struct rect place,
			   double progress)
{
	const struct runner_art *art = view->art;
	struct point from = rect_origin(place);

	if (part == PART_OBSTACLE)
		return point_add(
			from, (struct point){runner_pixels(art, 800 * progress),
					     runner_pixels(art, 700 * progress * (progress - 1))});
	if (rect_is_empty(*view->score_icon))
		return point_add(from, (struct point){0, runner_pixels(art, -260 * progress)});

	struct point to = rect_origin(rect_centred(rect_size(place), *view->score_icon));

	from.x = art->home.x + rect_width(place) / 2;
	return (struct point){from.x + (int)((to.x - from.x) * ease(EASE_IN_OUT, progress)),
			      from.y + (int)((to.y - from.y) * ease(EASE_OUT, progress))};
}

static void show_prop(struct runner_view *view, int index)
{
	const struct race *race = &view->rollback->race;
	struct item_sprites *prop = &view->props[index];
	enum actor_part part = view->track->course->items[index].part;
	struct actor_pose pose = race_item(race, view->track, index);
	struct rect place = runner_place(view->art, pose, view->distance);
	bool met = race->outcomes[index].state == ITEM_MET;
	double gone = met ? (double)(view->rollback->elapsed - race->outcomes[index].time) /
				      (double)millis(FLIGHT_MS)
			  : 0;
	bool shows = met ? gone < 1
			 : rect_overlaps(rect_inset(place, -rect_width(place)), view->art->area);

	if (met && !prop->burst)
		sparks_spray(view->sparks,
			     part == PART_PRIZE ? PARTICLES_GLITTER : PARTICLES_STUMBLE, pose.x,
			     pose.y + pose.actor->size.height / 2.0, race->outcomes[index].time);
	prop->burst |= met;
	sprite_set_visible(prop->sprite, shows);
	if (prop->shadow)
		sprite_set_visible(prop->shadow, shows && !met);
	if (!shows)
		return;
	sprite_set_image(prop->sprite, pose.actor->looks[pose.frame]);
	sprite_set_opacity(
		prop->sprite,
		(int)(255 * (1 - (view->stage->ui->reduced_motion ? gone : gone * gone * gone))));
	sprite_move(prop->sprite, met && !view->stage->ui->reduced_motion
					  ? flight(view, part, place, gone)
					  : rect_origin(place));
	if (prop->shadow)
		place_shadow(view, prop->shadow, place);
}

static void show_course(struct runner_view *view)
{
	const struct race *race = &view->rollback->race;
	const struct runner_art *art = view->art;
	int finish = runner_pixels(art, race->start + view->track->course->length + POST_BEYOND -
						view->distance);
	bool laid = race->phase != RACE_WARMING_UP;

	if (!laid)
		view->laid = race->time;
	layer_set_visible(view->course, laid);
	layer_set_opacity(
		view->course,
		(int)moment_earlier(255 * (race->time - view->laid) / millis(APPEAR_MS), 255));
	sprite_move(view->post,
		    (struct point){art->home.x + finish,
				   art->home.y - image_size(sprite_image(view->post)).height});
	for (int i = 0; laid && i < view->track->course->item_count; i++)
		show_prop(view, i);
}

static void runner_view_step(void *data, moment now)
{
	struct runner_view *view = data;
	const struct rollback *rollback = view->rollback;
	double speed = race_speed(&rollback->race, view->track->course);

	view->distance = rollback->race.distance +
			 speed * moment_seconds(rollback->elapsed - rollback->race.time);
	scenery_show(&view->scenery, view->distance, rollback->race.time);
	show_course(view);
	show_player(view, speed);
	if (sparks_show(view->sparks, view->distance, rollback->elapsed) ||
	    rollback->race.phase != RACE_OVER)
		ui_wake_at(view->stage->ui, now);
}

void runner_view_show(struct stage *stage, const struct runner_art *art,
		      const struct racetrack *track, const struct rollback *rollback,
		      const struct rect *score_icon)
{
	struct runner_view *view = stage_allocate(stage, 1, sizeof *view);
	const struct actor *player = &art->actors.by_part[PART_PLAYER][0];
	struct layer *front = stage_add_layer(stage, Z_PLAYER);

	*view = (struct runner_view){.art = art,
				     .track = track,
				     .rollback = rollback,
				     .score_icon = score_icon,
				     .stage = stage,
				     .sparks = sparks_create(stage, art, Z_SPARKS),
				     .course = stage_add_layer(stage, Z_COURSE),
				     .dusted = rollback->elapsed,
				     .laid = -millis(APPEAR_MS)};
	scenery_init(&view->scenery, stage, art);
	view->post = layer_add_sprite(view->course, post_image(stage->ui, art), (struct point){0});
	add_props(view);
	view->shadow = layer_add_sprite(front, shadow_of(view, player), (struct point){0});
	view->player = layer_add_sprite(front, player->looks[0], (struct point){0});
	layer_animate(stage->ui, front, runner_view_step, view, NULL);
}
