#include "activities/sort/view.h"

#include "activities/layered/scene.h"

enum { Z_BINS = Z_GAME + 10, Z_ITEMS = Z_GAME + 20, Z_MOVING = Z_CARD + 50, APPEAR_MS = 250 };

/* Its place is that of its centre, since its picture changes. */
struct item_view {
	struct sprite *sprite, *glow;
	struct tween x, y;
	struct point grip;
	int bin_under; /* while it is dragged */
	bool has_slot, is_held, is_dragged, rebounds, has_arrived;
};

struct sort_view {
	const struct ui *ui;
	const struct sort_art *art;
	const struct sorting *sorting;
	const struct selection *selection;
	int glide_ms;
	struct layered_scene *scene;
	struct bin_sprites bins;
	struct layer *resting, *moving;
	struct item_view *items;
};

/* In a bin, tokens stand side by side, and overlap once their row is full. */
static struct point destination(const struct sort_view *view, int item)
{
	struct item_place where = view->sorting->items[item];

	if (where.bin == NOWHERE)
		return rect_centre(view->art->slots[int_max(where.slot, 0)]);

	struct rect row = view->art->bins[where.bin].token_row;
	int others = view->sorting->bin_counts[where.bin] - 1;
	int span = int_clamp(rect_width(row) - rect_height(row), 0, others * rect_height(row));
	struct point place = rect_centre(row);

	place.x += others ? span * where.turn / others - span / 2 : 0;
	return place;
}

static void put(struct item_view *item, struct point at)
{
	item->x = tween_at_rest(at.x);
	item->y = tween_at_rest(at.y);
}

static void send(const struct sort_view *view, struct item_view *item, struct point to, moment now)
{
	struct timing timing = ui_timing(view->ui, now, view->glide_ms, EASE_IN_OUT);

	if (item->x.to == to.x && item->y.to == to.y)
		return;
	tween_to(&item->x, to.x, timing);
	tween_to(&item->y, to.y, timing);
}

static struct point place_of(const struct sort_view *view, const struct item_view *item, moment now)
{
	return (struct point){(int)lround(ui_follow(view->ui, &item->x, now)),
			      (int)lround(ui_follow(view->ui, &item->y, now))};
}

static bool travels(const struct item_view *item, moment now)
{
	return tween_is_moving(&item->x, now) || tween_is_moving(&item->y, now);
}

static bool can_be_taken(const struct sort_view *view, int item)
{
	return view->sorting->items[item].slot != NOWHERE && !view->items[item].is_held;
}

static int item_of(const struct sort_view *view, const struct sprite *sprite)
{
	return (int)((const struct item_view *)sprite_owner(sprite) - view->items);
}

