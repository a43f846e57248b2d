#include "activities/find/checklist.h"

#include "base/memory.h"

#include <glib.h>
#include <stdlib.h>

struct chip {
	struct sprite *well, *likeness, *tick;
};

struct checklist {
	const struct ui *ui;
	const struct find_art *art;
	const struct hunt *hunt;
	const char *prefix;
	struct banner *banner;
	struct image *plain_well, *next_well, *tick;
	struct chip *chips;
	int chip_count;
	int asked; /* the thing whose clue is showing */
};

static char *clue_for(const struct checklist *checklist, int thing)
{
	const struct settings *settings = checklist->art->layers->figures[thing].object->settings;
	const char *clue = ui_text(checklist->ui, settings, "clue");

	return g_strjoin(" ", checklist->prefix,
			 clue ? clue : ui_text(checklist->ui, settings, "title"), NULL);
}

static struct image *well_create(const struct ui *ui, bool is_next)
{
	int side = banner_place_side(&ui->screen);
	struct bitmap well = bitmap_create((struct size){side, side});

	shape_rounded(&well, rect_of(well.size), side / 6, ui->theme.panel);
	if (is_next)
		shape_outline(&well, rect_of(well.size), side / 6, int_max(side / 14, 2),
			      ui->theme.accent);
	return image_create(&well, ui->screen.rotation);
}

/* Made for the longest clue, so that it keeps its size and place throughout. */
static struct banner *make_banner(const struct checklist *checklist, const struct stage *stage)
{
	const struct layered_art *layers = checklist->art->layers;
	const struct hunt *hunt = checklist->hunt;
	struct footprint wanted = {0};
	g_autofree char *longest = g_strdup("");

	for (int i = 0; i < hunt->wanted_count; i++) {
		char *clue = clue_for(checklist, hunt->wanted[i]);
		bool is_longer = g_utf8_strlen(clue, -1) > g_utf8_strlen(longest, -1);

		footprint_add(&wanted, &layers->figures[hunt->wanted[i]].footprint);
		g_free(is_longer ? longest : clue);
		longest = is_longer ? clue : longest;
	}
	return banner_create(
		stage, &(struct banner_spec){
			       .icon = ICON_FIND,
			       .words = longest,
			       .aside = ui_text(stage->ui, layers->activity->settings, "text"),
			       .places = hunt->wanted_count + 1,
			       .avoid = &wanted,
			       .scene = layers->area,
			       .is_task = true});
}

static struct chip chip_create(const struct checklist *checklist, struct rect place)
{
	struct layer *layer = banner_layer(checklist->banner);
	struct size tick = image_size(checklist->tick);
	struct point corner = {place.x1 - tick.width * 5 / 6, place.y1 - tick.height * 5 / 6};
	struct chip chip;

	chip.well = layer_add_sprite(layer, checklist->plain_well, rect_origin(place));
	chip.likeness = layer_add_sprite(layer, checklist->plain_well, rect_origin(place));
	chip.tick = layer_add_sprite(layer, checklist->tick, corner);
	sprite_set_z(chip.tick, 1);
	return chip;
}

struct checklist *checklist_create(const struct stage *stage, const struct find_art *art,
				   const struct hunt *hunt, const char *prefix)
{
	const struct ui *ui = stage->ui;
	struct checklist *checklist = memory_create(1, sizeof *checklist);
	struct bitmap tick = badge_render(int_max(banner_place_side(&ui->screen) * 2 / 5, 4),
					  ICON_TICK, ui->theme.accent, ui->theme.on_accent);

	*checklist = (struct checklist){ui, art, hunt, prefix, .asked = -1};
	checklist->banner = make_banner(checklist, stage);
	checklist->plain_well = well_create(ui, false);
	checklist->next_well = well_create(ui, true);
	checklist->tick = image_create(&tick, ui->screen.rotation);
	checklist->chip_count = banner_place_count(checklist->banner) - 1;
	checklist->chips = memory_create((size_t)checklist->chip_count, sizeof *checklist->chips);
	for (int i = 0; i < checklist->chip_count; i++)
		checklist->chips[i] = chip_create(checklist, banner_place(checklist->banner, i));
	checklist_update(checklist);
	return checklist;
}

void checklist_destroy(struct checklist *checklist)
{
	if (!checklist)
		return;
	banner_destroy(checklist->banner);
	image_release(checklist->plain_well);
	image_release(checklist->next_well);
	image_release(checklist->tick);
	free(checklist->chips);
	free(checklist);
}

static void show_chip(const struct checklist *checklist, int place, int thing)
{
	const struct chip *chip = &checklist->chips[place];
	const struct thumbnail *likeness = &checklist->art->likenesses[thing];
	bool found = checklist->hunt->standings[thing] == THING_FOUND;
	struct image *image =
		likeness->silhouette && !found ? likeness->silhouette : likeness->portrait;

	sprite_set_image(chip->well,
			 thing == checklist->asked ? checklist->next_well : checklist->plain_well);
	sprite_set_visible(chip->tick, found);
	sprite_set_visible(chip->likeness, image != NULL);
	if (!image)
		return;
	sprite_set_image(chip->likeness, image);
	sprite_move(chip->likeness,
		    rect_origin(rect_centred(image_size(image), sprite_bounds(chip->well))));
}

/* Where they do not all fit, those that are found give up their places. */
static void show_chips(const struct checklist *checklist)
{
	const struct hunt *hunt = checklist->hunt;
	int spare = hunt->wanted_count - checklist->chip_count;

	for (int i = 0, place = 0; place < checklist->chip_count; i++) {
		if (spare && hunt->standings[hunt->wanted[i]] == THING_FOUND)
			spare--;
		else
			show_chip(checklist, place++, hunt->wanted[i]);
	}
}

void checklist_update(struct checklist *checklist)
{
	if (!checklist)
		return;

	const struct hunt *hunt = checklist->hunt;
	int next = hunt_next(hunt);

	if (next >= 0 && next != checklist->asked) {
		g_autofree char *clue = clue_for(checklist, next);

		banner_set_words(checklist->banner, clue);
	}
	checklist->asked = next;
	show_chips(checklist);
	banner_set_progress(checklist->banner, hunt->found_count, hunt->wanted_count);
}

struct banner *checklist_banner(const struct checklist *checklist)
{
	return checklist->banner;
}
