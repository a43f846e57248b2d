#include "activities/sort/painted.h"

#include "base/budget.h"
#include "base/memory.h"
#include "ui/halo.h"

enum { FEWEST_SLOTS = 3 };

static const uint32_t shadow_colour = 0x70000000, shadow_rim_colour = 0xc0c0c0c0;

static const struct figure *figure_of(const struct sort_art *art, const struct object *object)
{
	return &art->scene->figures[object->index];
}

static bool is_item(const struct object *object, bool has_shadow)
{
	return has_shadow ? object->role == ROLE_OBJECT : settings_has(object->settings, "bins");
}

static bool load_scene(struct sort_art *art, const struct art_request *request, bool has_shadows,
		       struct error *error)
{
	const struct activity *activity = request->activity;
	const struct object *objects = activity->objects;
	g_autofree bool *is_bin = sort_find_bins(activity);
	int count = 0;

	for (int i = 0; i < activity->object_count; i++) {
		count += is_item(&objects[i], has_shadows);
		is_bin[i] |= has_shadows && is_item(&objects[i], true);
	}
	sort_art_reserve(art, activity, is_bin, count);
	for (int i = 0, item = 0; i < activity->object_count; i++) {
		if (!is_item(&objects[i], has_shadows))
			continue;
		art->items[item].object = &objects[i];
		art->bins[item].is_shadow = has_shadows;
		sort_art_allow(art, activity, item++, has_shadows ? &objects[i] : NULL);
	}
	return (art->scene = layered_art_load(request, error));
}

/* Along whichever edge hides the least, and never over the middle of the scene. */
static struct rect choose_tray(const struct sort_art *art, struct rect room)
{
	struct size screen = art->screen.size;
	struct metrics metrics = metrics_of(&art->screen);
	int width = screen.width * 15 / 100 - 1 - metrics.margin;
	struct rect edges[] = {
		{room.x0, screen.height * 4 / 5 + 1, room.x1, room.y1},
		{room.x1 - width, room.y0 + metrics.gap, room.x1, room.y1},
		{room.x0, room.y0 + metrics.gap, room.x0 + width, room.y1},
	};
	int best = rect_height(edges[0]) >= metrics.thumbnail ? 0 : 1;

	for (int i = best + 1; i < COUNT_OF(edges); i++)
		if (footprint_overlap(&art->scene->targets, screen, edges[i]) <
		    footprint_overlap(&art->scene->targets, screen, edges[best]))
			best = i;
	return edges[best];
}

/* Slots that would hide a shadow are given up, as long as enough are left for three children. */
static void spare_shadows(struct sort_art *art)
{
	int kept = 0;

	for (int i = 0; i < art->slot_count; i++) {
		bool can_spare = kept + art->slot_count - i > FEWEST_SLOTS;

		if (!can_spare ||
		    !footprint_overlap(&art->scene->targets, art->screen.size, art->slots[i]))
			art->slots[kept++] = art->slots[i];
	}
	art->slot_count = kept;
}

/* Dark with a pale rim, so that it shows on any ground. */
static struct cutout draw_shadow(const struct sort_art *art, const struct bitmap *shape,
				 struct point at)
{
	double line = halo_glow_style(&art->screen, &art->theme).line * 0.6;
	struct halo_style rim = {
		.line = line, .spread = (int)line + 3, .line_colour = shadow_rim_colour};
	struct point margin = {rim.spread, rim.spread};
	struct bitmap shadow = halo_around(shape, &rim);
	struct bitmap dark = bitmap_silhouette(shape, shadow_colour);

	bitmap_draw(&shadow, &dark, margin, 255);
	bitmap_finish(&dark);
	return cutout_create(&shadow, point_subtract(at, margin), art->screen.rotation);
}

/* Even a speck's shadow is a target as large as a button. It has no glow, which would tell whether
 * an item is over its own place or another's. */
static void draw_bin(const struct sort_art *art, struct bin_art *bin)
{
	struct rect area = figure_of(art, bin->object)->bounds;
	struct bitmap shape = figure_portrait(art->scene, figure_of(art, bin->object));
	struct metrics metrics = metrics_of(&art->screen);
	struct size row = {int_max(rect_width(area), metrics.badge), metrics.badge};

	bin->area = bin->catchment = bin->token_row = area;
	if (bin->is_shadow) {
		bin->catchment = rect_union(area, rect_centred(size_square(metrics.control), area));
		bin->picture = draw_shadow(art, &shape, rect_origin(area));
	} else {
		bin->token_row = rect_centred(row, area);
		bin->glow = sort_art_glow(art, &shape, rect_origin(area));
	}
	bitmap_finish(&shape);
}

static void draw_item(const struct sort_art *art, struct item_art *item)
{
	struct bitmap whole = figure_portrait(art->scene, figure_of(art, item->object));

	if (rect_is_empty(bitmap_painted_area(&whole, DEFAULT_THRESHOLD))) {
		bitmap_finish(&whole);
	} else if (art->bins[0].is_shadow) {
		struct bitmap small = bitmap_fit(
			&whole,
			rect_size(rect_inset(art->slots[0], rect_height(art->slots[0]) / 16)));

		item->held = image_create(&whole, art->screen.rotation);
		item_art_init(item, art, &small, NULL);
	} else {
		int side = rect_height(art->bins[0].token_row);
		struct bitmap token = bitmap_fit(&whole, (struct size){side, side});

		item_art_init(item, art, &whole, &token);
	}
}

/* The bins, and then the items. */
static bool draw_part(void *data, int index, struct error *error)
{
	const struct sort_art *art = data;
	int item = index - art->rules.bin_count;
	const struct object *object = item < 0 ? art->bins[index].object : art->items[item].object;
	int64_t bytes = halo_working_bytes(figure_of(art, object)->bounds);

	if (!budget_claim(bytes, error))
		return error_prefix(error, "%s", art->scene->activity->shown);
	if (item < 0)
		draw_bin(art, &art->bins[index]);
	else
		draw_item(art, &art->items[item]);
	budget_release(bytes);
	return true;
}

static bool draw_parts(struct sort_art *art, struct error *error)
{
	return jobs_try_spread(art->rules.bin_count + art->rules.item_count, draw_part, art, error);
}

bool shadows_load(struct sort_art *art, const struct art_request *request, struct error *error)
{
	if (!load_scene(art, request, true, error))
		return false;

	struct rect tray = choose_tray(art, sort_play_area(request));

	sort_art_fill_trays(art, &tray, 1);
	spare_shadows(art);
	return draw_parts(art, error);
}

bool painted_load(struct sort_art *art, const struct art_request *request, struct error *error)
{
	if (!load_scene(art, request, false, error))
		return false;
	art->slot_count = art->rules.item_count;
	art->slots = memory_create((size_t)art->slot_count, sizeof *art->slots);
	for (int i = 0; i < art->slot_count; i++)
		art->slots[i] = figure_of(art, art->items[i].object)->bounds;
	for (int i = 0; i < art->rules.bin_count; i++)
		if (rect_is_empty(figure_of(art, art->bins[i].object)->bounds))
			return error_set(
				error,
				"%s: the layer of the bin \"%s\" is empty, so nothing can go in it; paint the bin, or take it out of `bins`",
				request->activity->shown, art->bins[i].object->name);
	return draw_parts(art, error);
}
