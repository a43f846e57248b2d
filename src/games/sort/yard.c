#include "games/sort/yard.h"

#include "base/memory.h"
#include "games/layered/diorama.h"
#include "ui/panel.h"
#include "ui/tween.h"

#include <stdlib.h>

enum { Z_BINS = Z_GAME + 10, Z_ITEMS = Z_GAME + 20, Z_CARRIED = Z_CARD + 50 };
enum { APPEAR_MS = 250, TRAY_OPACITY = 190 };

/* An item in the yard. Its place is that of its centre, since its picture changes. */
struct counter {
	struct sprite *sprite, *glow;
	struct tween x, y, opacity;
	struct whereabouts shown; /* where it is, or is going */
	struct point finger, grip;
	bool held, carried, rebounding, arrived;
	struct layer *layer;
};

struct yard {
	struct ui *ui;
	const struct sort_art *art;
	const struct sorting *sorting;
	moment glide;
	struct diorama *diorama;
	struct panel *bins;
	struct layer *items, *carried;
	struct pick_map *map;
	struct sprite *tray, **bin_pictures, **bin_glows;
	struct counter *counters;
	int *bin_counts;
	int selected;
};

static struct sprite *add_cutout(struct layer *layer, const struct cutout *cutout)
{
	return cutout->image ? layer_add_sprite(layer, cutout->image, cutout->at) : NULL;
}

static void add_label(struct yard *yard, const struct bin_art *bin)
{
	const struct ui *ui = yard->ui;
	int height = rect_height(bin->label);
	struct text text = {ui_text(ui, bin->object->settings, "title"), TEXT_BUTTON,
			    ui->theme.on_panel, ALIGN_CENTRE, ALIGN_CENTRE};
	int padding = int_min(height * 2 / 5, rect_width(bin->label) / 14);
	struct size room = {rect_width(bin->label) - 2 * padding, height};
	struct bitmap words = ui_render_text(ui, &text, room);
	struct bitmap plate = bitmap_create((struct size){words.size.width + 2 * padding, height});
	struct rect whole = rect_of(plate.size);

	shape_rounded(&plate, whole, int_min(ui->metrics.radius, padding), ui->theme.panel);
	bitmap_draw(&plate, &words, rect_origin(rect_centred(words.size, whole)), 255);
	bitmap_finish(&words);
	layer_add_bitmap(panel_layer(yard->bins), &plate,
			 rect_origin(rect_centred(rect_size(whole), bin->label)));
}

static void add_tray(struct yard *yard)
{
	const struct ui *ui = yard->ui;
	struct bitmap tray = bitmap_create(rect_size(yard->art->tray));

	shape_rounded(&tray, rect_of(tray.size), ui->metrics.radius,
		      pixel_scale(ui->theme.raised, TRAY_OPACITY));
	yard->tray = layer_add_bitmap(panel_layer(yard->bins), &tray, rect_origin(yard->art->tray));
}

static void add_bins(struct yard *yard)
{
	const struct sort_art *art = yard->art;
	struct layer *layer = panel_layer(yard->bins);

	add_cutout(layer, &art->backdrop);
	if (art->form == SORT_JIGSAW)
		add_tray(yard);
	for (int i = 0; i < art->rules.bin_count; i++) {
		yard->bin_glows[i] = add_cutout(layer, &art->bins[i].glow);
		yard->bin_pictures[i] = add_cutout(layer, &art->bins[i].picture);
		if (!rect_is_empty(art->bins[i].label))
			add_label(yard, &art->bins[i]);
	}
}

/* Tokens stand side by side, and overlap once the shelf is full. */
static struct point token_place(const struct yard *yard, struct whereabouts where)
{
	struct rect shelf = yard->art->bins[where.bin].shelf;
	int count = yard->bin_counts[where.bin];
	int span = int_clamp(rect_width(shelf) - rect_height(shelf), 0,
			     (count - 1) * rect_height(shelf));
	struct point place = rect_centre(shelf);

