#include "activities/sort/loose.h"

#include "activities/sort/default_bin.h"
#include "activities/sort/loose_layout.h"
#include "base/memory.h"
#include "ui/halo.h"

enum { LARGEST_DECODE = 8192, POSTER_BINS = 3, POSTER_ITEMS = 4 };

/* The painted part alone, as large as fits. A wide empty margin costs a second decoding. */
static bool load_fitted(struct sort_source *source, struct size room, struct bitmap *bitmap,
			struct error *error)
{
	const struct asset *asset = source->asset;
	struct picture_request request = {.size = size_fit(asset->info.size, room), .trim = true};
	struct picture picture;

	if (!asset_load(asset, &request, &picture, error))
		return false;
	*bitmap = picture.bitmap;
	source->shown = request.size;
	if (rect_is_empty(rect_of(bitmap->size)))
		return true;

	double scale = fmin((double)room.width / bitmap->size.width,
			    (double)room.height / bitmap->size.height);
	int side =
		(int)fmin(scale * int_max(request.size.width, request.size.height), LARGEST_DECODE);

	if (scale < 1.15)
		return true;
	bitmap_finish(bitmap);
	source->shown = request.size = size_fit(asset->info.size, (struct size){side, side});
	if (!asset_load(asset, &request, &picture, error))
		return false;
	*bitmap = bitmap_fit(&picture.bitmap, room);
	bitmap_finish(&picture.bitmap);
	return true;
}

/* With no backdrop chosen to suit it, a black teapot would be lost on the theme's plain ground. So
 * it gets a white edge and a shadow, as a sticker has. The plain look has only a trace of them. */
static bool load_sample(const struct sort_art *art, struct sort_source *source, struct size room,
			struct bitmap *bitmap, struct error *error)
{
	int edge = art->backdrop_source.asset ? 0 : size_shorter(room) / 24;
	struct halo_style style = {.line = art->theme.is_plain ? 1 : edge / 2.0,
				   .spread = edge,
				   .line_colour = 0xffffffff,
				   .spread_colour = art->theme.is_plain ? 0x20000000 : 0x70000000};

	if (!load_fitted(source, rect_size(rect_inset(rect_of(room), edge)), bitmap, error))
		return false;
	if (!edge || rect_is_empty(rect_of(bitmap->size)))
		return true;

	struct bitmap sticker = halo_around(bitmap, &style);

	bitmap_draw(&sticker, bitmap, (struct point){edge, edge}, 255);
	bitmap_finish(bitmap);
	*bitmap = sticker;
	return true;
}

/* A backdrop is only decoration, so it is cropped to fill the screen, unless little would be left.
 */
static bool load_backdrop(struct sort_source *source, struct size screen, struct picture *picture,
			  struct error *error)
{
	const struct asset *asset = source->asset;
	struct size own = asset->info.size;
	struct size fitted = size_fit(own, screen);
	double scale = fmax((double)screen.width / own.width, (double)screen.height / own.height);
	bool fills = rect_area(rect_of(fitted)) * 4 >= rect_area(rect_of(screen));
	struct picture_request request = {.size = fitted};

	if (fills)
		request.size =
			(struct size){int_max((int)lround(own.width * scale), screen.width),
				      int_max((int)lround(own.height * scale), screen.height)};
	if (!asset_load(asset, &request, picture, error))
		return false;
	source->shown = request.size;
	picture->offset = rect_origin(rect_centred(request.size, rect_of(screen)));
	picture_clip(picture, rect_of(screen));
	return true;
}

/* Two folders may hold one picture under one name, or quite different ones, both called 01. The
 * comparison is at a fixed size, so that every screen gets the same items. */
static bool look_alike(const struct asset *a, const struct asset *b)
{
	enum { SIDE = 16, NOISE = 12 };
	const struct picture_request request = {.size = {SIDE, SIDE}};
	struct picture pictures[2] = {0};
	struct error reported_by_the_real_load;
	bool alike = asset_load(a, &request, &pictures[0], &reported_by_the_real_load) &&
		     asset_load(b, &request, &pictures[1], &reported_by_the_real_load);

	for (int i = 0; alike && i < SIDE * SIDE * 4; i++)
		alike = abs(((uint8_t *)pictures[0].bitmap.pixels)[i] -
			    ((uint8_t *)pictures[1].bitmap.pixels)[i]) <= NOISE;
	bitmap_finish(&pictures[0].bitmap);
	bitmap_finish(&pictures[1].bitmap);
	return alike;
}

static int item_for(struct sort_art *art, const struct piece *piece, int item_count)
{
	for (int item = 0; item < item_count; item++)
		if (art->items[item].object == piece->object &&
		    look_alike(art->items[item].source.asset, piece->frames))
			return item;
	art->items[item_count] =
		(struct item_art){.object = piece->object, .source = {.asset = piece->frames}};
	return item_count;
}

static void list_parts(struct sort_art *art, const struct activity *activity)
{
	g_autofree bool *is_bin = sort_find_bins(activity);
	int item_count = 0;

	sort_art_reserve(art, activity, is_bin, activity->piece_count);
	for (int i = 0; i < activity->piece_count; i++) {
		const struct piece *piece = &activity->pieces[i];

		if (!piece->group && is_bin[piece->object->index]) {
			art->bins[sort_art_bin_of(art, piece->object)].source.asset = piece->frames;
		} else if (!sort_is_backdrop(piece)) {
			int item = item_for(art, piece, item_count);

			item_count = int_max(item_count, item + 1);
			sort_art_allow(art, activity, item, piece->group);
		} else if (!art->backdrop_source.asset) {
			art->backdrop_source.asset = piece->frames;
		}
	}
	art->rules.item_count = item_count;
}

