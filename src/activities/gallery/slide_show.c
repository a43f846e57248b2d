#include "activities/gallery/slide_show.h"

#include "activities/gallery/browsing.h"
#include "activities/gallery/mount.h"
#include "activities/gallery/previews.h"
#include "ui/article.h"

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

	layer_set_opacity(show->layer, opacity);
	if (show->label)
		article_set_opacity(show->label, opacity);
}

static void slide_show_finish(void *show)
{
	article_destroy(((struct slide_show *)show)->label);
}

void slide_show_start(struct stage *stage, const struct collection *collection, int first)
{
	struct slide_show *show = stage_allocate(stage, 1, sizeof *show);

	*show = (struct slide_show){.stage = stage,
				    .collection = collection,
				    .previews = previews_create(stage),
				    .layer = stage_add_layer(stage, Z_PICTURES)};
	stage_own(stage, show, slide_show_finish);
	layer_animate(stage->ui, show->layer, slide_show_step, show, NULL);
	prepare(show, first);
}
