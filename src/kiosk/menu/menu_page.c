#include "kiosk/menu/menu_page.h"

#include "activities/activity.h"
#include "kiosk/menu/poster.h"
#include "ui/widget.h"

enum { POSTER_FADE_MS = 200, MOST_SHARED_SHRINK = 20, SHEETS_BEHIND = 2 };

void poster_sprite_update(struct poster_sprite *poster, struct panel *panel, const struct ui *ui,
			  const struct poster_cache *posters, moment now)
{
	struct image *image = poster->sprite ? NULL : poster_cache_picture(posters, poster->item);

	poster->was_missing |= !image;
	if (!image)
		return;

	struct rect area = rect_centred(image_size(image), poster->area);

	if (poster->down == ALIGN_END)
		area.y0 = poster->area.y1 - rect_height(area);
	poster->sprite = layer_add_sprite(panel_layer(panel), image, rect_origin(area));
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

/* The edges of further cards, which show above that of a sub-menu. */
static void add_pile(struct panel *panel, const struct ui *ui, struct rect card, int step)
{
	for (int i = SHEETS_BEHIND; i > 0; i--)
		panel_add_plate_as(
			panel,
			(struct rect){card.x0 + 2 * i * step, card.y0 - i * step,
				      card.x1 - 2 * i * step, rect_centre(card).y},
			colour_mix(ui->theme.accent, ui->theme.background, 110 * (i - 1)),
			TOUCH_THROUGH);
}

static struct rect words_area(const struct ui *ui, const struct menu_grid *grid, struct rect card)
{
	int side = ui->theme.is_plain ? 0 : grid->padding * 2;

	return (struct rect){card.x0 + side, card.y0 + grid->poster.height + grid->padding,
			     card.x1 - side, card.y1 - (ui->theme.is_plain ? 0 : grid->padding)};
}

/* A long title has the second line too. */
static void add_words(struct panel *panel, const struct ui *ui, const struct menu_grid *grid,
		      struct menu_item item, struct rect area, const struct text *title)
{
	const char *label = item.activity ? activity_invitation(item.activity) : "menu";
	struct text line = {.words = ui_label(ui, label),
			    .role = TEXT_SMALL,
			    .colour = ui->theme.is_plain ? ui->theme.on_background_muted
							 : ui->theme.on_panel_muted,
			    .across = title->across};
	int title_height = ui_measure_text(ui, title, rect_size(area)).height;
	int line_height = grid->roomy ? ui_measure_text(ui, &line, grid->size).height : 0;

	if (title_height + line_height > rect_height(area))
		line_height = 0;
	if (!ui->theme.is_plain)
		area.y0 += (rect_height(area) - title_height - line_height) / 2;
	panel_add_text(panel, rect_take_top(&area, title_height, 0), title);
	if (line_height)
		panel_add_text(panel, rect_take_top(&area, line_height, 0), &line);
}

/* Returns the sprite that takes its touches. */
static struct sprite *add_playful_card(struct panel *panel, const struct ui *ui,
				       const struct menu_grid *grid, struct menu_item item,
				       struct rect card)
{
	struct rect words = words_area(ui, grid, card);
	int side = int_min(grid->padding * 8,
			   int_min(grid->poster.height * 2 / 5, grid->poster.width * 2 / 9)) +
		   1;
	struct point badge = {words.x1 - side, card.y0 + grid->poster.height - side * 13 / 16};

	if (item.submenu)
		add_pile(panel, ui, card, grid->gap * 3 / 10);
	add_badge(panel, ui, ui_mirror(ui, rect_at(badge, size_square(side)), card),
		  poster_icon(item));

	struct image *blank = blank_image(ui, grid);

	return layer_add_sprite(panel_layer(panel), blank,
				rect_origin(rect_centred(image_size(blank), card)));
}

static void add_card(struct menu_page *page, const struct ui *ui, const struct menu_grid *grid,
		     int index, const struct text *title, struct command_handler handler)
{
	struct poster_sprite *poster = &page->posters[index];
	struct menu_item item = poster->item;
	struct rect card = menu_grid_card(grid, ui, index, page->count);
	struct button_spec spec =
		command_button(handler, COMMAND_ITEM + menu_item_number(ui->exhibit, item),
			       menu_item_name(item), ICON_NONE);

	page->cards[index] =
		ui->theme.is_plain
			? layer_add_solid(panel_layer(page->panel), card, ui->theme.background)
			: add_playful_card(page->panel, ui, grid, item, card);
	page->buttons[index] = panel_add_sprite_button(page->panel, page->cards[index], &spec);
	poster->area = rect_at(rect_origin(card), grid->poster);
	poster->down = ALIGN_END;
	add_words(page->panel, ui, grid, item, words_area(ui, grid, card), title);
}

void menu_page_init(struct menu_page *page, struct ui *ui, const struct menu_grid *grid,
		    const struct menu_list *list, int number, struct command_handler handler)
{
	int first = menu_grid_first(grid, number);
	bool is_plain = ui->theme.is_plain;
	struct text titles[MAX_CARDS];

	*page = (struct menu_page){.panel = panel_create(ui, Z_CARD),
				   .count = menu_grid_first(grid, number + 1) - first};
	for (int i = 0; i < page->count; i++) {
		page->posters[i].item = list->items[first + i];
		titles[i] = (struct text){
			.words = ui_text(ui, menu_item_settings(list->items[first + i]), "title"),
			.role = is_plain ? TEXT_BODY : TEXT_BUTTON,
			.colour = is_plain ? ui->theme.on_background : ui->theme.on_panel,
			.across = is_plain ? ALIGN_CENTRE : ALIGN_START};
	}
	ui_match_texts(ui, titles, page->count,
		       rect_size(words_area(ui, grid, rect_of(grid->card))), MOST_SHARED_SHRINK, 0);
	for (int i = 0; i < page->count; i++)
		add_card(page, ui, grid, i, &titles[i], handler);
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
