#include "activities/gallery/slide_show.h"

#include "activities/gallery/browsing.h"
#include "activities/gallery/mount.h"
#include "activities/gallery/previews.h"
#include "ui/article.h"
#include "ui/playback.h"

/* Four slides fill an activity's turn in the attract loop. */
enum { SHOWN_MS = 5600, FADE_MS = 600 };

/* After so many pictures in a row that cannot be read, it stops trying. */
enum { MOST_FAILURES = 8 };

struct slide_show {
	struct stage *stage;
	const struct collection *collection;
	struct previews *previews;
	int coming; /* the work that is being loaded, or is ready */
	int failures;
	moment due;

	struct layer *layer;
	struct tween opacity;
	struct article *label;
	struct article_place place;

	/* For a slide that is a film, and cleared with it. */
	struct stage film_stage;
	struct layer *film_layer;
	struct playback *film;
};

/* Nobody stays to read a story. */
static struct article_words label_of(const struct slide_show *show)
{
	struct article_words words =
		collection_words(show->collection, show->coming, show->stage->ui);

	return (struct article_words){
		.title = words.title, .date = words.date, .credit = words.credit};
}

static const struct asset *coming_asset(const struct slide_show *show)
{
	return show->collection->works[show->coming].asset;
}

static struct mount coming_mount(const struct slide_show *show)
{
	struct article_words words = label_of(show);

	return mount_plan(show->stage->ui, show->stage->room, coming_asset(show)->info.size, &words,
			  false);
}

static void prepare(struct slide_show *show, int index)
{
	show->coming = index % show->collection->count;
	previews_keep(show->previews,
		      &(struct preview_order){.asset = coming_asset(show),
					      .size = rect_size(coming_mount(show).picture)},
		      1);
}

static void fade(struct slide_show *show, int opacity, moment now)
{
	tween_to(&show->opacity, opacity, ui_timing(show->stage->ui, now, FADE_MS, EASE_IN_OUT));
}

/* It plays silently for as long as a picture would stay. */
static void hang_film(struct slide_show *show, struct rect area, moment now)
{
	stage_clear(&show->film_stage);
	show->film = NULL;
	if (!asset_is_film(coming_asset(show)) || show->stage->ui->reduced_motion)
		return;
	show->film_layer = stage_add_layer(&show->film_stage, Z_PICTURES);
	show->film = stage_add_film_loop(&show->film_stage, coming_asset(show), show->film_layer,
					 area, now);
}

static void hang(struct slide_show *show, struct image *image, moment now)
{
	struct mount mount = coming_mount(show);
	struct article_spec label = {.words = label_of(show),
				     .area = mount.words,
				     .down = mount.down,
				     .place = &show->place,
				     .z = Z_WORDS};

	layer_clear(show->layer);
	layer_add_sprite(show->layer, image, rect_origin(mount.picture));
	hang_film(show, mount.picture, now);
	g_clear_pointer(&show->label, article_destroy);
	if (!rect_is_empty(mount.words))
		show->label = article_create(show->stage, &label);
	fade(show, 255, now);
	show->failures = 0;
	show->due = show->collection->count > 1 ? now + millis(SHOWN_MS) : NEVER;
	prepare(show, show->coming + 1);
}

/* A slide stays until the next is ready, and gives way to the background first, since the two
 * differ in shape. */
static void slide_show_step(void *data, moment now)
{
	struct slide_show *show = data;
	const struct ui *ui = show->stage->ui;
	struct image *image = previews_find(show->previews, coming_asset(show));

	if (!image && !previews_are_loading(show->previews) && show->failures < MOST_FAILURES) {
		show->failures++;
		prepare(show, show->coming + 1);
	}
	if (image && ui_is_due(ui, show->due, now)) {
		if (show->opacity.to > 0)
			fade(show, 0, now);
		if (!tween_is_moving(&show->opacity, now)) {
			hang(show, image, now);
			ui_wake_at(ui, show->due);
		}
	}

	int opacity = (int)ui_follow(ui, &show->opacity, now);

	layer_set_opacity(show->layer, show->film && playback_is_showing(show->film) ? 0 : opacity);
	if (show->film)
		layer_set_opacity(show->film_layer, opacity);
	if (show->label)
		article_set_opacity(show->label, opacity);
}

static void slide_show_finish(void *data)
{
	struct slide_show *show = data;

	article_destroy(show->label);
	stage_clear(&show->film_stage);
}

void slide_show_start(struct stage *stage, const struct collection *collection, int first)
{
	struct slide_show *show = stage_allocate(stage, 1, sizeof *show);

	*show = (struct slide_show){.stage = stage,
				    .collection = collection,
				    .previews = previews_create(stage),
				    .layer = stage_add_layer(stage, Z_PICTURES)};
	show->film_stage = *stage;
	show->film_stage.owned = NULL;
	show->film_stage.wall_label = NULL;
	stage_own(stage, show, slide_show_finish);
	layer_animate(stage->ui, show->layer, slide_show_step, show, NULL);
	prepare(show, first);
}
