#include "kiosk/attract/attraction.h"

#include "activities/activity.h"
#include "kiosk/activity_picture.h"

/* The plain look takes no picture apart unless the curator has asked for that activity by name. */
static bool shows_stills(const struct exhibit *exhibit)
{
	return settings_choice(exhibit->settings, "look") == LOOK_PLAIN &&
	       !settings_has(exhibit->settings, "attract");
}

static bool is_recording(const struct activity *activity)
{
	return activity->kind->films == FILMS_WHOLE && !asset_is_film(activity->film);
}

/* The loop is silent, so all that it can show of a recording is its photograph. */
static bool can_show(const struct activity *activity, bool as_still)
{
	if (is_recording(activity))
		return settings_picture(activity->settings, "photo");
	return activity_has_picture(activity) || !as_still;
}

struct attraction attraction_numbered(const struct activity_list *activities, int number)
{
	const struct exhibit *exhibit = activities->exhibit;
	struct attraction attraction = {.number = number, .is_still = shows_stills(exhibit)};
	g_autoptr(GPtrArray) fit = g_ptr_array_new();

	for (int i = 0; i < exhibit->attraction_count; i++) {
		const struct activity *activity = exhibit->attractions[i];

		if (!activity_list_fault(activities, activity) &&
		    can_show(activity, attraction.is_still))
			g_ptr_array_add(fit, (void *)activity);
	}
	if (!fit->len)
		return (struct attraction){.number = number};
	attraction.activity = fit->pdata[(number - 1) % (int)fit->len];
	attraction.is_still &= !activity_type_of(attraction.activity)->attract.is_calm &&
			       attraction.activity->kind->films != FILMS_WHOLE;
	attraction.is_still |= is_recording(attraction.activity);
	attraction.round = (number - 1) / (int)fit->len;
	return attraction;
}
