#include "activities/gallery/detail.h"

#include "activities/gallery/film_view.h"
#include "activities/gallery/neighbours.h"
#include "activities/gallery/tools.h"
#include "activities/places/framing.h"
#include "activities/places/markers.h"
#include "ui/article.h"
#include "ui/lightbox.h"
#include "ui/player.h"
#include "ui/viewer.h"

enum { SLIDE_MS = 280, TOUR_MS = 700 };

/* A gesture's item. */
enum { ON_PICTURE, ON_WORDS };

struct detail {
	struct browsing *browsing;
	struct shell *shell;
	const struct collection *collection;
	void (*closed)(void *data, int index, moment now);
	void *data;
	struct tool_plan plan;
	struct tools tools;
	struct neighbours *neighbours;
	struct markers *markers;
	struct film_view *film;
	struct tween slide; /* how far to the right of its place the picture is */
	int offset;         /* that, as last shown */

	/* Of the open work. */
	struct mount mount;
	struct place_list places;
	struct point retreat;  /* of the words, from a zoomed picture */
	struct viewer *viewer; /* NULL for a film */
	struct tiled_picture *picture;
	struct article *article;
};

static const struct work *open_work(const struct detail *detail)
{
	return &detail->collection->works[detail->browsing->open];
}

/* The place whose story is told, or else the work. */
static const struct object *subject_of(const struct detail *detail)
{
	int place = detail->browsing->place;

	return place == NO_ITEM ? open_work(detail)->object
				: &detail->shell->activity->objects[place];
}

static struct rect window_of(const struct detail *detail)
{
	return mount_window(&detail->mount, detail->retreat);
}

static struct rect widest_window(const struct detail *detail)
{
	return mount_window(&detail->mount, detail->mount.slack);
}

static void allow_reading(void *data)
{
	struct detail *detail = data;

	shell_allow_reading(detail->shell, subject_of(detail)->settings);
}

/* The lender's credit stays while a place is told of. */
static struct article_words words_of(const struct detail *detail)
{
	const struct ui *ui = detail->shell->ui;
	struct article_words words =
		collection_words(detail->collection, detail->browsing->open, ui);

	if (detail->browsing->place == NO_ITEM) {
		words.prompt = detail->places.count ? ui_label(ui, "places-prompt") : NULL;
		return words;
	}

	struct article_words place =
		work_words(&(struct work){.object = subject_of(detail), .has_title = true}, ui);

	place.note = place.credit;
	place.credit = words.credit;
	return place;
}

void detail_describe(const struct detail *detail, struct description *description)
{
	const struct settings *settings = subject_of(detail)->settings;
	struct article_words words = words_of(detail);

	/* A gallery of one shares its words with its picture. */
	if (detail->collection->count > 1 || detail->browsing->place != NO_ITEM)
		description->serial = subject_of(detail)->index + 1;
	description_add_story(description, settings, words.title, words.text);
	description_add_from(description, settings, words.date);
	description_add_from(description, settings, words.note);
	description_add_from(description, settings, words.credit);
	description_add(description, words.prompt);
	if (detail->collection->count > 1 && detail->browsing->place == NO_ITEM)
		description_add_count(description, detail->browsing->open + 1,
				      detail->collection->count);
}

/* Returns whether the words have to turn. */
static bool face_visitor(struct detail *detail)
{
	return article_face_visitor(&detail->browsing->is_upside_down, detail->shell->ui);
}

static void show_words(struct detail *detail)
{
	struct article_spec spec = {.words = words_of(detail),
				    .area = detail->mount.words,
				    .down = detail->mount.down,
				    .place = &detail->browsing->story,
				    .is_upside_down = detail->browsing->is_upside_down,
				    .z = Z_WORDS,
				    .moved = allow_reading,
				    .data = detail};

	g_clear_pointer(&detail->article, article_destroy);
	if (article_words_are_empty(&spec.words))
		return;
	detail->article = article_create(&detail->shell->stage, &spec);
	article_move(detail->article, detail->retreat);
}

/* In a gallery of one, it counts the places. */
static void show_counter(struct detail *detail)
{
	const struct place_list *places = &detail->places;
	const struct picture_place *here = place_list_find(places, detail->browsing->place);

	if (detail->collection->count > 1)
		tools_show_count(&detail->tools, detail->browsing->open + 1,
				 detail->collection->count);
	else
		tools_show_count(&detail->tools, here ? (int)(here - places->all) + 1 : 0,
				 places->count);
}