	if (count > 1)
		place.x += span * where.turn / (count - 1) - span / 2;
	return place;
}

static struct point destination(const struct yard *yard, struct whereabouts where)
{
	const struct sort_art *art = yard->art;

	if (where.bin == NOWHERE)
		return rect_centre(art->slots[int_max(where.slot, 0)]);
	if (art->form == SORT_JIGSAW)
		return rect_centre(art->bins[where.bin].area);
	return token_place(yard, where);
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

static void count_tokens(struct yard *yard)
{
	for (int bin = 0; bin < yard->art->rules.bin_count; bin++)
		yard->bin_counts[bin] = 0;
	for (int item = 0; item < yard->sorting->item_count; item++)
		if (yard->sorting->items[item].bin != NOWHERE)
			yard->bin_counts[yard->sorting->items[item].bin]++;
}

/* What moves goes above the cards, and above whatever moved before it. */
static void raise_to(struct yard *yard, int item, struct layer *layer)
{
	const struct item_art *art = &yard->art->items[item];
	struct counter *counter = &yard->counters[item];

	if (counter->layer == layer)
		return;
	sprite_destroy(counter->glow);
	sprite_destroy(counter->sprite);
	counter->layer = layer;
	counter->glow = layer_add_sprite(layer, art->glow, (struct point){0});
	counter->sprite = layer_add_sprite(layer, art->resting, (struct point){0});
	sprite_set_owner(counter->sprite, counter);
}

struct yard *yard_create(struct ui *ui, const struct sort_art *art, const struct sorting *sorting,
			 moment glide, moment now)
{
	struct yard *yard = memory_create(1, sizeof *yard);
	size_t bins = (size_t)art->rules.bin_count;

	*yard = (struct yard){ui, art, sorting, ui_duration(ui, glide), .selected = NOWHERE};
	if (art->scene)
		yard->diorama =
			diorama_create(ui->scene, art->scene,
				       ui->reduced_motion ? DIORAMA_STILL : DIORAMA_MOVING, now);
	yard->bins = panel_create(ui, Z_BINS);
	yard->items = scene_add_layer(ui->scene, Z_ITEMS);
	yard->carried = scene_add_layer(ui->scene, Z_CARRIED);
	yard->map = pick_map_create(ui->scene);
	yard->bin_pictures = memory_create(bins, sizeof(struct sprite *));
	yard->bin_glows = memory_create(bins, sizeof(struct sprite *));
	yard->bin_counts = memory_create(bins, sizeof(int));
	yard->counters = memory_create((size_t)sorting->item_count, sizeof *yard->counters);
	add_bins(yard);
	count_tokens(yard);
	for (int item = 0; item < sorting->item_count; item++) {
		struct counter *counter = &yard->counters[item];

		counter->shown = sorting->items[item];
		counter->opacity = tween_at_rest(255);
		put(counter, destination(yard, counter->shown));
	}
	yard_advance(yard, now);
	return yard;
}

void yard_destroy(struct yard *yard)
{
	pick_map_destroy(yard->map);
	layer_destroy(yard->carried);
	layer_destroy(yard->items);
	panel_destroy(yard->bins);
	diorama_destroy(yard->diorama);
	free(yard->bin_pictures);
	free(yard->bin_glows);
	free(yard->bin_counts);
	free(yard->counters);
	free(yard);
}

static bool can_be_taken(const struct yard *yard, int item)
{
	return yard->sorting->items[item].slot != NOWHERE && !yard->counters[item].held;
}

static int item_of(const struct yard *yard, const struct sprite *sprite)
{
	return (int)((const struct counter *)sprite_owner(sprite) - yard->counters);
}

static bool is_free_item(const struct sprite *sprite, void *data)
{
	const struct yard *yard = data;

	return (sprite_layer(sprite) == yard->items || sprite_layer(sprite) == yard->carried) &&
	       can_be_taken(yard, item_of(yard, sprite));
}

/* In a tray, all of the slot counts, so that a hoop can be taken by its hole. */
int yard_item_at(struct yard *yard, struct point at)
{
	const struct sort_art *art = yard->art;
	const struct sprite *sprite = pick_near(yard->map, at, art->reach, is_free_item, yard);

	if (sprite)
		return item_of(yard, sprite);
	for (int item = 0; item < art->rules.item_count && rect_contains(art->tray, at); item++)
		if (can_be_taken(yard, item) &&
		    rect_contains(art->slots[yard->sorting->items[item].slot], at))
			return item;
	return NOWHERE;
}

bool yard_bin_is_open(const struct yard *yard, int bin)
{
	return yard->art->form != SORT_JIGSAW || yard->sorting->items[bin].bin == NOWHERE;
}

/* In a jigsaw even a speck is a target as large as a button. */
static struct rect catchment(const struct sort_art *art, int bin)
{
	struct rect area = art->bins[bin].area;
	int least = art->form == SORT_JIGSAW ? metrics_of(&art->screen).control : 0;

