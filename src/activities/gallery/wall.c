#include "activities/gallery/wall.h"

#include "activities/gallery/axis.h"
#include "activities/gallery/thumbnail.h"
#include "activities/gallery/wall_plan.h"
#include "base/memory.h"
#include "media/film.h"
#include "ui/article.h"

/* Each work is two of the scroller's items, so that its words need not wait for its picture. */
enum { ITEM_PICTURE, ITEM_CAPTION, ITEMS_A_WORK };

/* A gesture's item, for a finger that has not landed on a work. */
enum { ON_INTRODUCTION = PHOTO_ID, ON_AXIS = FIRST_YEAR_ID };

struct wall {
	struct browsing *browsing;
	const struct collection *collection;
	const struct ui *ui;
	struct wall_plan plan;
	struct scroller_item *items;
	struct scroller *scroller;
	int goal;      /* of the scroller, when the visitor's place was last noted */
	int last_seen; /* the work from which the visitor has just come back, or NO_ITEM */

	struct article *introduction;
	struct tools tools;
	struct panel *axis_panel;
	struct time_axis *axis; /* NULL unless it is a timeline */
};

static int start_of(const struct wall *wall, int index)
{
	struct rect area = wall->plan.layout.cells[index].area;

	return wall->plan.runs_across ? area.x0 : area.y0;
}

static int length_of(const struct wall *wall, struct rect area)
{
	return wall->plan.runs_across ? rect_width(area) : rect_height(area);
}

/* The last work if all start before it. */
static int first_from(const struct wall *wall, int position)
{
	int index = 0;

	while (index < wall->collection->count - 1 && start_of(wall, index) < position)
		index++;
	return index;
}

static void *prepare_item(void *data, int item)
{
	const struct wall *wall = data;
	const struct work *work = &wall->collection->works[item / ITEMS_A_WORK];
	struct article_words words = work_words(work, wall->ui);
	struct wall_piece piece = {.ui = *wall->ui, .size = rect_size(wall->items[item].area)};

	if (item % ITEMS_A_WORK == ITEM_PICTURE) {
		piece.asset = work->asset;
	} else {
		piece.title = words.title;
		piece.date = wall->collection->is_timeline ? words.date : NULL;
	}
	return g_memdup2(&piece, sizeof piece);
}

static struct bitmap draw_item(const void *piece)
{
	return wall_piece_draw(piece);
}

static void add_scroller(struct wall *wall, struct stage *stage)
{
	static const struct scroller_painter painter = {
		.prepare = prepare_item, .draw = draw_item, .release = g_free};
	const struct wall_plan *plan = &wall->plan;
	int count = wall->collection->count;
	int first = wall->browsing->first_in_view;

	wall->items = stage_allocate(stage, ITEMS_A_WORK * count, sizeof *wall->items);
	for (int i = 0; i < count; i++) {
		struct rect picture = plan->layout.cells[i].placeholder;
		struct rect caption = plan->layout.cells[i].area;
		bool has_words =
			wall->collection->works[i].has_title || wall->collection->is_timeline;

		caption.y0 = has_words ? picture.y1 : caption.y1;
		wall->items[ITEMS_A_WORK * i + ITEM_PICTURE] =
			(struct scroller_item){.area = picture, .placeholder = picture};
		wall->items[ITEMS_A_WORK * i + ITEM_CAPTION].area = caption;
	}
	wall->scroller =
		scroller_create(stage, &(struct scroller_spec){.window = plan->window,
							       .runs_across = plan->runs_across,
							       .length = plan->layout.length,
							       .position = start_of(wall, first),
							       .items = wall->items,
							       .count = ITEMS_A_WORK * count,
							       .painter = &painter,
							       .data = wall,
							       .bar = plan->bar,
							       .z = Z_PICTURES,
							       .is_hidden = true});
	wall->goal = scroller_goal(wall->scroller);
}

/* Goes on by as much of `reach` as brings a row to the window's edge, so that no picture is passed
 * over without having been seen whole. Returns whether it moves. */