static void on_moved(void *data, struct rect rect, moment now)
{
	struct detail *detail = data;

	detail->retreat = mount_retreat(&detail->mount, rect);
	if (detail->article)
		article_move(detail->article, detail->retreat);
	viewer_clip_picture(detail->viewer, detail->picture, window_of(detail));
	markers_follow(detail->markers, rect_shift(rect, (struct point){detail->offset, 0}),
		       window_of(detail), now);
}

static void on_rested(void *data, struct rect rect)
{
	struct detail *detail = data;

	view_event_send(detail->shell, open_work(detail)->object->name, rect);
	neighbours_rest(detail->neighbours, camera_is_whole(&detail->browsing->camera));
}

static void take_down(void *data)
{
	struct detail *detail = data;

	g_clear_pointer(&detail->article, article_destroy);
	g_clear_pointer(&detail->viewer, viewer_destroy);
	place_list_finish(&detail->places);
}

static void show_picture(struct detail *detail, struct image *start)
{
	struct browsing *browsing = detail->browsing;
	struct stage *stage = &detail->shell->stage;
	const struct work *work = open_work(detail);

	detail->viewer =
		viewer_create(stage, &(struct viewer_spec){.camera = &browsing->camera,
							   .picture = work->asset->info.size,
							   .window = widest_window(detail),
							   .swipes = detail->collection->count > 1,
							   .z = Z_TOOLS,
							   .controls = detail->plan.zoom,
							   .moved = on_moved,
							   .rested = on_rested,
							   .data = detail});
	detail->retreat = mount_retreat(&detail->mount, camera_rect(&browsing->camera));
	detail->picture = viewer_add_picture(
		detail->viewer,
		&(struct tiled_picture_spec){.asset = work->asset, .z = Z_PICTURES, .start = start},
		(struct rect){0});
}

static void show_work(struct detail *detail, struct image *start)
{
	struct browsing *browsing = detail->browsing;
	const struct work *work = open_work(detail);

	detail->mount = work_mount(detail->collection, browsing->open, detail->shell->ui,
				   detail->plan.room);
	detail->retreat = (struct point){0};
	if (asset_is_film(work->asset))
		film_view_show(detail->film, &detail->mount, start);
	else
		show_picture(detail, start);
	neighbours_set_work(detail->neighbours, browsing->open);
	if (work->has_places)
		detail->places = place_list_of(detail->shell->activity, work->object);
	markers_replace(detail->markers, &detail->places);
	if (browsing->place != NO_ITEM)
		markers_set_lit(detail->markers, browsing->place, true, 0);
	show_words(detail);
	show_counter(detail);
	layer_set_visible(panel_layer(detail->tools.panel), true);
}

/* Fingers that were on the last work, or on the wall, do nothing more. */
static void change_work(struct detail *detail, int index)
{
	struct browsing *browsing = detail->browsing;

	take_down(detail);
	film_view_hide(detail->film);
	gestures_release(detail->shell->ui->gestures, detail->shell, ANY_ITEM);
	browsing->open = index;
	browsing->place = NO_ITEM;
	browsing->camera = (struct camera){0};
	browsing->story = (struct article_place){0};
	detail->slide = tween_at_rest(0);
	detail->offset = 0;
}

static void go_to_work(struct detail *detail, int index, struct image *thumbnail)
{
	change_work(detail, index);
	show_work(detail, thumbnail);
	shell_pick(detail->shell, open_work(detail)->object);
	shell_effect(detail->shell, EFFECT_PRESS);
	shell_narrate(detail->shell, detail->viewer ? open_work(detail)->object->settings : NULL);
	if (!detail->viewer)
		allow_reading(detail);
}

void detail_open(struct detail *detail, int index, struct image *thumbnail)
{
	face_visitor(detail);
	go_to_work(detail, index, thumbnail);
}

static void close_work(struct detail *detail, moment now)
{
	int index = detail->browsing->open;

	change_work(detail, NO_ITEM);
	markers_replace(detail->markers, &detail->places);
	neighbours_set_work(detail->neighbours, NO_ITEM);
	layer_set_visible(panel_layer(detail->tools.panel), false);
	shell_narrate(detail->shell, NULL);
	detail->closed(detail->data, index, now);
}

static void slide_home(struct detail *detail, int from, moment now)
{
	detail->slide = tween_at_rest(from);
	tween_to(&detail->slide, 0, ui_timing(detail->shell->ui, now, SLIDE_MS, EASE_OUT));
}

