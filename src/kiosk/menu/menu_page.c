#include "kiosk/menu/menu_page.h"

#include "activities/activity.h"
#include "ui/widget.h"

enum { PRINT_FADE_MS = 200, MOST_SHARED_SHRINK = 20 };

moment print_advance(struct print *print, struct panel *panel, const struct ui *ui,
		     const struct poster_cache *posters, moment now)
{
	struct image *image = print->sprite ? NULL : poster_cache_picture(posters, print->activity);
	bool awaited = print->opacity.from < 0;

	if (image) {
		struct rect area = print->area;

		area.x1 = area.x0 + image_size(image).width;
		area = ui_mirror(ui, rect_centred(image_size(image), area), print->area);
		print->sprite = layer_add_sprite(panel_layer(panel), image, rect_origin(area));
		tween_to(&print->opacity, 255, now,
			 awaited ? ui_duration(ui, millis(PRINT_FADE_MS)) : 0, EASE_OUT);
	}
	if (!print->sprite) {
		print->opacity = tween_at_rest(-1);
		return NEVER;
	}
	sprite_set_opacity(print->sprite, (int)tween_value(&print->opacity, now));
	return tween_wake(&print->opacity, now);
}

/* A card with no words, and an empty well where its picture will be. */
static struct image *draw_blank(const struct ui *ui, const struct menu_grid *grid)
{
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
	return image_create(&bitmap, ui->screen.rotation);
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

static struct text name_of(const struct ui *ui, const struct activity *activity, int shrink)
{
	return (struct text){ui_text(ui, activity->settings, "title"),
			     TEXT_BUTTON,
			     ui->theme.on_panel,
			     ALIGN_START,
			     ALIGN_CENTRE,
			     .shrink = shrink};
}

static struct rect title_area(struct rect foot)
{
	int height = rect_height(foot);

	return (struct rect){foot.x0 + height / 5, foot.y0 + height / 12, foot.x1 - height / 5,
			     foot.y1 - height / 12};
}

/* Titles side by side are of one size, unless one is so long that it must shrink alone. */
static int shared_shrink(const struct ui *ui, const struct menu_grid *grid,
			 const struct activity *const *activities, int count)
{
	struct rect foot = {0, grid->poster.height, grid->card.width, grid->card.height};
	int shared = 0;

	for (int i = 0; i < count; i++) {
		struct text name = name_of(ui, activities[i], shared);
		int own = ui_text_shrink(ui, &name, rect_size(title_area(foot)));

		shared = own <= MOST_SHARED_SHRINK ? own : shared;
	}
	return shared;
}

static void add_foot(struct panel *panel, const struct ui *ui, const struct menu_grid *grid,
		     const struct activity *activity, struct rect card, int shrink)
{
	const struct activity_type *type = activity_type_of(activity);
	struct rect foot = {card.x0, card.y0 + grid->poster.height, card.x1, card.y1};
	int height = rect_height(foot);
	int side = int_min(height * 3 / 4, grid->poster.height * 2 / 5) + 1;
	struct rect title = title_area(foot);
	struct rect badge = rect_at((struct point){title.x1 - side, foot.y0 - side * 13 / 16},
				    (struct size){side, side});
	struct text name = name_of(ui, activity, shrink);

	/* A long title has the hint's line too. */
	if (grid->roomy &&
	    ui_measure_text(ui, &name, ui->screen.size).width * 9 / 10 <= rect_width(title)) {
		struct rect hint = title;

		title.y1 = hint.y0 = foot.y0 + height * 56 / 100;
		panel_add_text(panel, hint,
			       &(struct text){ui_label(ui, type->invitation), TEXT_SMALL,
					      ui->theme.on_panel_muted});
	}
	panel_add_text(panel, title, &name);
	add_badge(panel, ui, ui_mirror(ui, badge, card), type->icon);
}

void menu_page_init(struct menu_page *page, struct ui *ui, const struct menu_grid *grid,
		    const struct activity_list *activities, int number,
		    struct command_handler handler)
{
	int first = number * grid->per_page;
	struct image *blank = draw_blank(ui, grid);

	*page = (struct menu_page){.panel = panel_create(ui, Z_CARD),
				   .count = int_min(grid->per_page, activities->count - first)};

	int shrink = shared_shrink(ui, grid, &activities->playable[first], page->count);

	for (int i = 0; i < page->count; i++) {
		const struct activity *activity = activities->playable[first + i];
		int command = COMMAND_ACTIVITY + (int)(activity - activities->exhibit->activities);
		struct button_spec spec = command_button(handler, command, ICON_NONE, NULL);
		struct rect card = menu_grid_card(grid, ui, i, page->count);
		struct sprite *sprite =
			layer_add_sprite(panel_layer(page->panel), blank,
					 rect_origin(rect_centred(image_size(blank), card)));

		page->cards[i] = sprite;
		page->buttons[i] = panel_add_sprite_button(page->panel, sprite, &spec);
		page->prints[i] =
			(struct print){activity, rect_at(rect_origin(card), grid->poster)};
		add_foot(page->panel, ui, grid, activity, card, shrink);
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
