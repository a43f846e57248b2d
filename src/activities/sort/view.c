#include "activities/sort/view.h"

#include "activities/layered/diorama.h"
#include "base/memory.h"
#include "ui/tween.h"

#include <stdlib.h>

enum { Z_BINS = Z_GAME + 10, Z_ITEMS = Z_GAME + 20, Z_CARRIED = Z_CARD + 50 };
enum { APPEAR_MS = 250 };

/* An item in the view. Its place is that of its centre, since its picture changes. */
struct counter {
	struct sprite *sprite, *glow;
	struct tween x, y, opacity;
	struct whereabouts shown; /* where it is, or is going */
	struct point finger, grip;
	bool held, carried, rebounding, arrived;
	struct layer *layer;
};

struct sort_view {
	const struct ui *ui;
	const struct sort_art *art;
	const struct sorting *sorting;
	moment glide;
	struct diorama *diorama;
	struct bins *bins;
	struct layer *items, *carried;
	struct counter *counters;
	int *bin_counts;
	int selected;
};

/* Tokens stand side by side, and overlap once their row is full. */
static struct point token_place(const struct sort_view *view, struct whereabouts where)
{
	struct rect token_row = view->art->bins[where.bin].token_row;
	int count = view->bin_counts[where.bin];
	int span = int_clamp(rect_width(token_row) - rect_height(token_row), 0,
			     (count - 1) * rect_height(token_row));
	struct point place = rect_centre(token_row);

	if (count > 1)
		place.x += span * where.turn / (count - 1) - span / 2;
	return place;
}

static struct point destination(const struct sort_view *view, struct whereabouts where)
{
	const struct sort_art *art = view->art;

	if (where.bin == NOWHERE)
		return rect_centre(art->slots[int_max(where.slot, 0)]);
	if (art->form == SORT_JIGSAW)
		return rect_centre(art->bins[where.bin].area);
	return token_place(view, where);
}

static void send(struct counter *counter, struct point to, moment now, moment length)
{
	if (counter->x.to == to.x && counter->y.to == to.y)
		return;
	tween_to(&counter->x, to.x, now, length, EASE_IN_OUT);
	tween_to(&counter->y, to.y, now, length, EASE_IN_OUT);
}

static struct point place_of(const struct counter *counter, moment now)
{
	return (struct point){(int)lround(tween_value(&counter->x, now)),
			      (int)lround(tween_value(&counter->y, now))};
}

static void put(struct counter *counter, struct point at)
{
	counter->x = tween_at_rest(at.x);
	counter->y = tween_at_rest(at.y);
}

static void count_tokens(struct sort_view *view)
{
	for (int bin = 0; bin < view->art->rules.bin_count; bin++)
		view->bin_counts[bin] = 0;
	for (int item = 0; item < view->sorting->item_count; item++)
		if (view->sorting->items[item].bin != NOWHERE)
			view->bin_counts[view->sorting->items[item].bin]++;
}

/* What moves goes above the cards, and above whatever moved before it. */
static void raise_to(struct sort_view *view, int item, struct layer *layer)
{
	const struct item_art *art = &view->art->items[item];
	struct counter *counter = &view->counters[item];

	if (counter->layer == layer)
		return;
	sprite_destroy(counter->glow);
	sprite_destroy(counter->sprite);
	counter->layer = layer;
	counter->glow = layer_add_sprite(layer, art->glow, (struct point){0});
	counter->sprite = layer_add_sprite(layer, art->resting, (struct point){0});
	sprite_set_owner(counter->sprite, counter);
	sprite_set_threshold(counter->sprite, threshold_of(art->object));
}

struct sort_view *sort_view_create(const struct ui *ui, const struct sort_art *art,
				   const struct sorting *sorting, moment glide, moment now)
{
	struct sort_view *view = memory_create(1, sizeof *view);

	*view = (struct sort_view){ui, art, sorting, ui_duration(ui, glide), .selected = NOWHERE};
	if (art->scene)
		view->diorama =
			diorama_create(ui->scene, art->scene,
				       ui->reduced_motion ? DIORAMA_STILL : DIORAMA_MOVING, now);
	view->bins = bins_create(ui, art, Z_BINS);
	view->items = scene_add_layer(ui->scene, Z_ITEMS);
	view->carried = scene_add_layer(ui->scene, Z_CARRIED);
	view->bin_counts = memory_create((size_t)art->rules.bin_count, sizeof(int));
	view->counters = memory_create((size_t)sorting->item_count, sizeof *view->counters);
	count_tokens(view);
	for (int item = 0; item < sorting->item_count; item++) {
		struct counter *counter = &view->counters[item];

		counter->shown = sorting->items[item];
		counter->opacity = tween_at_rest(255);
		put(counter, destination(view, counter->shown));
	}
	sort_view_advance(view, now);
	return view;
}

