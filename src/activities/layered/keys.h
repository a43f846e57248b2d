/* The keys that games on layered art share, and what they mean. Reads no pixels. */
#pragma once

#include "base/screen.h"
#include "exhibit/exhibit.h"

enum motion { MOTION_STILL, MOTION_SWAY, MOTION_DRIFT };

extern const char *const motion_names[];

/* Rows for the key tables of a game that is played on layered art. */
/* clang-format off */
#define REACH_KEY \
	{.name = "reach", .kind = VALUE_DECIMAL, .low = 0, .high = 50, .default_value = "5", \
	 .help = "How far, in millimetres, a touch may miss something and still choose it"}
#define MAP_KEY \
	{.name = "map", .kind = VALUE_PICTURE, \
	 .help = "A copy of the scene with each region painted in one flat colour", \
	 .example = "_maps/regions.png"}
#define MARKERS_KEY \
	{.name = "markers", .kind = VALUE_FLAG, .default_value = "yes", \
	 .help = "Show a marker on each hotspot, region and place; without, they show only after a miss"}
#define THRESHOLD_KEY \
	{.name = "threshold", .kind = VALUE_NUMBER, .low = 0, .high = 254, .default_value = "50", \
	 .help = "Paint must be more opaque than this, out of 255, to take a touch"}
#define MOTION_KEY \
	{.name = "motion", .kind = VALUE_CHOICE, .choices = motion_names, .default_value = "still", \
	 .help = "How it moves; what sways is rooted at its foot"}
#define FPS_KEY \
	{.name = "fps", .kind = VALUE_DECIMAL, .low = 0, .high = 60, .default_value = "8", \
	 .help = "Frames a second, for a folder of frames, or in place of an animated file's own pace"}
#define COLOUR_KEY \
	{.name = "colour", .kind = VALUE_COLOUR, \
	 .help = "The colour of its region in the scene's map; with this key, it needs no layer", \
	 .example = "#ff0000"}
/* clang-format on */

/* For an activity_kind: refuses a colour map and colours that do not go together. */
bool layered_art_check(const struct activity *activity, struct error *error);

/* The activity's `reach`, in pixels. */
int reach_of(const struct activity *activity, const struct screen *screen);

int threshold_of(const struct object *object);

static inline bool object_is_target(const struct object *object)
{
	return object->role == ROLE_OBJECT || object->role == ROLE_HOTSPOT;
}

/* Whether it is a region of the colour map, and its colour there. */
bool has_region(const struct object *object);
uint32_t region_colour(const struct object *object);
