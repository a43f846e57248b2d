#include "activities/sort/bins.h"

enum { WELL_OPACITY = 215, MOST_SHARED_SHRINK = 30 };

bool sort_bin_is_open(const struct sort_art *art, const struct sorting *sorting, int bin)
{
	return !art->bins[bin].is_shadow || sorting->items[bin].bin == NOWHERE;
}

int sort_bin_at(const struct sort_art *art, const struct sorting *sorting, struct point at,
		int item)
{
	int64_t lowest = INT64_MAX;
	int best = NOWHERE;

	for (int bin = 0; bin < art->rules.bin_count; bin++) {
		struct rect area = art->bins[bin].area;
		bool suits = item != NOWHERE && *sort_rules_entry(&art->rules, item, bin);
		int64_t rank = 2 * !rect_contains(area, at) + !suits;
		int64_t cost = rank << 32 | point_distance_squared(at, rect_centre(area));

		if (cost < lowest && sort_bin_is_open(art, sorting, bin) &&
		    rect_contains(rect_inset(art->bins[bin].catchment, -art->reach), at)) {
			lowest = cost;
			best = bin;
		}
	}
	return best;
}

static struct sprite *add_cutout(struct layer *layer, const struct cutout *cutout)
{
	return cutout->image ? layer_add_sprite(layer, cutout->image, cutout->at) : NULL;
}

static void add_label(const struct ui *ui, struct layer *layer, struct bitmap words,
		      struct rect area, int padding)
{
	struct bitmap plate =
		bitmap_create((struct size){words.size.width + 2 * padding, rect_height(area)});
	struct rect whole = rect_of(plate.size);

	shape_rounded(&plate, whole, int_min(ui->metrics.radius, padding), ui->theme.panel);
	bitmap_draw(&plate, &words, rect_origin(rect_centred(words.size, whole)), 255);
	bitmap_finish(&words);
	layer_add_bitmap(layer, &plate, rect_origin(rect_centred(rect_size(whole), area)));
}

/* All are of one size. */
static void add_labels(const struct ui *ui, struct layer *layer, const struct sort_art *art)
{
	struct size size = rect_size(art->bins[0].label);
	int padding = int_min(size.height * 2 / 5, size.width / 14);
	struct size room = {size.width - 2 * padding, size.height};
	int count = rect_is_empty(art->bins[0].label) ? 0 : art->rules.bin_count;
	g_autofree struct text *texts = g_new(struct text, count);

	for (int i = 0; i < count; i++)
		texts[i] =
			(struct text){.words = ui_text(ui, art->bins[i].object->settings, "title"),
				      .role = TEXT_BUTTON,
				      .colour = ui->theme.on_panel,
				      .across = ALIGN_CENTRE};
	ui_match_texts(ui, texts, count, room, MOST_SHARED_SHRINK, MOST_SHARED_SHRINK);
	for (int i = 0; i < count; i++)
		add_label(ui, layer, ui_render_text(ui, &texts[i], room), art->bins[i].label,
			  padding);
}

static void add_wells(struct stage *stage, struct layer *layer, const struct sort_art *art,
		      struct sprite **wells)
{
	const struct ui *ui = stage->ui;
	int margin = rect_height(art->slots[0]) / 20;
	struct bitmap well = bitmap_create(rect_size(rect_inset(art->slots[0], -margin)));
	int radius = int_min(ui->metrics.radius, well.size.height / 5);

	shape_rounded(&well, rect_of(well.size), radius,
		      pixel_scale(ui->theme.raised, WELL_OPACITY));
	shape_outline(&well, rect_of(well.size), radius, 1, pixel_scale(ui->theme.on_raised, 90));

	struct image *image = stage_add_image(stage, well);

	for (int i = 0; i < art->slot_count; i++)
		wells[i] = layer_add_sprite(layer, image,
					    rect_origin(rect_inset(art->slots[i], -margin)));
}

struct bin_sprites bins_add(struct stage *stage, const struct sort_art *art, int z)
{
	struct layer *layer = stage_add_layer(stage, z);
	struct bin_sprites bins = {
		.pictures = stage_allocate(stage, art->rules.bin_count, sizeof(struct sprite *)),
		.glows = stage_allocate(stage, art->rules.bin_count, sizeof(struct sprite *)),
		.wells = stage_allocate(stage, art->slot_count, sizeof(struct sprite *))};

	add_cutout(layer, &art->backdrop);
	for (int i = 0; i < art->rules.bin_count; i++) {
		bins.glows[i] = add_cutout(layer, &art->bins[i].glow);
		bins.pictures[i] = add_cutout(layer, &art->bins[i].picture);
	}
	add_labels(stage->ui, layer, art);
	if (art->scene && !rect_is_empty(art->tray))
		add_wells(stage, layer, art, bins.wells);
	return bins;
}