void sort_view_destroy(struct sort_view *view)
{
	layer_destroy(view->carried);
	layer_destroy(view->items);
	bins_destroy(view->bins);
	diorama_destroy(view->diorama);
	free(view->bin_counts);
	free(view->counters);
	free(view);
}

static bool can_be_taken(const struct sort_view *view, int item)
{
	return view->sorting->items[item].slot != NOWHERE && !view->counters[item].held;
}

static int item_of(const struct sort_view *view, const struct sprite *sprite)
{
	return (int)((const struct counter *)sprite_owner(sprite) - view->counters);
}

static bool is_free_item(const struct sprite *sprite, void *data)
{
	const struct sort_view *view = data;

	return (sprite_layer(sprite) == view->items || sprite_layer(sprite) == view->carried) &&
	       can_be_taken(view, item_of(view, sprite));
}

/* In a tray, all of the slot counts, so that a hoop can be taken by its hole. */
int sort_view_item_at(struct sort_view *view, struct point at)
{
	const struct sort_art *art = view->art;
	const struct sprite *sprite =
		pick_for_finger(view->ui->scene, at, art->reach, is_free_item, view);

	if (sprite)
		return item_of(view, sprite);
	for (int item = 0; item < art->rules.item_count && rect_contains(art->tray, at); item++)
		if (can_be_taken(view, item) &&
		    rect_contains(art->slots[view->sorting->items[item].slot], at))
			return item;
	return NOWHERE;
}

void sort_view_grab(struct sort_view *view, int item, struct point finger, moment now)
{
	struct counter *counter = &view->counters[item];

	counter->held = true;
	counter->rebounding = false;
	counter->grip = point_subtract(finger, place_of(counter, now));
	sort_view_drag(view, item, finger, false);
}

/* Its centre stays on the screen, so it can never be lost. A jigsaw piece changes size as it
 * leaves the tray, and is then held by its middle. */
void sort_view_drag(struct sort_view *view, int item, struct point finger, bool carried)
{
	struct counter *counter = &view->counters[item];
	struct size screen = view->ui->screen.size;

	if (carried && view->art->form == SORT_JIGSAW)
		counter->grip = (struct point){0};
	counter->finger = finger;
	counter->carried = carried;
	put(counter, (struct point){int_clamp(finger.x - counter->grip.x, 0, screen.width - 1),
				    int_clamp(finger.y - counter->grip.y, 0, screen.height - 1)});
}

void sort_view_release(struct sort_view *view, int item)
{
	view->counters[item].held = view->counters[item].carried = false;
}

bool sort_view_is_held(const struct sort_view *view, int item)
{
	return view->counters[item].held;
}

bool sort_view_is_carried(const struct sort_view *view, int item)
{
	return view->counters[item].carried;
}

int sort_view_bin_under(const struct sort_view *view, int item)
{
	const struct counter *counter = &view->counters[item];
	int bin = sort_bin_at(view->art, view->sorting, counter->finger, item);

	return bin != NOWHERE ? bin
			      : sort_bin_at(view->art, view->sorting, place_of(counter, 0), item);
}

bool sort_view_carries_over(const struct sort_view *view, struct rect area)
{
	for (int item = 0; item < view->sorting->item_count; item++)
		if (view->counters[item].carried &&
		    rect_overlaps(sprite_bounds(view->counters[item].sprite), area))
			return true;
	return false;
}

void sort_view_select(struct sort_view *view, int item)
{
	view->selected = item;
}

static int compare_stops(const void *first, const void *second, void *way)
{
	struct point a = rect_centre(((const struct stop *)first)->area);
	struct point b = rect_centre(((const struct stop *)second)->area);

	return a.y != b.y ? a.y - b.y : (a.x - b.x) * *(int *)way;
}

