#include "activities/runner/parts.h"

#include <glib.h>
#include <math.h>

enum { LOWEST_STRIP = WORLD_HEIGHT / 5, WIDEST_STRIP = 12 * WORLD_HEIGHT };

static const double sky_speed = 1, furthest_speed = 6;

const char *const part_names[] = {
	[PART_PLAYER] = "player",
	[PART_OBSTACLE] = "obstacle",
	[PART_PRIZE] = "prize",
	[PART_STRIP] = "strip",
	NULL,
};

/* "Prizes" and "prize 2" are prizes too. */
static enum actor_part part_by_name(const char *name)
{
	enum actor_part part = PART_PLAYER;

	while (part < PART_STRIP &&
	       g_ascii_strncasecmp(name, part_names[part], strlen(part_names[part])) != 0)
		part++;
	return part;
}

static enum actor_part part_of(const struct piece *piece)
{
	const struct object *holder = piece->group ? piece->group : piece->object;

	if (settings_has(piece->object->settings, "part"))
		holder = piece->object;
	return settings_has(holder->settings, "part")
		       ? (enum actor_part)settings_choice(holder->settings, "part")
		       : part_by_name(holder->name);
}

/* 0 unless it is an animated file. */
static moment cycle_of(const struct piece *piece)
{
	moment cycle = 0;

	for (int i = 0; i < piece->frame_count; i++)
		cycle += piece->frames[i].duration;
	return cycle;
}

/* An actor's frames last alike. So an animated file with too many, or with one that is held for
 * long, is sampled at even steps. The player's follow its stride, and are never held. */
static int count_steps(enum actor_part part, const struct piece *piece)
{
	moment usual = cycle_of(piece) / piece->frame_count;

	for (int i = 0; part != PART_PLAYER && i < piece->frame_count; i++)
		if (4 * piece->frames[i].duration > 5 * usual)
			return MAX_FRAMES;
	return int_min(piece->frame_count, MAX_FRAMES);
}

static const struct asset *frame_at(const struct piece *piece, moment time)
{
	const struct asset *frame = piece->frames;

	for (; time >= frame->duration; frame++)
		time -= frame->duration;
	return frame;
}

static bool add_role(struct parts *parts, enum actor_part part, const struct piece *piece,
		     struct error *error)
{
	int *count = &parts->counts[part];

	/* All of the player's pictures are frames of the one player. */
	if (part != PART_PLAYER || !*count)
		++*count;
	if (*count > MAX_ACTORS)
		return error_set(error, "there are more than %d %ss: move some away", MAX_ACTORS,
				 part_names[part]);

	struct actor_frames *role = &parts->roles[part][*count - 1];

	moment cycle = cycle_of(piece);
	int taken = cycle ? count_steps(part, piece) : piece->frame_count;

	if (role->frame_count + taken > MAX_FRAMES)
		return error_set(error, "%s: an animation has at most %d frames: move some away",
				 piece->frames->shown, MAX_FRAMES);
	role->cycle += cycle;
	for (int i = 0; i < taken; i++)
		role->frames[role->frame_count++] =
			cycle && taken != piece->frame_count
				? frame_at(piece, cycle * (2 * i + 1) / (2 * (moment)taken))
				: &piece->frames[i];
	return true;
}

static bool add_strip(struct parts *parts, const struct piece *piece, struct error *error)
{
	/* A folder of frames: a strip shows only the first. */
	if (piece->group && parts->strip_count &&
	    parts->strips[parts->strip_count - 1].piece->group == piece->group)
		return true;
	if (parts->strip_count == MAX_STRIPS)
		return error_set(
			error,
			"there are more than %d strips of scenery: merge some, and put other pictures in folders named player, obstacles and prizes",
			MAX_STRIPS);
	parts->strips[parts->strip_count++].piece = piece;
	return true;
}

static double own_speed(const struct strip_spec *strip, double fallback)
{
	const struct piece *piece = strip->piece;
	const struct settings *settings = (piece->group ? piece->group : piece->object)->settings;

	return settings_has(settings, "speed") ? settings_decimal(settings, "speed") : fallback;
}

/* The ground is the last strip that does not race past in front. Each strip behind it is slower
 * than the next by the same factor. */
static void choose_speeds(struct parts *parts)
{
	parts->ground = parts->strip_count - 1;
	while (parts->ground > 0 && own_speed(&parts->strips[parts->ground], 0) > GROUND_SPEED)
		parts->ground--;
	for (int i = 0; i < parts->strip_count; i++) {
		double depth = (double)(parts->ground - i) / int_max(parts->ground - 1, 1);
		double usual = GROUND_SPEED * pow(furthest_speed / GROUND_SPEED, depth);

		parts->strips[i].speed = own_speed(&parts->strips[i],
						   i == 0 && parts->ground > 0 ? sky_speed : usual);
	}
}

/* The tallest strip and the first fill the height. Others keep their size beside the tallest, and
 * stand on the bottom edge unless a layered file places them. */
static bool place_strips(struct parts *parts, const struct activity *activity, struct error *error)
{
	bool placed = parts->strips[0].piece->frames->node != NULL;
	int tallest = placed ? activity->canvas.height : 1;

	for (int i = 0; i < parts->strip_count && !placed; i++)
		tallest = int_max(tallest, parts->strips[i].piece->frames->info.size.height);
	parts->scale = (double)WORLD_HEIGHT / tallest;
	for (int i = 0; i < parts->strip_count; i++) {
		struct strip_spec *strip = &parts->strips[i];
		const struct asset *asset = strip->piece->frames;
		double least = placed ? 1 : i == 0 ? WORLD_HEIGHT : LOWEST_STRIP;
		double height =
			fmin(fmax(asset->info.size.height * parts->scale, least), 2 * WORLD_HEIGHT);
		double width = height * asset->info.size.width / asset->info.size.height;

		if (width > WIDEST_STRIP)
			return error_set(
				error,
				"%s: this strip is more than %d times as wide as the scenery is high: cut it shorter, since it repeats",
				asset->shown, WIDEST_STRIP / WORLD_HEIGHT);
		strip->size = (struct size){int_max((int)lround(width), 1), (int)lround(height)};
		strip->top = placed ? (int)lround(strip->piece->offset.y * parts->scale)
				    : WORLD_HEIGHT - strip->size.height;
	}
	return true;
}

bool parts_read(struct parts *parts, const struct activity *activity, struct error *error)
{
	*parts = (struct parts){0};
	for (int i = 0; i < activity->piece_count; i++) {
		const struct piece *piece = &activity->pieces[i];
		enum actor_part part = part_of(piece);

		if (!(part == PART_STRIP ? add_strip(parts, piece, error)
					 : add_role(parts, part, piece, error)))
			return false;
	}
	if (!parts->strip_count)
		return error_set(
			error,
			"there is no scenery: add a wide picture, such as \"01 sky.png\", beside the player");
	choose_speeds(parts);
	return place_strips(parts, activity, error);
}