/* One that suits no other bin, if there is such an item. NULL if the bin is to stay empty. */
static const struct asset *example_for(const struct sort_art *art, int bin)
{
	const struct asset *example = NULL;
	int fewest = INT_MAX;

	for (int item = 0; item < art->rules.item_count; item++) {
		int suited = 0;

		for (int other = 0; other < art->rules.bin_count; other++)
			suited += *sort_rules_entry(&art->rules, item, other);
		if (*sort_rules_entry(&art->rules, item, bin) && suited < fewest) {
			example = art->items[item].source.asset;
			fewest = suited;
		}
	}
	return example;
}

static bool load_default_bin(const struct sort_art *art, const struct bin_art *bin,
			     struct bitmap *picture, struct error *error)
{
	struct sort_source source = {.asset = example_for(art, (int)(bin - art->bins))};
	struct bitmap example = {0};

	if (source.asset && !load_fitted(&source, default_bin_example_size(bin), &example, error))
		return false;
	*picture = default_bin_draw(art, bin, &example);
	bitmap_finish(&example);
	return true;
}

static bool load_bin(const struct sort_art *art, struct bin_art *bin, struct error *error)
{
	struct rect room = bin->area;
	struct bitmap picture = {0};

	if (!art->screen.is_table)
		room.y1 = int_max(rect_centre(bin->labels[0]).y, room.y0 + 1);
	if (bin->source.asset && !load_fitted(&bin->source, rect_size(room), &picture, error))
		return false;
	if (rect_is_empty(rect_of(picture.size))) {
		bitmap_finish(&picture);
		room = bin->area;
		if (!load_default_bin(art, bin, &picture, error))
			return false;
	}

	struct point at = {rect_centred(picture.size, room).x0, room.y1 - picture.size.height};

	bin->glow = sort_art_glow(art, &picture, at);
	bin->picture = cutout_create(&picture, at, art->screen.rotation);
	return true;
}

static bool load_item(const struct sort_art *art, struct item_art *item, struct error *error)
{
	int side = rect_height(art->bins[0].token_row);
	struct bitmap picture;

	if (!load_sample(art, &item->source, rect_size(art->slots[0]), &picture, error))
		return false;
	if (rect_is_empty(rect_of(picture.size))) {
		bitmap_finish(&picture);
		return true;
	}

	struct bitmap token = bitmap_fit(&picture, size_square(int_max(side * 9 / 10, 1)));

	item_art_init(item, art, &picture, &token);
	return true;
}

/* The backdrop comes first, as the longest. */
static bool load_part(void *data, int index, struct error *error)
{
	struct sort_art *art = data;
	struct picture picture;

	if (index > art->rules.bin_count)
		return load_item(art, &art->items[index - art->rules.bin_count - 1], error);
	if (index > 0)
		return load_bin(art, &art->bins[index - 1], error);
	if (!art->backdrop_source.asset)
		return true;
	if (!load_backdrop(&art->backdrop_source, art->screen.size, &picture, error))
		return false;
	art->backdrop = cutout_create(&picture.bitmap, picture.offset, art->screen.rotation);
	return true;
}

bool loose_load(struct sort_art *art, const struct art_request *request, struct error *error)
{
	list_parts(art, request->activity);
	loose_lay_out(art, sort_play_area(request));
	return jobs_try_spread(1 + art->rules.bin_count + art->rules.item_count, load_part, art,
			       error);
}

/* Draws one of `count` pictures that share an area. */
static bool draw_sample(const struct sort_art *art, struct bitmap *poster, struct rect area,
			int count, int index, struct sort_source *source, struct error *error)
{
	struct grid_layout grid = grid_layout_fit(area, count, 0);
	struct rect cell = grid_layout_cell(&grid, index);
	struct bitmap picture;

	cell = rect_inset(cell, size_shorter(grid.cell) / 12);
	if (!load_sample(art, source, rect_size(cell), &picture, error))
		return false;
	bitmap_draw(poster, &picture, rect_origin(rect_centred(picture.size, cell)), 255);
	bitmap_finish(&picture);
	return true;
}

static bool draw_poster(struct sort_art *art, struct bitmap *poster, struct error *error)
{
	struct rect items = rect_inset(rect_of(poster->size), poster->size.height / 16);
	struct rect bins = items;
	int item_count = int_min(art->rules.item_count, POSTER_ITEMS);
	int bin_count = 0;
	struct picture backdrop = {0};
	bool drawn = !art->backdrop_source.asset ||
		     load_backdrop(&art->backdrop_source, poster->size, &backdrop, error);

	if (drawn)
		bitmap_draw(poster, &backdrop.bitmap, backdrop.offset, 255);
	bitmap_finish(&backdrop.bitmap);
	while (bin_count < int_min(art->rules.bin_count, POSTER_BINS) &&
	       art->bins[bin_count].source.asset)
		bin_count++;
	if (bin_count)
		items.y1 = bins.y0 = poster->size.height * 9 / 20;
	for (int i = 0; drawn && i < item_count; i++)
		drawn = draw_sample(art, poster, items, item_count, i,
				    &art->items[i * art->rules.item_count / item_count].source,
				    error);
	for (int i = 0; drawn && i < bin_count; i++)
		drawn = draw_sample(art, poster, bins, bin_count, i, &art->bins[i].source, error);
	return drawn;
}

bool loose_poster(const struct activity *activity, struct size room, struct bitmap *poster,
		  struct error *error)
{
	struct sort_art *art = memory_create(1, sizeof *art);

	list_parts(art, activity);
	*poster = bitmap_create(size_fit((struct size){16, 9}, room));

	bool drawn = draw_poster(art, poster, error);

	if (!drawn)
		bitmap_finish(poster);
	sort_art_unload(art);
	return drawn;
}