static void step_work(struct detail *detail, int by, moment now)
{
	int index = int_wrap(detail->browsing->open + by, detail->collection->count);
	int pitch = neighbours_pitch(detail->neighbours);
	int from = int_clamp(detail->offset + by * pitch, -abs(pitch), abs(pitch));

	go_to_work(detail, index, neighbours_image(detail->neighbours, index));
	slide_home(detail, from, now);
}

/* NO_ITEM goes back to the work's own story. */
static void tell_of(struct detail *detail, int id, moment now)
{
	struct browsing *browsing = detail->browsing;

	if (browsing->place != NO_ITEM && browsing->place != id)
		markers_set_lit(detail->markers, browsing->place, false, now);
	if (browsing->place != id) {
		browsing->place = id;
		browsing->story = (struct article_place){0};
		show_words(detail);
		show_counter(detail);
	}
	shell_narrate(detail->shell, id == NO_ITEM ? NULL : subject_of(detail)->settings);
	if (id == NO_ITEM)
		return;
	markers_set_lit(detail->markers, id, true, now);
	shell_pick(detail->shell, subject_of(detail));
	shell_effect(detail->shell, EFFECT_PRESS);
}

/* With no place, it goes back to the whole picture. */
static void tour_to(struct detail *detail, const struct picture_place *place, moment now)
{
	struct camera *camera = &detail->browsing->camera;

	tell_of(detail, place ? place->object->index : NO_ITEM, now);
	camera_go_to(camera,
		     place ? place_viewpoint(place, camera, widest_window(detail))
			   : camera_home(camera),
		     detail->shell->ui->reduced_motion ? 0 : TOUR_MS, now);
}

/* One pair of buttons leads through the whole gallery: a work, its places, and then the next. */
static void step(struct detail *detail, int by, moment now)
{
	const struct place_list *places = &detail->places;
	const struct picture_place *here = place_list_find(places, detail->browsing->place);
	int to = (here ? (int)(here - places->all) : -1) + by;

	if (detail->collection->count == 1)
		tour_to(detail, place_list_step(places, detail->browsing->place, by), now);
	else if (to < -1 || to >= places->count)
		step_work(detail, by, now);
	else
		tour_to(detail, to < 0 ? NULL : &places->all[to], now);
}

static void on_tool(void *detail, int tag, moment now)
{
	face_visitor(detail);
	if (tag == TOOL_BACK)
		close_work(detail, now);
	else
		step(detail, tag, now);
}

static void detail_step(void *data, moment now)
{
	struct detail *detail = data;

	if (detail->browsing->open == NO_ITEM)
		return;
	detail->offset = (int)lround(ui_follow(detail->shell->ui, &detail->slide, now));
	neighbours_follow(detail->neighbours, detail->offset);
	if (!detail->viewer) {
		film_view_follow(detail->film, detail->offset, now);
		return;
	}
	viewer_set_offset(detail->viewer, (struct point){detail->offset, 0});
	on_moved(detail, camera_rect(&detail->browsing->camera), now);
}

struct detail *detail_create(struct browsing *browsing,
			     void (*closed)(void *data, int index, moment now), void *data,
			     moment now)
{
	struct stage *stage = &browsing->shell->stage;
	const struct collection *collection = browsing_collection(browsing);
	struct detail *detail = stage_allocate(stage, 1, sizeof *detail);
	struct tool_needs needs = {.has_steps =
					   collection->count > 1 || collection->works->has_places,
				   .has_counter = true,
				   .has_back = collection->count > 1,
				   .has_zoom = true};

	*detail = (struct detail){.browsing = browsing,
				  .shell = browsing->shell,
				  .collection = collection,
				  .closed = closed,
				  .data = data,
				  .plan = tools_plan(stage, needs)};
	layer_animate(stage->ui, stage_add_layer(stage, Z_PICTURES), detail_step, detail, NULL);
	detail->tools = tools_add(stage, &detail->plan, false, on_tool, detail);
	detail->neighbours = neighbours_create(stage, collection, detail->plan.room);
	detail->film = film_view_create(browsing);
	detail->markers = markers_create(stage, &detail->places, Z_MARKERS);
	layer_set_visible(panel_layer(detail->tools.panel), false);
	if (browsing->open != NO_ITEM)
		show_work(detail, NULL);
	film_view_resume(detail->film, now);
	return stage_own(stage, detail, take_down);
}

