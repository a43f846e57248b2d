#include "activities/sort/bins.h"

#include "base/memory.h"
#include "ui/panel.h"

#include <stdlib.h>

enum { WELL_OPACITY = 215, MOST_SHARED_SHRINK = 30 };

struct bins {
	const struct ui *ui;
	const struct sort_art *art;
	struct layer *layer;
	struct sprite **pictures, **glows; /* by bin; any may be NULL */
	struct sprite **wells;             /* by slot, in a jigsaw */
};

bool sort_bin_is_open(const struct sort_art *art, const struct sorting *sorting, int bin)
{
	return art->form != SORT_JIGSAW || sorting->items[bin].bin == NOWHERE;
}

/* In a jigsaw even a speck is a target as large as a button. */
static struct rect catchment(const struct sort_art *art, int bin)
{
	struct rect area = art->bins[bin].area;
	int least = art->form == SORT_JIGSAW ? metrics_of(&art->screen).control : 0;

	return rect_inset(rect_union(area, rect_centred((struct size){least, least}, area)),
			  -art->reach);
}

int sort_bin_at(const struct sort_art *art, const struct sorting *sorting, struct point at,
		int item)
{
	int64_t lowest = INT64_MAX;
	int best = NOWHERE;

	for (int bin = 0; bin < art->rules.bin_count; bin++) {
		struct rect area = art->bins[bin].area;
		bool suits = item != NOWHERE && *rulebook_entry(&art->rules, item, bin);
		int64_t rank = 2 * !rect_contains(area, at) + !suits;
		int64_t cost = rank << 32 | point_distance_squared(at, rect_centre(area));

		if (cost < lowest && sort_bin_is_open(art, sorting, bin) &&
		    rect_contains(catchment(art, bin), at)) {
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

static struct text label_text(const struct ui *ui, const struct bin_art *bin, int shrink)
{
	return (struct text){ui_text(ui, bin->object->settings, "title"),
			     TEXT_BUTTON,
			     ui->theme.on_panel,
			     ALIGN_CENTRE,
			     ALIGN_CENTRE,
			     .shrink = shrink};
}

static int label_padding(const struct bin_art *bin)
{
	return int_min(rect_height(bin->label) * 2 / 5, rect_width(bin->label) / 14);
}

static struct size label_room(const struct bin_art *bin)
{
	return (struct size){rect_width(bin->label) - 2 * label_padding(bin),
			     rect_height(bin->label)};
}

static int shared_shrink(const struct ui *ui, const struct sort_art *art)
{
	int shrink = 0;

	for (const struct bin_art *bin = art->bins; bin < art->bins + art->rules.bin_count; bin++) {
		struct text text = label_text(ui, bin, shrink);

		if (!rect_is_empty(bin->label))
			shrink = int_min(ui_text_shrink(ui, &text, label_room(bin)),
					 MOST_SHARED_SHRINK);
	}
	return shrink;
}

static void add_label(struct bins *bins, const struct bin_art *bin, int shrink)
{
	const struct ui *ui = bins->ui;
	int height = rect_height(bin->label);
	int padding = label_padding(bin);
	struct text text = label_text(ui, bin, shrink);
	struct bitmap words = ui_render_text(ui, &text, label_room(bin));
	struct bitmap plate = bitmap_create((struct size){words.size.width + 2 * padding, height});
	struct rect whole = rect_of(plate.size);

	shape_rounded(&plate, whole, int_min(ui->metrics.radius, padding), ui->theme.panel);
	bitmap_draw(&plate, &words, rect_origin(rect_centred(words.size, whole)), 255);
	bitmap_finish(&words);
	layer_add_bitmap(bins->layer, &plate,
			 rect_origin(rect_centred(rect_size(whole), bin->label)));
}

static void add_wells(struct bins *bins)
{
	const struct ui *ui = bins->ui;
	const struct sort_art *art = bins->art;
	int margin = rect_height(art->slots[0]) / 20;
	struct bitmap well = bitmap_create(rect_size(rect_inset(art->slots[0], -margin)));
	int radius = int_min(ui->metrics.radius, well.size.height / 5);

	shape_rounded(&well, rect_of(well.size), radius,
		      pixel_scale(ui->theme.raised, WELL_OPACITY));
	shape_outline(&well, rect_of(well.size), radius, 1, pixel_scale(ui->theme.on_raised, 90));

	struct image *image = image_create(&well, ui->screen.rotation);

	bins->wells = memory_create((size_t)art->slot_count, sizeof(struct sprite *));
	for (int i = 0; i < art->slot_count; i++)
		bins->wells[i] = layer_add_sprite(bins->layer, image,
						  rect_origin(rect_inset(art->slots[i], -margin)));
	image_release(image);
}

struct bins *bins_create(const struct ui *ui, const struct sort_art *art, int z)
{
	struct bins *bins = memory_create(1, sizeof *bins);
	int shrink = shared_shrink(ui, art);

	*bins = (struct bins){ui, art, scene_add_layer(ui->scene, z)};
	bins->pictures = memory_create((size_t)art->rules.bin_count, sizeof(struct sprite *));
	bins->glows = memory_create((size_t)art->rules.bin_count, sizeof(struct sprite *));
	add_cutout(bins->layer, &art->backdrop);
	for (int i = 0; i < art->rules.bin_count; i++) {
		bins->glows[i] = add_cutout(bins->layer, &art->bins[i].glow);
		bins->pictures[i] = add_cutout(bins->layer, &art->bins[i].picture);
		if (!rect_is_empty(art->bins[i].label))
			add_label(bins, &art->bins[i], shrink);
	}
	if (art->form == SORT_JIGSAW)
		add_wells(bins);
	return bins;
}

void bins_destroy(struct bins *bins)
{
	layer_destroy(bins->layer);
	free(bins->pictures);
	free(bins->glows);
	free(bins->wells);
	free(bins);
}

void bins_set_visible(struct bins *bins, int bin, bool visible)
{
	if (bins->pictures[bin])
		sprite_set_visible(bins->pictures[bin], visible);
}

void bins_show_wells(struct bins *bins, const struct sorting *sorting)
{
	for (int slot = 0; bins->wells && slot < bins->art->slot_count; slot++) {
		bool in_use = false;

		for (int item = 0; item < sorting->item_count; item++)
			in_use |= sorting->items[item].slot == slot;
		sprite_set_visible(bins->wells[slot], in_use);
	}
}

void bins_light(struct bins *bins, const int *lit, int count)
{
	for (int bin = 0; bin < bins->art->rules.bin_count; bin++) {
		bool is_lit = false;

		for (int i = 0; i < count; i++)
			is_lit |= lit[i] == bin;
		if (bins->glows[bin])
			sprite_set_visible(bins->glows[bin], is_lit);
	}
}