	return rect_inset(rect_union(area, rect_centred((struct size){least, least}, area)),
			  -art->reach);
}

int yard_bin_at(const struct yard *yard, struct point at, int item)
{
	const struct sort_art *art = yard->art;
	int64_t lowest = INT64_MAX;
	int best = NOWHERE;

	for (int bin = 0; bin < art->rules.bin_count; bin++) {
		struct rect area = art->bins[bin].area;
		bool suits = item != NOWHERE && *rulebook_entry(&art->rules, item, bin);
		int64_t rank = 2 * !rect_contains(area, at) + !suits;
		int64_t cost = rank << 32 | point_distance_squared(at, rect_centre(area));

		if (cost < lowest && yard_bin_is_open(yard, bin) &&
		    rect_contains(catchment(art, bin), at)) {
			lowest = cost;
			best = bin;
		}
	}
	return best;
}

void yard_grab(struct yard *yard, int item, struct point finger, moment now)
{
	struct counter *counter = &yard->counters[item];

	counter->held = true;
	counter->rebounding = false;
	counter->grip = point_subtract(finger, place_of(counter, now));
	yard_drag(yard, item, finger, false);
}

/* Its centre stays on the screen, so it can never be lost. A jigsaw piece changes size as it
 * leaves the tray, and is then held by its middle. */
void yard_drag(struct yard *yard, int item, struct point finger, bool carried)
{
	struct counter *counter = &yard->counters[item];
	struct size screen = yard->ui->screen.size;

	if (carried && yard->art->form == SORT_JIGSAW)
		counter->grip = (struct point){0};
	counter->finger = finger;
	counter->carried = carried;
	put(counter, (struct point){int_clamp(finger.x - counter->grip.x, 0, screen.width - 1),
				    int_clamp(finger.y - counter->grip.y, 0, screen.height - 1)});
}

void yard_release(struct yard *yard, int item)
{
	yard->counters[item].held = yard->counters[item].carried = false;
}

bool yard_is_held(const struct yard *yard, int item)
{
	return yard->counters[item].held;
}

int yard_bin_under(const struct yard *yard, int item)
{
	const struct counter *counter = &yard->counters[item];
	int bin = yard_bin_at(yard, counter->finger, item);

	return bin != NOWHERE ? bin : yard_bin_at(yard, place_of(counter, 0), item);
}

void yard_select(struct yard *yard, int item)
{
	yard->selected = item;
}

void yard_rebound(struct yard *yard, int item, int bin, moment now)
{
	struct counter *counter = &yard->counters[item];

	counter->rebounding = true;
	send(counter, rect_centre(yard->art->bins[bin].area), now, yard->glide);
}

static moment travel_wake(const struct counter *counter, moment now)
{
	return moment_earlier(tween_wake(&counter->x, now), tween_wake(&counter->y, now));
}

static void steer(struct yard *yard, int item, moment now)
{
	struct counter *counter = &yard->counters[item];
	struct whereabouts where = yard->sorting->items[item];

	if (counter->shown.slot == NOWHERE && where.slot != NOWHERE) {
		put(counter, destination(yard, where));
		counter->opacity = tween_at_rest(0);
		tween_to(&counter->opacity, 255, now, ui_duration(yard->ui, millis(APPEAR_MS)),
			 EASE_LINEAR);
	}
	counter->shown = where;
	counter->rebounding &= where.bin == NOWHERE && travel_wake(counter, now) != NEVER;
	if (!counter->held && !counter->rebounding)
		send(counter, destination(yard, where), now, yard->glide);
	counter->arrived |= where.bin != NOWHERE && travel_wake(counter, now) == NEVER;
}

static void centre_sprite(struct sprite *sprite, struct image *image, struct point at)
{
	struct size size = image_size(image);

	sprite_set_image(sprite, image);
	sprite_move(sprite, (struct point){at.x - size.width / 2, at.y - size.height / 2});
}

static void show_counter(struct yard *yard, int item, moment now)
{
	const struct item_art *art = &yard->art->items[item];
	struct counter *counter = &yard->counters[item];
	bool sorted = counter->shown.bin != NOWHERE;
	bool moves = counter->held || (!counter->arrived && travel_wake(counter, now) != NEVER);
	struct image *image = counter->carried || sorted ? art->held : art->resting;
	struct point at = place_of(counter, now);

	if (counter->arrived)
		image = art->token;
	raise_to(yard, item, moves ? yard->carried : yard->items);
	sprite_set_visible(counter->sprite, image && (sorted || counter->shown.slot != NOWHERE));
	sprite_set_visible(counter->glow,
			   (counter->held || item == yard->selected) && image == art->resting);
	sprite_set_touch(counter->sprite, can_be_taken(yard, item) ? TOUCH_TARGET : TOUCH_THROUGH);
	sprite_set_opacity(counter->sprite, (int)tween_value(&counter->opacity, now));
	centre_sprite(counter->sprite, image ? image : art->resting, at);
	centre_sprite(counter->glow, art->glow, at);
}

/* The scene itself shows an item only once it is back in its place in a jigsaw. */
static void show_in_scene(struct yard *yard, int item)
{
	const struct sort_art *art = yard->art;
	bool placed = art->form == SORT_JIGSAW && yard->counters[item].arrived;

	diorama_set_visible(yard->diorama, &art->scene->figures[art->items[item].object->index],
			    placed);
	if (art->form == SORT_JIGSAW)
		sprite_set_visible(yard->bin_pictures[item], !placed);
}

static void light_bins(struct yard *yard)
{
	int lit[MAX_CONTACTS];
	int count = 0;

	for (int item = 0; item < yard->sorting->item_count && count < MAX_CONTACTS; item++)
		if (yard->counters[item].carried)
			lit[count++] = yard_bin_under(yard, item);
	for (int bin = 0; bin < yard->art->rules.bin_count; bin++) {
		bool is_lit = false;

		for (int i = 0; i < count; i++)
			is_lit |= lit[i] == bin;
		if (yard->bin_glows[bin])
			sprite_set_visible(yard->bin_glows[bin], is_lit);
	}
}

moment yard_advance(struct yard *yard, moment now)
{
	moment wake = yard->diorama ? diorama_advance(yard->diorama, now) : NEVER;

	count_tokens(yard);
	for (int item = 0; item < yard->sorting->item_count; item++) {
		const struct counter *counter = &yard->counters[item];

		steer(yard, item, now);
		if (yard->art->items[item].resting)
			show_counter(yard, item, now);
		if (yard->diorama)
			show_in_scene(yard, item);
		wake = moment_earlier(wake, travel_wake(counter, now));
		wake = moment_earlier(wake, tween_wake(&counter->opacity, now));
	}
	if (yard->tray)
		sprite_set_visible(yard->tray, !sorting_is_done(yard->sorting));
	light_bins(yard);
	return wake;
}