static bool is_free_item(const struct sprite *sprite, void *data)
{
	const struct sort_view *view = data;

	return (sprite_layer(sprite) == view->resting || sprite_layer(sprite) == view->moving) &&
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

/* Its centre stays on the screen, so it can never be lost. One that changes size as it leaves the
 * tray is then held by its middle. */
int sort_view_hold(struct sort_view *view, const struct gesture *finger)
{
	const struct item_art *art = &view->art->items[finger->item];
	struct item_view *item = &view->items[finger->item];
	struct selection alone = {.all[0].item = finger->item, .count = 1};

	if (finger->kind == GESTURE_PRESS)
		item->grip = point_subtract(finger->at, place_of(view, item, finger->time));
	if (finger->has_dragged && art->held != art->resting)
		item->grip = (struct point){0};

	struct point centre =
		point_clamp(point_subtract(finger->at, item->grip), view->ui->screen.size);

	put(item, centre);
	item->rebounds = false;
	item->is_held = finger->is_down;
	item->is_dragged = finger->is_down && finger->has_dragged;
	item->bin_under = sort_bin_at(view->art, view->sorting, finger->at, &alone);
	if (item->bin_under == NOWHERE)
		item->bin_under = sort_bin_at(view->art, view->sorting, centre, &alone);
	return item->bin_under;
}

bool sort_view_is_held(const struct sort_view *view, int item)
{
	return view->items[item].is_held;
}

bool sort_view_drags_over(const struct sort_view *view, const struct banner *banner, moment now)
{
	for (int i = 0; i < view->sorting->item_count; i++) {
		struct rect middle = rect_at(place_of(view, &view->items[i], now), size_square(0));

		if (view->items[i].is_dragged &&
		    banner_overlaps(banner,
				    rect_centred(image_size(view->art->items[i].held), middle)))
			return true;
	}
	return false;
}

void sort_view_rebound(struct sort_view *view, int item, int bin, moment now)
{
	view->items[item].rebounds = true;
	send(view, &view->items[item], rect_centre(view->art->bins[bin].area), now);
}

/* What moves goes above the cards, and above whatever moved before it. */
static void raise_to(struct item_view *item, const struct item_art *art, struct layer *layer)
{
	if (item->sprite && sprite_layer(item->sprite) == layer)
		return;
	sprite_destroy(item->glow);
	sprite_destroy(item->sprite);
	item->glow = layer_add_sprite(layer, art->glow, (struct point){0});
	item->sprite = layer_add_sprite(layer, art->resting, (struct point){0});
	sprite_set_owner(item->sprite, item);
	sprite_set_threshold(item->sprite, threshold_of(art->object));
}

static void steer(struct sort_view *view, int index, moment now)
{
	struct item_view *item = &view->items[index];
	struct item_place where = view->sorting->items[index];

	if (!item->has_slot && where.slot != NOWHERE && item->sprite) {
		put(item, destination(view, index));
		sprite_set_opacity(item->sprite, 0);
		sprite_fade(view->ui, item->sprite, 255,
			    ui_timing(view->ui, now, APPEAR_MS, EASE_LINEAR));
	}
	item->has_slot = where.slot != NOWHERE;
	item->rebounds &= where.bin == NOWHERE && travels(item, now);
	if (!item->is_held && !item->rebounds)
		send(view, item, destination(view, index), now);
	item->has_arrived |= where.bin != NOWHERE && !travels(item, now);
}

static void show_item(struct sort_view *view, int index, moment now)
{
	const struct item_art *art = &view->art->items[index];
	struct item_view *item = &view->items[index];
	bool sorted = view->sorting->items[index].bin != NOWHERE;
	bool moves = item->is_held || (!item->has_arrived && travels(item, now));
	struct image *image = item->is_dragged || sorted ? art->held : art->resting;
	struct point at = place_of(view, item, now);

	if (item->has_arrived)
		image = art->token;
	raise_to(item, art, moves ? view->moving : view->resting);
	sprite_set_visible(item->sprite, image && (sorted || item->has_slot));
	sprite_set_visible(item->glow, (item->is_held || selection_has(view->selection, index)) &&
					       image == art->resting);
	sprite_set_touch(item->sprite, can_be_taken(view, index) ? TOUCH_TARGET : TOUCH_THROUGH);
	sprite_set_image(item->sprite, image ? image : art->resting);
	sprite_centre(item->sprite, at);
	sprite_centre(item->glow, at);
}

static void show_if(struct sprite *sprite, bool visible)
{
	if (sprite)
		sprite_set_visible(sprite, visible);
}

static void show_bins(struct sort_view *view)
{
	const struct sorting *sorting = view->sorting;

	for (int bin = 0; bin < view->art->rules.bin_count; bin++) {
		bool is_lit = false;

		for (int i = 0; i < sorting->item_count; i++)
			is_lit |= view->items[i].is_dragged && view->items[i].bin_under == bin;
		show_if(view->bins.glows[bin], is_lit);
	}
	for (int slot = 0; slot < view->art->slot_count && view->bins.wells[slot]; slot++) {
		bool in_use = false;

		for (int i = 0; i < sorting->item_count; i++)
			in_use |= sorting->items[i].slot == slot;
		sprite_set_visible(view->bins.wells[slot], in_use);
	}
}

/* The scene itself shows an item only once it is back on its shadow. */
static void sort_view_step(void *data, moment now)
{
	struct sort_view *view = data;
	const struct sort_art *art = view->art;

	for (int i = 0; i < view->sorting->item_count; i++) {
		const struct item_view *item = &view->items[i];

		steer(view, i, now);

		bool is_on_shadow = item->has_arrived && art->bins[0].is_shadow;

		if (art->items[i].resting)
			show_item(view, i, now);
		if (view->scene)
			layered_scene_set_visible(view->scene, art->items[i].object->index,
						  is_on_shadow);
		if (is_on_shadow)
			show_if(view->bins.pictures[i], false);
	}
	show_bins(view);
}

struct sort_view *sort_view_create(struct stage *stage, const struct sort_art *art,
				   const struct sorting *sorting, const struct selection *selection,
				   int glide_ms, moment now)
{
	struct sort_view *view = stage_allocate(stage, 1, sizeof *view);

	*view = (struct sort_view){
		.ui = stage->ui,
		.art = art,
		.sorting = sorting,
		.selection = selection,
		.glide_ms = glide_ms,
		.scene = art->scene ? layered_scene_create(stage, art->scene, now) : NULL,
		.bins = bins_add(stage, art, Z_BINS),
		.resting = stage_add_layer(stage, Z_ITEMS),
		.moving = stage_add_layer(stage, Z_MOVING),
		.items = stage_allocate(stage, sorting->item_count, sizeof *view->items)};
	for (int i = 0; i < sorting->item_count; i++)
		put(&view->items[i], destination(view, i));
	sort_view_step(view, now);
	layer_animate(stage->ui, view->resting, sort_view_step, view, NULL);
	return view;
}
