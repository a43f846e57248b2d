#include "activities/sort/art.h"

#include "activities/layered/banner.h"
#include "activities/layered/glows.h"
#include "base/memory.h"

#include <stdlib.h>

/* More at once would be a jumble, and the rest wait their turn. */
enum { MAX_SLOTS = 24 };

void sort_art_reserve(struct sort_art *art, const struct activity *activity, const bool *is_bin,
		      int item_count)
{
	int bin_count = 0;

	art->items = memory_create((size_t)item_count, sizeof *art->items);
	art->bins = memory_create((size_t)activity->object_count, sizeof *art->bins);
	for (int i = 0; i < activity->object_count; i++)
		if (is_bin[i])
			art->bins[bin_count++].object = &activity->objects[i];
	rulebook_init(&art->rules, item_count, bin_count);
}

int sort_art_bin_of(const struct sort_art *art, const struct object *object)
{
	int bin = 0;

	while (art->bins[bin].object != object)
		bin++;
	return bin;
}

void sort_art_allow(struct sort_art *art, const struct activity *activity, int item,
		    const struct object *group)
{
	const char *const *names = settings_names(art->items[item].object->settings, "bins");

	if (group)
		*rulebook_entry(&art->rules, item, sort_art_bin_of(art, group)) = true;
	for (; names && *names; names++)
		*rulebook_entry(&art->rules, item,
				sort_art_bin_of(art, activity_find(activity, *names))) = true;
}

struct rect sort_floor(const struct art_request *request)
{
	struct rect floor = rect_inset(request->room, metrics_of(&request->screen).margin);

	floor.y0 = banner_foot(&request->screen);
	floor.y1 = request->room.y1;
	return floor;
}

struct rect grid_cell(struct rect area, int count, int index)
{
	int columns = 1;
	int best = -1;

	for (int rows = 1; rows <= count; rows++) {
		int across = (count + rows - 1) / rows;
		int side = int_min(rect_width(area) / across, rect_height(area) / rows);

		if (side > best) {
			best = side;
			columns = across;
		}
	}

	int rows = (count + columns - 1) / columns;
	int row = index / columns;
	int in_row = int_min(columns, count - row * columns);
	struct size size = {int_max(rect_width(area) / columns, 1),
			    int_max(rect_height(area) / rows, 1)};
	int x0 = area.x0 + (rect_width(area) - in_row * size.width) / 2;

	return rect_at(
		(struct point){x0 + index % columns * size.width, area.y0 + row * size.height},
		size);
}

static int shorter_side(struct rect area)
{
	return int_min(rect_width(area), rect_height(area));
}

void sort_art_fill_tray(struct sort_art *art, struct rect tray)
{
	int control = metrics_of(&art->screen).control;
	int least = int_min(control * 4 / 3, shorter_side(tray) * 4 / 5);
	int count = int_min(art->rules.item_count, MAX_SLOTS);

	while (count > 1 && shorter_side(grid_cell(tray, count, 0)) < least)
		count--;
	art->tray = tray;
	art->slot_count = count;
	art->slots = memory_create((size_t)count, sizeof *art->slots);
	for (int i = 0; i < count; i++) {
		struct rect cell = grid_cell(tray, count, i);
		int side = int_min(shorter_side(cell), 4 * control);
		struct size size = {int_min(rect_width(cell), side * 7 / 5), side};

		art->slots[i] = rect_inset(rect_centred(size, cell), side / 12);
	}
}

struct cutout sort_art_glow(const struct sort_art *art, const struct bitmap *picture,
			    struct point at)
{
	struct halo_style style = glow_style(&art->screen, &art->theme);
	struct bitmap halo = halo_around(picture, &style);

	return cutout_create(&halo, point_subtract(at, (struct point){style.spread, style.spread}),
			     art->screen.rotation);
}

void item_art_init(struct item_art *item, const struct sort_art *art, struct bitmap *resting,
		   struct bitmap *token)
{
	item->glow = sort_art_glow(art, resting, (struct point){0}).image;
	item->resting = image_create(resting, art->screen.rotation);
	item->token = token ? image_create(token, art->screen.rotation) : NULL;
	if (!item->held)
		item->held = image_retain(item->resting);
}

static bool has_something_to_sort(const struct sort_art *art, const struct activity *activity,
				  struct error *error)
{
	for (int i = 0; i < art->rules.item_count; i++)
		if (art->items[i].resting)
			return true;
	return error_set(
		error,
		"%s: there is nothing to sort, as every item's picture is empty; export them again",
		activity->shown);
}

void *sort_art_load(const struct art_request *request, struct error *error)
{
	struct sort_art *art = memory_create(1, sizeof *art);

	art->form = sort_form_of(request->activity);
	art->screen = request->screen;
	art->theme = theme_of(request->exhibit);
	art->reach = reach_of(request->activity, &request->screen);
	if (!(art->form == SORT_LOOSE ? loose_load : painted_load)(art, request, error) ||
	    !has_something_to_sort(art, request->activity, error)) {
		sort_art_unload(art);
		return NULL;
	}
	for (int i = 0; i < art->slot_count; i++)
		footprint_add_rect(&art->busy, art->screen.size, art->slots[i]);
	for (int i = 0; i < art->rules.bin_count; i++)
		footprint_add_rect(&art->busy, art->screen.size, art->bins[i].area);
	return art;
}

void sort_art_unload(void *art)
{
	struct sort_art *own = art;

	for (int i = 0; i < own->rules.item_count; i++) {
		image_release(own->items[i].resting);
		image_release(own->items[i].glow);
		image_release(own->items[i].held);
		image_release(own->items[i].token);
	}
	for (int i = 0; i < own->rules.bin_count; i++) {
		cutout_finish(&own->bins[i].picture);
		cutout_finish(&own->bins[i].glow);
	}
	layered_art_destroy(own->scene);
	cutout_finish(&own->backdrop);
	rulebook_finish(&own->rules);
	free(own->items);
	free(own->bins);
	free(own->slots);
	free(own);
}

static void review_source(const struct sort_source *source, struct review *review)
{
	if (source->asset)
		review->picture(review, source->asset, source->shown);
}

void sort_art_review(const struct activity *activity, const void *art, struct review *review)
{
	const struct sort_art *own = art;
	int side = shorter_side(own->bins[0].area);

	(void)activity;
	if (own->scene) {
		review->layers(review, own->scene);
		return;
	}
	review_source(&own->backdrop_source, review);
	for (int i = 0; i < own->rules.bin_count; i++)
		review_source(&own->bins[i].source, review);
	for (int i = 0; i < own->rules.item_count; i++) {
		const struct item_art *item = &own->items[i];

		review_source(&item->source, review);
		review->cutout(review, item->source.asset);
		if (!item->resting)
			review->advise(review,
				       "%s is wholly transparent, and is left out; export it again",
				       item->source.asset->shown);
	}
	if (side < metrics_of(&own->screen).control * 2 / 3)
		review->spoils(
			review,
			"%d bins are only %.0f mm each on this screen, too small for a finger; use fewer",
			own->rules.bin_count, side / own->screen.pixels_per_mm);
}

bool sort_poster(const struct activity *activity, struct size room, struct bitmap *poster,
		 struct error *error)
{
	if (sort_form_of(activity) == SORT_LOOSE)
		return loose_poster(activity, room, poster, error);

	return layered_art_picture(activity, size_fit(activity->canvas, room), poster, error);
}
