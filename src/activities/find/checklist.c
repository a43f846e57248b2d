#include "activities/find/checklist.h"

/* The caller frees it. */
static char *clue_for(const struct ui *ui, const struct find_art *art, int thing)
{
	const struct settings *settings = art->layers->figures[thing].object->settings;
	const char *clue = ui_text(ui, settings, "clue");

	return g_strjoin(" ", ui_label(ui, "find-prompt"),
			 clue ? clue : ui_text(ui, settings, "title"), NULL);
}

static struct bitmap draw_well(const struct ui *ui, int side, bool is_asked)
{
	struct bitmap well = bitmap_create(size_square(side));
	int radius = ui->theme.is_plain ? 0 : side / 6;

	shape_rounded(&well, rect_of(well.size), radius, ui->theme.panel);
	if (is_asked)
		shape_outline(&well, rect_of(well.size), radius, int_max(side / 14, 2),
			      ui->theme.accent);
	return well;
}

/* Made for the longest clue, so that it keeps its size and place throughout. */
static void show_banner(struct checklist *checklist, struct stage *stage,
			const struct footprint *wanted)
{
	const struct layered_art *layers = checklist->art->layers;
	const struct hunt *hunt = checklist->hunt;
	g_autofree char *longest = g_strdup("");

	for (int i = 0; i < hunt->wanted_count; i++) {
		char *clue = clue_for(stage->ui, checklist->art, hunt->wanted[i]);
		bool is_longer = g_utf8_strlen(clue, -1) > g_utf8_strlen(longest, -1);

		g_free(is_longer ? longest : clue);
		longest = is_longer ? clue : longest;
	}
	banner_show(&checklist->banner, stage,
		    &(struct banner_spec){
			    .icon = ICON_FIND,
			    .words = longest,
			    .aside = ui_text(stage->ui, layers->activity->settings, "text"),
			    .places = hunt->wanted_count + 1,
			    .avoid = wanted,
			    .is_task = true});
}

void checklist_show(struct checklist *checklist, struct stage *stage, const struct find_art *art,
		    const struct hunt *hunt, const struct footprint *wanted)
{
	const struct ui *ui = stage->ui;
	int side = banner_place_side(&ui->screen);

	*checklist = (struct checklist){.art = art, .hunt = hunt, .asked = -1};
	show_banner(checklist, stage, wanted);
	checklist->poster = wanted_poster_show(stage, art, wanted, checklist->banner.area);

	struct panel *chips = stage_add_panel(stage, Z_CARD);

	panel_face_both_sides(chips);
	checklist->chips = panel_layer(chips);
	for (int i = 0; i < 2; i++)
		checklist->wells[i] = stage_add_image(stage, draw_well(ui, side, i));
	checklist->tick =
		stage_add_image(stage, badge_render(int_max(side * 2 / 5, 4), ICON_TICK,
						    ui->theme.accent, ui->theme.on_accent));
	checklist_update(checklist);
}

static void add_chip(const struct checklist *checklist, struct rect place, int thing)
{
	const struct thumbnail *thumbnail = &checklist->art->thumbnails[thing];
	bool found = checklist->hunt->states[thing] == THING_FOUND;
	struct image *image =
		thumbnail->silhouette && !found ? thumbnail->silhouette : thumbnail->portrait;
	int overlap = image_size(checklist->tick).width * 5 / 6;
	struct point corner = {place.x1 - overlap, place.y1 - overlap};

	layer_add_sprite(checklist->chips, checklist->wells[thing == checklist->asked],
			 rect_origin(place));
	if (image)
		layer_add_sprite(checklist->chips, image,
				 rect_origin(rect_centred(image_size(image), place)));
	if (found)
		sprite_set_z(layer_add_sprite(checklist->chips, checklist->tick, corner), 1);
}

/* Where the chips do not all fit, those that are found give up their places. */
void checklist_update(struct checklist *checklist)
{
	struct banner *banner = &checklist->banner;

	if (!banner->layer)
		return;

	const struct hunt *hunt = checklist->hunt;
	int next = hunt_next(hunt);
	int spare = hunt->wanted_count - (banner->place_count - 1);

	layer_clear(checklist->chips);
	wanted_poster_set(&checklist->poster,
			  next < 0 ? NULL : checklist->art->thumbnails[next].large);
	if (next < 0) {
		banner_remove(banner);
		return;
	}
	if (next != checklist->asked) {
		g_autofree char *clue = clue_for(banner->ui, checklist->art, next);

		banner_set_words(banner, clue);
	}
	checklist->asked = next;
	for (int i = 0, place = 0; place < banner->place_count - 1; i++) {
		if (spare && hunt->states[hunt->wanted[i]] == THING_FOUND)
			spare--;
		else
			add_chip(checklist, banner_place(banner, place++), hunt->wanted[i]);
	}
	banner_set_progress(banner, hunt->found_count, hunt->wanted_count);
}

void checklist_describe(const struct checklist *checklist, struct description *description)
{
	if (!checklist->banner.layer)
		return;

	g_autofree char *clue = clue_for(description->ui, checklist->art, checklist->asked);

	description_add(description, clue);
}

void checklist_uncover(struct checklist *checklist, struct point at)
{
	banner_set_faint(&checklist->banner,
			 banner_overlaps(&checklist->banner, rect_at(at, size_square(1))));
	layer_set_opacity(checklist->chips, layer_opacity(checklist->banner.layer));
}
