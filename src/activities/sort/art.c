#include "activities/sort/art.h"

#include "base/memory.h"
#include "ui/banner.h"
#include "ui/halo.h"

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
	sort_rules_init(&art->rules, item_count, bin_count);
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
		*sort_rules_entry(&art->rules, item, sort_art_bin_of(art, group)) = true;
	for (; names && *names; names++)
		*sort_rules_entry(&art->rules, item,
				  sort_art_bin_of(art, activity_find(activity, *names))) = true;
}

struct rect sort_play_area(const struct art_request *request)
{
	struct rect room =
		rect_inset(rect_of(request->screen.size), metrics_of(&request->screen).margin);

	return rect_intersect(room, banner_free_room(&request->screen, request->room));
}

void sort_art_fill_trays(struct sort_art *art, const struct rect *trays, int tray_count)
{
	struct metrics metrics = metrics_of(&art->screen);
	int least = int_min(metrics.least_item, size_shorter(rect_size(trays[0])) * 4 / 5);
	int each = divide_up(int_min(art->rules.item_count, MAX_SLOTS), tray_count);

	while (each > 1 && size_shorter(grid_layout_fit(trays[0], each, 0).cell) < least)
		each--;
	art->slot_count = int_min(each * tray_count, art->rules.item_count);
	art->slots = memory_create((size_t)art->slot_count, sizeof *art->slots);
	for (int i = 0; i < art->slot_count; i++) {
		struct grid_layout grid = grid_layout_fit(trays[i % tray_count], each, 0);
		struct rect cell = grid_layout_cell(&grid, i / tray_count);
		int side = int_min(size_shorter(grid.cell), metrics.largest_item);
		struct size size = {int_min(grid.cell.width, side * 7 / 5), side};

		art->slots[i] = rect_inset(rect_centred(size, cell), side / 12);
	}
	for (int i = 0; i < tray_count; i++)
		art->tray = rect_union(art->tray, trays[i]);
}

struct cutout sort_art_glow(const struct sort_art *art, const struct bitmap *picture,
			    struct point at)
{
	struct halo_style style = halo_glow_style(&art->screen, &art->theme);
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
	layered_art_unload(own->scene);
	cutout_finish(&own->backdrop);
	sort_rules_finish(&own->rules);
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

static void review_loose(const struct sort_art *art, struct review *review)
{
	int side = size_shorter(rect_size(art->bins[0].area));

	review_source(&art->backdrop_source, review);
	for (int i = 0; i < art->rules.bin_count; i++)
		review_source(&art->bins[i].source, review);
	for (const struct item_art *item = art->items; item < art->items + art->rules.item_count;
	     item++) {
		review_source(&item->source, review);
		review->cutout(review, item->source.asset);
		if (!item->resting)
			review->advise(review,
				       "%s is wholly transparent, and is left out; export it again",
				       item->source.asset->shown);
	}
	if (side < metrics_of(&art->screen).badge)
		review->spoils(
			review,
			"%d bins are only %.0f mm each on this screen, too small for a finger; use fewer",
			art->rules.bin_count, side / art->screen.pixels_per_mm);
}

void sort_art_review(const struct activity *activity G_GNUC_UNUSED, const void *data,
		     struct review *review)
{
	const struct sort_art *art = data;

	if (art->scene)
		review->layers(review, art->scene);
	else
		review_loose(art, review);
	for (int i = 0; i < art->slot_count; i++)
		if (rect_is_empty(art->tray))
			review->needs(review, art->items[i].object);
		else
			review->target(review, "the things to sort", art->slots[i]);
	for (int i = 0; i < art->rules.bin_count; i++)
		if (art->scene)
			review->needs(review, art->bins[i].object);
		else
			review->target(review, "the bins", art->bins[i].area);
}

struct rect sort_bins_area(const struct sort_art *art)
{
	struct rect bins = {0};

	for (int bin = 0; bin < art->rules.bin_count; bin++)
		bins = rect_union(bins, art->bins[bin].area);
	return bins;
}

struct rect sort_picture_area(const struct sort_art *art, struct rect room)
{
	if (art->scene)
		return art->scene->area;
	if (art->screen.is_table)
		return sort_bins_area(art);
	room.y0 = art->tray.y0;
	return room;
}