static bool move_by(struct wall *wall, int reach, moment now)
{
	int from = scroller_goal(wall->scroller);
	int index = first_from(wall, from + reach);
	int to = start_of(wall, index);

	if (reach > 0) {
		index = first_from(wall, from + 1);
		while (index < wall->collection->count - 1 &&
		       start_of(wall, index) +
				       length_of(wall, wall->plan.layout.cells[index].area) <=
			       from + reach)
			index++;
		to = start_of(wall, index) > from ? start_of(wall, index) : from + reach;
	} else if (to >= from) {
		to = start_of(wall, int_max(first_from(wall, from) - 1, 0));
	}
	scroller_glide_to(wall->scroller, to, now);
	return scroller_goal(wall->scroller) != from;
}

static void on_turn(void *data, int way, moment now)
{
	struct wall *wall = data;

	move_by(wall, way * length_of(wall, wall->plan.window), now);
}

/* The place is noted only when the visitor moves it, so that changes of size do not add up. */
static void wall_step(void *data, moment now G_GNUC_UNUSED)
{
	struct wall *wall = data;
	int goal = scroller_goal(wall->scroller);

	if (goal != wall->goal) {
		wall->browsing->first_in_view = first_from(wall, goal);
		wall->last_seen = NO_ITEM;
	}
	wall->goal = goal;
	if (wall->axis)
		axis_show_position(wall->axis, scroller_position(wall->scroller));
	button_set_enabled(wall->tools.previous, goal > 0);
	button_set_enabled(wall->tools.next, goal < scroller_last(wall->scroller));
}

static void set_visible(struct wall *wall, bool visible)
{
	scroller_set_visible(wall->scroller, visible);
	article_set_visible(wall->introduction, visible);
	layer_set_visible(panel_layer(wall->axis_panel), visible);
	layer_set_visible(panel_layer(wall->tools.panel), visible && scroller_last(wall->scroller));
}

static void wall_finish(void *data)
{
	struct wall *wall = data;

	scroller_destroy(wall->scroller);
}

struct wall *wall_create(struct browsing *browsing)
{
	struct stage *stage = &browsing->shell->stage;
	const struct collection *collection = browsing_collection(browsing);
	struct wall *wall = stage_allocate(stage, 1, sizeof *wall);
	const struct wall_plan *plan = &wall->plan;

	*wall = (struct wall){.browsing = browsing,
			      .collection = collection,
			      .ui = stage->ui,
			      .plan = wall_plan_of(stage, collection),
			      .last_seen = NO_ITEM,
			      .axis_panel = stage_add_panel(stage, Z_WORDS)};
	stage_own(stage, plan->layout.cells, free);
	add_scroller(wall, stage);
	wall->tools = tools_add(stage, &plan->tools, !plan->runs_across, on_turn, wall);
	wall->introduction =
		stage_add_article(stage, &(struct article_spec){.words = plan->words,
								.area = plan->introduction,
								.place = &browsing->introduction,
								.z = Z_WORDS});
	if (collection->is_timeline)
		wall->axis = axis_create(stage, collection, plan, wall->axis_panel);
	layer_set_touch_through(panel_layer(wall->axis_panel), true);
	layer_animate(stage->ui, panel_layer(wall->axis_panel), wall_step, wall, NULL);
	set_visible(wall, browsing->open == NO_ITEM);
	wall_step(wall, 0);
	return stage_own(stage, wall, wall_finish);
}

void wall_hide(struct wall *wall)
{
	set_visible(wall, false);
}

void wall_return_to(struct wall *wall, int index, moment now)
{
	int start = start_of(wall, index);
	int end = start + length_of(wall, wall->plan.layout.cells[index].area);

	scroller_jump_to(wall->scroller,
			 int_min(int_max(scroller_position(wall->scroller),
					 end - length_of(wall, wall->plan.window)),
				 start),
			 now);
	set_visible(wall, true);
	wall_step(wall, now);
	wall->last_seen = index;
}

