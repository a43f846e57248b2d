#include "activities/layered/keys.h"

const char *const motion_names[] = {"still", "sway", "drift", NULL};

int reach_of(const struct activity *activity, const struct screen *screen)
{
	return screen_mm(screen,
			 settings_shared_number(activity->settings, &(struct key)REACH_KEY));
}

int threshold_of(const struct object *object)
{
	return (int)settings_shared_number(object->settings, &(struct key)THRESHOLD_KEY);
}

bool has_region(const struct object *object)
{
	return settings_has(object->settings, "colour");
}

uint32_t region_colour(const struct object *object)
{
	return settings_colour(object->settings, "colour");
}

static bool check_map_shape(const struct activity *activity, const struct asset *map,
			    struct error *error)
{
	struct size own = map->info.size;
	struct size canvas = activity->canvas;

	if (fabs((double)own.width * canvas.height / own.height / canvas.width - 1) < 0.02)
		return true;
	return settings_reject(
		activity->settings, "map", error,
		"the map is %dx%d and the scene %dx%d; paint the map over a copy of the scene",
		own.width, own.height, canvas.width, canvas.height);
}

static bool check_region(const struct activity *activity, const struct object *object,
			 struct error *error)
{
	if (!settings_has(activity->settings, "map"))
		return settings_reject(object->settings, "colour", error,
				       "there is no colour map; add map = FILE to [%s]",
				       activity->name);
	for (const struct object *other = activity->objects; other < object; other++)
		if (has_region(other) && region_colour(other) == region_colour(object))
			return settings_reject(
				object->settings, "colour", error,
				"\"%s\" has the same colour; give each region its own",
				other->name);
	return true;
}

bool layered_art_check(const struct activity *activity, struct error *error)
{
	const struct asset *map = settings_picture(activity->settings, "map");
	int regions = 0;

	for (int i = 0; i < activity->object_count; i++) {
		if (!has_region(&activity->objects[i]))
			continue;
		if (!check_region(activity, &activity->objects[i], error))
			return false;
		regions++;
	}
	if (map && !regions)
		return settings_reject(
			activity->settings, "map", error,
			"none of its colours has a name; add a section such as [%s/lake] with colour = #0000ff",
			activity->name);
	return !map || check_map_shape(activity, map, error);
}
