/* A gallery: a wall of pictures, of which one opens large with its story. */
#include "activities/gallery/detail.h"
#include "activities/gallery/slide_show.h"
#include "activities/gallery/thumbnail.h"
#include "activities/gallery/wall.h"

struct gallery {
	struct browsing browsing; /* first, since it starts with the shell */
	struct wall *wall;        /* NULL in a gallery of one */
	struct detail *detail;    /* like the wall, NULL in the attract loop */
};

static void *gallery_load(const struct art_request *request, struct error *error G_GNUC_UNUSED)
{
	return collection_create(request->activity);
}

static void gallery_unload(void *art)
{
	collection_destroy(art);
}

static const char *gallery_invitation(const struct activity *activity)
{
	if (activity->piece_count == 1)
		return asset_is_film(activity->pieces->frames) ? "film" : "gallery-one";
	return activity_is_timeline(activity) ? "gallery-timeline" : "gallery";
}

static void gallery_deal(void *game, moment now G_GNUC_UNUSED)
{
	struct browsing *browsing = game;
	struct shell *shell = browsing->shell;
	const struct collection *collection = shell->art;
	int featured = collection_find(collection, shell->featured);
	bool opens = collection->count == 1 || (featured != NO_ITEM && shell->featured->picture);

	if (shell->stage.attract)
		featured = random_below(&shell->random, collection->count);
	*browsing = (struct browsing){.shell = shell,
				      .first_in_view = int_max(featured, 0),
				      .open = opens ? int_max(featured, 0) : NO_ITEM,
				      .place = NO_ITEM};
}

static bool is_open(const struct gallery *gallery)
{
	return gallery->browsing.open != NO_ITEM;
}

static int gallery_pick(void *game, struct point at)
{
	const struct gallery *gallery = game;

	return is_open(gallery) ? detail_pick(gallery->detail, at) : wall_pick(gallery->wall, at);
}

static void on_closed(void *game, int index, moment now)
{
	wall_return_to(((struct gallery *)game)->wall, index, now);
}

static void gallery_show(void *game, moment now)
{
	struct gallery *gallery = game;
	struct shell *shell = gallery->browsing.shell;
	const struct collection *collection = shell->art;

	if (shell->stage.attract) {
		slide_show_start(&shell->stage, collection, gallery->browsing.first_in_view);
		return;
	}
	gallery->wall = collection->count > 1 ? wall_create(&gallery->browsing) : NULL;
	gallery->detail = detail_create(&gallery->browsing, on_closed, gallery, now);
	shell->picker = (struct picker){.pick = gallery_pick, .data = gallery};
}

/* A gallery of one is its picture, so that speaks as the gallery opens, unless the gallery does. */
static void gallery_update(void *game, moment now G_GNUC_UNUSED)
{
	struct browsing *browsing = game;
	const struct collection *collection = browsing_collection(browsing);
	const struct settings *settings = collection->works->object->settings;

	if (browsing->has_begun || collection->count > 1)
		return;
	browsing->has_begun = true;
	if (settings_has(settings, "sound") && !asset_is_film(collection->works->asset) &&
	    !settings_has(collection->activity->settings, "sound"))
		shell_narrate(browsing->shell, settings);
	shell_allow_reading(browsing->shell, settings);
}

static void gallery_targets(void *game, struct target_list *targets)
{
	const struct gallery *gallery = game;

	if (gallery->detail && is_open(gallery))
		detail_list(gallery->detail, targets);
	else if (gallery->wall)
		wall_list(gallery->wall, targets);
}

static void gallery_select(void *game, const struct gesture *tap)
{
	struct gallery *gallery = game;

	if (is_open(gallery)) {
		detail_select(gallery->detail, tap);
	} else if (tap->item >= FIRST_YEAR_ID) {
		wall_go_to_year(gallery->wall, tap->start, tap->time);
	} else if (tap->item == NO_ITEM) {
		shell_pick(gallery->browsing.shell, NULL);
	} else if (!tap->has_rested) {
		detail_open(gallery->detail, tap->item, wall_thumbnail(gallery->wall, tap->item));
		wall_hide(gallery->wall);
	}
}

