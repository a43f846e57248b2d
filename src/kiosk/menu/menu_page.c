#include "kiosk/menu/menu_page.h"

#include "activities/activity.h"
#include "ui/widget.h"

enum { POSTER_FADE_MS = 200, MOST_SHARED_SHRINK = 20 };

void poster_sprite_update(struct poster_sprite *poster, struct panel *panel, const struct ui *ui,
			  const struct poster_cache *posters, moment now)
{
	struct image *image =
		poster->sprite ? NULL : poster_cache_picture(posters, poster->activity);
	struct row_layout row = {.rest = poster->area, .mirrored = ui->right_to_left};

	poster->was_missing |= !image;
	if (!image)
		return;

	struct rect area = row_layout_take_start(&row, image_size(image).width);

	poster->sprite = layer_add_sprite(panel_layer(panel), image,
					  rect_origin(rect_centred(image_size(image), area)));
	sprite_set_opacity(poster->sprite, 0);
	sprite_fade(ui, poster->sprite, 255,
		    ui_timing(ui, now, poster->was_missing ? POSTER_FADE_MS : 0, EASE_OUT));
}

/* A card with no words, and an empty well where its picture will be. */
static struct image *blank_image(const struct ui *ui, const struct menu_grid *grid)
{
	g_autofree char *key = g_strdup_printf("blank %dx%d %d", grid->card.width,
					       grid->card.height, grid->poster.height);
	struct image *image = ui_kept_image(ui, key);

	if (image)
		return image;

	int radius = ui->metrics.radius;
	struct bitmap bitmap = ui_raised_shape(ui, grid->card, radius, ui->theme.panel);
	struct rect card = rect_centred(grid->card, rect_of(bitmap.size));
	struct rect well = rect_at(rect_origin(card), grid->poster);
	struct rect foot = {card.x0, well.y1, card.x1, card.y1};
	struct bitmap paper = bitmap_crop(&bitmap, foot);

	/* No paper is left under the picture, where it would show as a fringe at the corners. */
	bitmap_fill(&bitmap, well, 0);
	shape_rounded(&bitmap, card, radius, ui->theme.raised);
	bitmap_fill(&bitmap, foot, 0);
	bitmap_draw(&bitmap, &paper, rect_origin(foot), 255);
	bitmap_finish(&paper);
	return ui_keep_image(ui, key, &bitmap);
}

/* The game's icon on a disc, over the picture's bottom corner. */
static void add_badge(struct panel *panel, const struct ui *ui, struct rect area, enum icon icon)
{
	int side = rect_width(area);
	char key[32];

	g_snprintf(key, sizeof key, "badge %d %d", icon, side);

	struct image *image = ui_kept_image(ui, key);

	if (!image) {
		struct bitmap bitmap = bitmap_create(rect_size(area));
		struct rect disc = rect_of(bitmap.size);

		shape_rounded(&bitmap, disc, side / 2, ui->theme.panel);
		shape_rounded(&bitmap, rect_inset(disc, side / 14), side / 2 - side / 14,
			      ui->theme.accent);
		shape_icon(&bitmap, rect_inset(disc, side / 4), icon, ui->theme.on_accent);
		image = ui_keep_image(ui, key, &bitmap);
	}
	sprite_set_z(layer_add_sprite(panel_layer(panel), image, rect_origin(area)), 1);
}

static struct rect title_area(struct rect foot)
{
	int height = rect_height(foot);

	return (struct rect){foot.x0 + height / 5, foot.y0 + height / 12, foot.x1 - height / 5,
			     foot.y1 - height / 12};
}

static void add_foot(struct panel *panel, const struct ui *ui, const struct menu_grid *grid,
		     const struct activity *activity, struct rect card, const struct text *name)
{
	const struct activity_type *type = activity_type_of(activity);
	struct rect foot = {card.x0, card.y0 + grid->poster.height, card.x1, card.y1};
	int height = rect_height(foot);
	int side = int_min(height * 3 / 4, grid->poster.height * 2 / 5) + 1;
	struct rect title = title_area(foot);
	struct rect badge = rect_at((struct point){title.x1 - side, foot.y0 - side * 13 / 16},
				    (struct size){side, side});

	/* A long title has the hint's line too. */
	if (grid->roomy &&
	    ui_measure_text(ui, name, ui->screen.size).width * 9 / 10 <= rect_width(title)) {
		struct rect hint = title;

		title.y1 = hint.y0 = foot.y0 + height * 56 / 100;
		panel_add_text(panel, hint,
			       &(struct text){.words = ui_label(ui, type->invitation),
					      .role = TEXT_SMALL,
					      .colour = ui->theme.on_panel_muted});
	}
	panel_add_text(panel, title, name);
	add_badge(panel, ui, ui_mirror(ui, badge, card), type->icon);
}

void menu_page_init(struct menu_page *page, struct ui *ui, const struct menu_grid *grid,
		    const struct activity_list *activities, int number,
		    struct command_handler handler)
{
	int first = number * grid->per_page;
	struct image *blank = image_retain(blank_image(ui, grid));

	*page = (struct menu_page){.panel = panel_create(ui, Z_CARD),
				   .count = int_min(grid->per_page, activities->count - first)};

	struct rect foot = {0, grid->poster.height, grid->card.width, grid->card.height};
	struct text names[MAX_CARDS];

	for (int i = 0; i < page->count; i++)
		names[i] = (struct text){
			.words = ui_text(ui, activities->playable[first + i]->settings, "title"),
			.role = TEXT_BUTTON,
			.colour = ui->theme.on_panel,
			.down = ALIGN_CENTRE};
	ui_match_texts(ui, names, page->count, rect_size(title_area(foot)), MOST_SHARED_SHRINK, 0);
	for (int i = 0; i < page->count; i++) {
		const struct activity *activity = activities->playable[first + i];
		int command = COMMAND_ACTIVITY + (int)(activity - activities->exhibit->activities);
		struct button_spec spec =
			command_button(handler, command, activity->name, ICON_NONE);
		struct rect card = menu_grid_card(grid, ui, i, page->count);
		struct sprite *sprite =
			layer_add_sprite(panel_layer(page->panel), blank,
					 rect_origin(rect_centred(image_size(blank), card)));

		page->cards[i] = sprite;
		page->buttons[i] = panel_add_sprite_button(page->panel, sprite, &spec);
		page->posters[i] = (struct poster_sprite){
			.activity = activity, .area = rect_at(rect_origin(card), grid->poster)};
		add_foot(page->panel, ui, grid, activity, card, &names[i]);
	}
	image_release(blank);
}

void menu_page_retire(struct menu_page *page)
{
	for (int i = 0; i < page->count; i++) {
		button_set_enabled(page->buttons[i], false);
		sprite_set_opacity(page->cards[i], 255);
	}
}

void menu_page_finish(struct menu_page *page)
{
	panel_destroy(page->panel);
	*page = (struct menu_page){0};
}
