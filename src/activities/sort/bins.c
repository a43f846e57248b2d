#include "activities/sort/bins.h"

enum { WELL_OPACITY = 215, MOST_SHARED_SHRINK = 30 };

bool sort_bin_is_open(const struct sort_art *art, const struct sorting *sorting, int bin)
{
	return !art->bins[bin].is_shadow || sorting->items[bin].bin == NOWHERE;
}

int sort_bin_at(const struct sort_art *art, const struct sorting *sorting, struct point at,
		const struct selection *items)
{
	int64_t lowest = INT64_MAX;
	int best = NOWHERE;

	for (int bin = 0; bin < art->rules.bin_count; bin++) {
		struct rect area = art->bins[bin].area;
		int item = selection_for_bin(items, &art->rules, bin);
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

static struct bitmap draw_label(const struct ui *ui, const struct text *text, struct size room,
				int padding, enum rotation facing, uint32_t ground)
{
	struct bitmap words = ui_render_text(ui, text, room);
	struct bitmap plate =
		bitmap_create((struct size){words.size.width + 2 * padding, room.height});
	struct rect whole = rect_of(plate.size);

	shape_rounded(&plate, whole, int_min(ui->metrics.radius, padding), ground);
	bitmap_draw(&plate, &words, rect_origin(rect_centred(words.size, whole)), 255);
	bitmap_finish(&words);

	struct bitmap turned = bitmap_rotate(&plate, facing);

	bitmap_finish(&plate);
	return turned;
}

/* All are of one size. `side` is 0 for the near side. */
static void add_labels(const struct ui *ui, struct layer *layer, const struct sort_art *art,
		       int side)
{
	enum rotation near = screen_near_facing(&ui->screen);
	enum rotation facing = side ? facing_opposite(near) : near;
	struct size size = size_rotate(rect_size(art->bins[0].labels[side]), facing);
	int padding = int_min(size.height * 2 / 5, size.width / 14);
	struct size room = {size.width - 2 * padding, size.height};
	int count = rect_is_empty(art->bins[0].labels[side]) ? 0 : art->rules.bin_count;
	g_autofree struct text *texts = g_new(struct text, count);

	for (int i = 0; i < count; i++)
		texts[i] =
			(struct text){.words = ui_text(ui, art->bins[i].object->settings, "title"),
				      .role = TEXT_BUTTON,
				      .colour = ui->theme.on_panel,
				      .across = ALIGN_CENTRE};
	ui_match_texts(ui, texts, count, room, MOST_SHARED_SHRINK, MOST_SHARED_SHRINK);
	for (int i = 0; i < count; i++) {
		/* In the plain look, a bin with no picture is itself pale enough to write on. */
		bool is_bare = ui->theme.is_plain && !art->bins[i].source.asset;
		uint32_t ground = is_bare ? 0 : ui->theme.panel;

		texts[i].colour = is_bare ? ui->theme.on_background : texts[i].colour;

		struct image *label =
			KEPT_IMAGE(ui, draw_label(ui, &texts[i], room, padding, facing, ground),
				   "bin %dx%d %d %x %d %s", size.width, size.height, facing, ground,
				   texts[i].shrink, texts[i].words);

		layer_add_sprite(
			layer, label,
			rect_origin(rect_centred(image_size(label), art->bins[i].labels[side])));
	}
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
	for (int side = 0; side < 2; side++)
		add_labels(stage->ui, layer, art, side);
	if (art->scene && !rect_is_empty(art->tray))
		add_wells(stage, layer, art, bins.wells);
	return bins;
}
