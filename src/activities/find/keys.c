#include "activities/find/keys.h"

bool object_can_be_sought(const struct object *object)
{
	return object_is_target(object) && !settings_flag(object->settings, "decoy");
}

bool find_check(const struct activity *activity, struct error *error)
{
	int things = 0;

	for (int i = 0; i < activity->object_count; i++)
		things += object_can_be_sought(&activity->objects[i]);
	if (!things)
		return error_set(
			error,
			"there is nothing to find; add a layer for each thing, above the background, and leave one that is no decoy");
	if (settings_has(activity->settings, "count") &&
	    settings_number(activity->settings, "count") > things)
		return settings_reject(
			activity->settings, "count", error,
			"expected 1 to %d, the number of things to find that are not decoys",
			things);
	return layered_art_check(activity, error);
}

/* clang-format off */
const struct key find_keys[] = {
	{.name = "count", .kind = VALUE_NUMBER, .low = 1, .high = MAX_LAYERS, .default_value = "5",
	 .default_note = "or all if there are fewer",
	 .help = "How many things to find in one game, up to the number that are not decoys",
	 .example = "1"},
	{.name = "hint", .kind = VALUE_NUMBER, .low = 0, .high = 600, .default_value = "15",
	 .help = "Seconds without a find before a hint; 0 for no hints"},
	REACH_KEY,
	MAP_KEY,
	{0},
};

const struct key find_object_keys[] = {
	{.name = "clue", .kind = VALUE_TEXT,
	 .help = "What visitors are told to look for, in place of its title and picture",
	 .example = "It has five arms"},
	{.name = "decoy", .kind = VALUE_FLAG, .default_value = "no", .help = "Never ask for it"},
	MOTION_KEY,
	FPS_KEY,
	THRESHOLD_KEY,
	COLOUR_KEY,
	{0},
};
/* clang-format on */