int sort_view_stops(const struct sort_view *view, struct stop *stops, int capacity)
{
	const struct sort_art *art = view->art;
	const struct whereabouts *items = view->sorting->items;
	bool wants_bin = view->selected != NOWHERE;
	int way = view->ui->right_to_left ? -1 : 1;
	int count = 0;

	for (int i = 0; !wants_bin && i < art->rules.item_count && count < capacity; i++)
		if (items[i].slot != NOWHERE)
			stops[count++] = (struct stop){art->slots[items[i].slot], i};
	for (int i = 0; wants_bin && i < art->rules.bin_count && count < capacity; i++)
		if (sort_bin_is_open(art, view->sorting, i))
			stops[count++] =
				(struct stop){art->bins[i].area, art->rules.item_count + i};
	qsort_r(stops, (size_t)count, sizeof *stops, compare_stops, &way);
	return count;
}

void sort_view_rebound(struct sort_view *view, int item, int bin, moment now)
{
	struct counter *counter = &view->counters[item];

	counter->rebounding = true;
	send(counter, rect_centre(view->art->bins[bin].area), now, view->glide);
}

static moment travel_wake(const struct counter *counter, moment now)
{
	return moment_earlier(tween_wake(&counter->x, now), tween_wake(&counter->y, now));
}

static void steer(struct sort_view *view, int item, moment now)
{
	struct counter *counter = &view->counters[item];
	struct whereabouts where = view->sorting->items[item];

	if (counter->shown.slot == NOWHERE && where.slot != NOWHERE) {
		put(counter, destination(view, where));
		counter->opacity = tween_at_rest(0);
		tween_to(&counter->opacity, 255, now, ui_duration(view->ui, millis(APPEAR_MS)),
			 EASE_LINEAR);
	}
	counter->shown = where;
	counter->rebounding &= where.bin == NOWHERE && travel_wake(counter, now) != NEVER;
	if (!counter->held && !counter->rebounding)
		send(counter, destination(view, where), now, view->glide);
	counter->arrived |= where.bin != NOWHERE && travel_wake(counter, now) == NEVER;
}

static void show_counter(struct sort_view *view, int item, moment now)
{
	const struct item_art *art = &view->art->items[item];
	struct counter *counter = &view->counters[item];
	bool sorted = counter->shown.bin != NOWHERE;
	bool moves = counter->held || (!counter->arrived && travel_wake(counter, now) != NEVER);
	struct image *image = counter->carried || sorted ? art->held : art->resting;
	struct point at = place_of(counter, now);

	if (counter->arrived)
		image = art->token;
	raise_to(view, item, moves ? view->carried : view->items);
	sprite_set_visible(counter->sprite, image && (sorted || counter->shown.slot != NOWHERE));
	sprite_set_visible(counter->glow,
			   (counter->held || item == view->selected) && image == art->resting);
	sprite_set_touch(counter->sprite, can_be_taken(view, item) ? TOUCH_TARGET : TOUCH_THROUGH);
	sprite_set_opacity(counter->sprite, (int)tween_value(&counter->opacity, now));
	sprite_set_image(counter->sprite, image ? image : art->resting);
	sprite_centre(counter->sprite, at);
	sprite_centre(counter->glow, at);
}

/* The scene itself shows an item only once it is back in its place in a jigsaw. */
static void show_in_scene(struct sort_view *view, int item)
{
	const struct sort_art *art = view->art;
	bool placed = art->form == SORT_JIGSAW && view->counters[item].arrived;

	diorama_set_visible(view->diorama, &art->scene->figures[art->items[item].object->index],
			    placed);
	if (art->form == SORT_JIGSAW)
		bins_set_visible(view->bins, item, !placed);
}

moment sort_view_advance(struct sort_view *view, moment now)
{
	int lit[MAX_CONTACTS];
	int lit_count = 0;
	moment wake = view->diorama ? diorama_advance(view->diorama, now) : NEVER;

	count_tokens(view);
	for (int item = 0; item < view->sorting->item_count; item++) {
		const struct counter *counter = &view->counters[item];

		steer(view, item, now);
		if (view->art->items[item].resting)
			show_counter(view, item, now);
		if (view->diorama)
			show_in_scene(view, item);
		if (counter->carried)
			lit[lit_count++] = sort_view_bin_under(view, item);
		wake = moment_earlier(wake, travel_wake(counter, now));
		wake = moment_earlier(wake, tween_wake(&counter->opacity, now));
	}
	bins_show_wells(view->bins, view->sorting);
	bins_light(view->bins, lit, lit_count);
	return wake;
}