static struct rect photo_area(const struct detail *detail)
{
	return detail->article ? article_photo_area(detail->article) : (struct rect){0};
}

void detail_list(const struct detail *detail, struct target_list *targets)
{
	struct rect photo = photo_area(detail);

	markers_list(detail->markers, targets);
	if (!rect_is_empty(photo))
		target_list_add(targets, (struct touch_target){
						 .id = PHOTO_ID,
						 .name = words_of(detail).film ? "play" : "photo",
						 .area = photo});
}

int detail_pick(const struct detail *detail, struct point at)
{
	if (rect_contains(photo_area(detail), at))
		return PHOTO_ID;
	return rect_contains(window_of(detail), at) ? markers_pick(detail->markers, at) : NO_ITEM;
}

static void open_photo(struct detail *detail, moment now)
{
	const struct stage *stage = &detail->shell->stage;
	const struct object *subject = subject_of(detail);
	struct article_words words = words_of(detail);

	film_view_stop(detail->film);
	if (words.film)
		player_open(
			stage->player,
			(struct player_subject){.film = words.film, .settings = subject->settings},
			now);
	else
		lightbox_open(stage->lightbox,
			      (struct lightbox_photo){.asset = words.photo,
						      .name = subject->name,
						      .settings = subject->settings},
			      NULL, now);
}

/* Keys have no empty place to tap, so choosing a place a second time puts its story away. */
void detail_select(struct detail *detail, const struct gesture *tap)
{
	const struct object *subject = subject_of(detail);
	bool is_again = tap->is_key && tap->item == detail->browsing->place;

	if (tap->item == PHOTO_ID) {
		open_photo(detail, tap->time);
	} else if (tap->item != NO_ITEM) {
		face_visitor(detail);
		camera_forget_tap(&detail->browsing->camera);
		tell_of(detail, is_again ? NO_ITEM : tap->item, tap->time);
	} else if (detail->places.count && !tap->has_rested) {
		shell_pick(detail->shell, NULL);
		markers_reveal(detail->markers, tap->time);
		if (subject->picture)
			tell_of(detail, NO_ITEM, tap->time);
	}
}

static void select_under(struct detail *detail, struct gesture tap)
{
	tap.item = detail_pick(detail, tap.start);
	detail_select(detail, &tap);
}

static void touch_picture(struct detail *detail, struct gesture *gesture)
{
	struct camera_report report = viewer_touch(detail->viewer, gesture);
	bool is_next_rightwards = neighbours_pitch(detail->neighbours) > 0;

	if (report.kind == CAMERA_TAP)
		select_under(detail, *gesture);
	if (report.kind == CAMERA_SWIPING)
		detail->slide = tween_at_rest(report.travel);
	if (report.kind != CAMERA_SWIPED)
		return;
	detail->offset = report.travel;
	if (report.way)
		step_work(detail, is_next_rightwards ? -report.way : report.way, gesture->time);
	else
		slide_home(detail, report.travel, gesture->time);
}

/* A stroke across the words, or beside a film, steps too, though the picture does not follow it. */
static void touch_words(struct detail *detail, struct gesture *gesture)
{
	const struct ui *ui = detail->shell->ui;
	struct point travel = gesture_travel(gesture);

	if (detail->article && article_touch(detail->article, gesture)) {
		select_under(detail, *gesture);
	} else if (gesture->kind == GESTURE_DROP && detail->collection->count > 1 &&
		   abs(travel.x) > int_max(2 * abs(travel.y), ui->metrics.thumbnail)) {
		step_work(detail, (travel.x < 0) == ui->right_to_left ? -1 : 1, gesture->time);
	} else if (gesture->kind == GESTURE_TAP && !gesture->has_rested && face_visitor(detail)) {
		show_words(detail);
	}
}

void detail_touch(struct detail *detail, struct gesture *gesture)
{
	if (gesture->kind == GESTURE_PRESS)
		gesture->item = detail->viewer && rect_contains(window_of(detail), gesture->at)
					? ON_PICTURE
					: ON_WORDS;
	if (gesture->item == ON_PICTURE)
		touch_picture(detail, gesture);
	else
		touch_words(detail, gesture);
}

bool detail_press(struct detail *detail, enum press key, moment now)
{
	if (key == PRESS_BACK && detail->collection->count > 1) {
		close_work(detail, now);
		return true;
	}
	return (detail->viewer && viewer_press(detail->viewer, key, now)) ||
	       (detail->article && article_press(detail->article, key, now));
}
