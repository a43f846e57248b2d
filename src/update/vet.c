#include "update/vet.h"

#include "games/game.h"
#include "kiosk/bar.h"

static void try_named_pictures(const struct settings *settings, GPtrArray *problems)
{
	const struct asset *asset;

	for (int cursor = 0; (asset = settings_next_picture(settings, &cursor));) {
		struct picture picture;
		struct error error;

		if (asset_load(asset, &(struct picture_request){{32, 32}}, &picture, &error))
			bitmap_finish(&picture.bitmap);
		else
			g_ptr_array_add(problems, g_strdup(error.message));
	}
}

/* For a small screen, as the exhibit that is playing needs its memory meanwhile. */
static void try_activity(const struct exhibit *exhibit, const struct activity *activity,
			 GPtrArray *problems)
{
	struct screen screen = screen_from_panel((struct size){800, 480}, ROTATE_0, 7);
	struct error error;
	void *art = game_of(activity)->load(
		&(struct art_request){exhibit, activity, screen, bar_room(&screen)}, &error);

	if (!art) {
		g_ptr_array_add(problems, g_strdup(error.message));
		return;
	}
	game_of(activity)->unload(art);
	try_named_pictures(activity->settings, problems);
	for (int i = 0; i < activity->object_count; i++)
		try_named_pictures(activity->objects[i].settings, problems);
}

bool exhibit_vet(const struct exhibit *exhibit, const struct observer *observer,
		 GPtrArray *problems)
{
	for (int i = 0; i < exhibit->problem_count; i++)
		g_ptr_array_add(problems, g_strdup(exhibit->problems[i]));
	try_named_pictures(exhibit->settings, problems);
	for (int i = 0; i < exhibit->activity_count; i++) {
		if (!observer_tell(observer, "Checking the new exhibit",
				   (double)i / exhibit->activity_count))
			return false;
		try_activity(exhibit, &exhibit->activities[i], problems);
	}
	return true;
}