static struct rect showing_of(const struct wall *wall, struct rect area)
{
	return rect_intersect(scroller_on_screen(wall->scroller, area), wall->plan.window);
}

static struct index_range works_in_view(const struct wall *wall)
{
	struct index_range items = scroller_in_view(wall->scroller);

	return (struct index_range){.first = items.first / ITEMS_A_WORK,
				    .end = divide_up(items.end, ITEMS_A_WORK)};
}

int wall_pick(const struct wall *wall, struct point at)
{
	struct index_range range = works_in_view(wall);

	for (int i = range.first; i < range.end; i++)
		if (rect_contains(showing_of(wall, wall->plan.layout.cells[i].area), at))
			return i;
	return wall->axis ? axis_pick(wall->axis, FIRST_YEAR_ID, at) : NO_ITEM;
}

/* A sliver at the window's edge is no use to anybody. */
void wall_list(const struct wall *wall, struct target_list *targets)
{
	struct index_range range = works_in_view(wall);

	for (int i = range.first; i < range.end; i++) {
		const struct scroller_item *cell = &wall->plan.layout.cells[i];
		struct rect picture = showing_of(wall, cell->placeholder);

		if (3 * rect_area(picture) >= rect_area(cell->placeholder))
			target_list_add(
				targets,
				(struct touch_target){.id = i,
						      .object = wall->collection->works[i].object,
						      .area = showing_of(wall, cell->area),
						      .at = rect_centre(picture),
						      .is_next = true,
						      .is_first_focus = i == wall->last_seen});
	}
	if (wall->axis)
		axis_list(wall->axis, FIRST_YEAR_ID, targets);
}

void wall_go_to_year(struct wall *wall, struct point at, moment now)
{
	scroller_glide_to(wall->scroller, axis_position_at(wall->axis, at, true), now);
}

static int item_under(const struct wall *wall, struct point at)
{
	if (rect_contains(wall->plan.axis, at))
		return ON_AXIS;
	return rect_contains(wall->plan.introduction, at) && article_scrolls(wall->introduction)
		       ? ON_INTRODUCTION
		       : wall_pick(wall, at);
}

static bool is_film(const struct wall *wall, int item)
{
	return item >= 0 && item < wall->collection->count &&
	       asset_is_film(wall->collection->works[item].asset);
}

/* A finger means what it landed on, though another may have moved the wall since. */
bool wall_touch(struct wall *wall, struct gesture *gesture)
{
	if (gesture->kind == GESTURE_PRESS)
		gesture->item = item_under(wall, gesture->at);
	if (gesture->kind == GESTURE_PRESS && is_film(wall, gesture->item))
		film_warm_up();
	if (gesture->item == ON_INTRODUCTION) {
		article_touch(wall->introduction, gesture);
		return false;
	}
	if (gesture->item != ON_AXIS)
		return scroller_touch(wall->scroller, gesture);
	if (gesture->kind == GESTURE_DRAG)
		scroller_jump_to(wall->scroller, axis_position_at(wall->axis, gesture->at, false),
				 gesture->time);
	return gesture->kind == GESTURE_TAP;
}

/* The arrows that lie along the wall move it a row, and the other two are left for the focus. */
bool wall_press(struct wall *wall, enum press key, moment now)
{
	enum press ahead = wall->ui->right_to_left ? PRESS_LEFT : PRESS_RIGHT;

	if (wall->plan.runs_across)
		return (key == PRESS_LEFT || key == PRESS_RIGHT) &&
		       move_by(wall, (key == ahead ? 1 : -1) * rect_width(wall->plan.window) / 3,
			       now);
	return (key == PRESS_UP || key == PRESS_DOWN) &&
	       move_by(wall, key == PRESS_UP ? -1 : 1, now);
}

struct image *wall_thumbnail(const struct wall *wall, int index)
{
	if (is_film(wall, index))
		return NULL; /* it has a play mark on it */
	return scroller_image(wall->scroller, ITEMS_A_WORK * index + ITEM_PICTURE);
}