static void gallery_touch(void *game, struct gesture *gesture)
{
	struct gallery *gallery = game;

	if (!gallery->detail)
		return;
	if (is_open(gallery)) {
		detail_touch(gallery->detail, gesture);
	} else if (wall_touch(gallery->wall, gesture)) {
		gallery_select(gallery, gesture);
	}
}

static bool gallery_press(void *game, enum press key, moment now)
{
	struct gallery *gallery = game;

	return gallery->detail && (is_open(gallery) ? detail_press(gallery->detail, key, now)
						    : wall_press(gallery->wall, key, now));
}

static void gallery_locate(void *game, struct whereabouts *where)
{
	struct browsing *browsing = game;
	const struct collection *collection = browsing_collection(browsing);

	if (!is_open(game)) {
		*where = (struct whereabouts){
			.subject = collection->works[browsing->first_in_view].object,
			.showing = SHOWING_IN_VIEW,
			.story = &browsing->introduction};
		return;
	}

	const struct work *work = &collection->works[browsing->open];

	*where = (struct whereabouts){
		.subject = browsing->place == NO_ITEM
				   ? work->object
				   : &collection->activity->objects[browsing->place],
		.showing = SHOWING_OPEN,
		.fills_screen = true,
		.camera = asset_is_film(work->asset) ? NULL : &browsing->camera,
		.story = &browsing->story};
}

static void gallery_turn_to(void *game, const struct object *object, enum showing showing,
			    moment now)
{
	struct browsing *browsing = game;

	if (showing == SHOWING_IN_VIEW)
		return;
	browsing->open = collection_find(browsing_collection(browsing), object);
	browsing->place = object->picture ? object->index : NO_ITEM;
	shell_show_again(browsing->shell, now);
}

static const struct key object_keys[] = {
	{.name = "date",
	 .kind = VALUE_TEXT,
	 .help = "When it was made; it is shown as typed, and makes the gallery a timeline",
	 .example = "c. 1890"},
	PLACE_KEYS,
	FILM_KEY,
	{0}};

static void gallery_describe(void *game, struct description *description)
{
	const struct gallery *gallery = game;

	if (gallery->detail && is_open(gallery))
		detail_describe(gallery->detail, description);
}

static bool gallery_describe_target(void *game, const struct touch_target *target,
				    struct description *description)
{
	const struct collection *collection = browsing_collection(game);

	if (is_open(game) || !target->object)
		return false;

	struct article_words words = work_words(&collection->works[target->id], description->ui);

	description_add_from(description, target->object->settings, words.title);
	description_add_from(description, target->object->settings, words.date);
	description_add_count(description, target->id + 1, collection->count);
	return true;
}

const struct activity_type gallery_type = {
	.kind = {.name = "gallery",
		 .is_collection = true,
		 .films = FILMS_AS_PIECES,
		 .is_zoomable = true,
		 .object_keys = object_keys,
		 .report = collection_report},
	.invitation = "gallery",
	.invitation_for = gallery_invitation,
	.icon = ICON_GALLERY,
	.attract.is_calm = true,
	.most_checked = 12,
	.load = gallery_load,
	.unload = gallery_unload,
	.thumbnail_size = thumbnail_kept_size,
	.size = sizeof(struct gallery),
	.deal = gallery_deal,
	.show = gallery_show,
	.update = gallery_update,
	.targets = gallery_targets,
	.select = gallery_select,
	.touch = gallery_touch,
	.press = gallery_press,
	.locate = gallery_locate,
	.turn_to = gallery_turn_to,
	.describe = gallery_describe,
	.describe_target = gallery_describe_target,
};
