#include "kiosk/menu/menu.h"

#include "base/memory.h"
#include "kiosk/menu/menu_page.h"

enum { TURN_MS = 320 };

struct menu {
	struct ui *ui;
	struct menu_grid grid;
	const struct activity_list *activities;
	const struct poster_cache *posters;
	struct command_handler handler;

	struct panel *frame; /* what stays when the page turns */
	struct poster_sprite logo;
	struct rect count_area;
	struct sprite *count;

	int number;
	struct menu_page page, leaving;
	int leaving_offset; /* from the page's */
};

/* Light from above, which fades into the background. */
static struct image *glow_image(const struct ui *ui, int height)
{
	enum { STRIP_WIDTH = 128 };
	const struct theme *theme = &ui->theme;
	g_autofree char *key = g_strdup_printf("glow %d", height);
	struct image *image = ui_kept_image(ui, key);

	if (image)
		return image;

	struct bitmap strip = bitmap_create((struct size){STRIP_WIDTH, height});

	for (int y = 0; y < height; y++) {
		double light = 1 - ease(EASE_OUT, (double)y / height);

		bitmap_fill(&strip, (struct rect){0, y, STRIP_WIDTH, y + 1},
			    colour_mix(theme->background, theme->raised, (int)(170 * light)));
	}
	return ui_keep_image(ui, key, &strip);
}

static void add_glow(struct menu *menu)
{
	struct size size = {menu->ui->screen.size.width, menu->grid.cards.y1 * 3 / 4};
	struct sprite *glow = layer_add_sprite(
		panel_layer(menu->frame), glow_image(menu->ui, size.height), (struct point){0, 0});

	sprite_set_wrap(glow, true);
	sprite_set_source(glow, rect_of(size));
}

static void add_header(struct menu *menu)
{
	const struct ui *ui = menu->ui;
	const struct settings *settings = ui->exhibit->settings;
	const char *choose = ui_label(ui, "choose");
	bool titled = settings_has(settings, "title");
	struct rect title = menu->grid.header;

	if (settings_picture(settings, "logo")) {
		struct rect logo = rect_at(rect_origin(title), menu->grid.logo);

		menu->logo.area = ui_mirror(ui, logo, title);
		title.x0 += rect_width(logo) + ui->metrics.gap;
		title.x1 -= menu->grid.roomy ? rect_width(logo) + ui->metrics.gap : 0;
		title = ui_mirror(ui, title, menu->grid.header);
	}
	if (titled && menu->grid.roomy) {
		struct rect line = title;

		title.y1 = line.y0 = title.y0 + rect_height(title) * 68 / 100;
		panel_add_text(menu->frame, line,
			       &(struct text){.words = choose,
					      .role = TEXT_BODY,
					      .colour = ui->theme.on_background_muted,
					      .across = ALIGN_CENTRE});
	}
	panel_add_text(menu->frame, title,
		       &(struct text){.words = titled ? ui_text(ui, settings, "title") : choose,
				      .role = menu->grid.roomy ? TEXT_DISPLAY : TEXT_HEADING,
				      .colour = ui->theme.on_background,
				      .across = ALIGN_CENTRE,
				      .down = ALIGN_CENTRE});
}

/* In the middle of the screen, or as near to it as `room` allows. */
static void add_pager(struct menu *menu, struct rect room)
{
	const struct ui *ui = menu->ui;
	int width = int_min(rect_width(room), ui->metrics.pager);
	int side = int_min(rect_height(room), width / 2);
	int left = int_clamp((ui->screen.size.width - width) / 2, room.x0, room.x1 - width);

	menu->count_area = panel_add_pager(
		menu->frame, (struct rect){left, room.y0, left + width, room.y0 + side}, side,
		command_button(menu->handler, COMMAND_PREVIOUS_PAGE + 1, NULL, ICON_NONE));
}

static void show_page(struct menu *menu, int number)
{
	int index = int_wrap(number, menu->grid.page_count);
	char count[32];

	menu->number = number;
	menu_page_init(&menu->page, menu->ui, &menu->grid, menu->activities, index, menu->handler);
	if (rect_is_empty(menu->count_area))
		return;
	g_snprintf(count, sizeof count, "%d/%d", index + 1, menu->grid.page_count);
	sprite_destroy(menu->count);
	menu->count = panel_add_text(menu->frame, menu->count_area,
				     &(struct text){.words = count,
						    .role = TEXT_BODY,
						    .colour = menu->ui->theme.on_background,
						    .across = ALIGN_CENTRE,
						    .down = ALIGN_CENTRE});
}

static void menu_step(void *data, moment now)
{
	struct menu *menu = data;

	if (!layer_is_moving(panel_layer(menu->page.panel), now))
		menu_page_finish(&menu->leaving);
	for (int i = 0; i < menu->page.count; i++)
		poster_sprite_update(&menu->page.posters[i], menu->page.panel, menu->ui,
				     menu->posters, now);
	poster_sprite_update(&menu->logo, menu->frame, menu->ui, menu->posters, now);
}

struct menu *menu_create(struct ui *ui, const struct menu_grid *grid,
			 const struct activity_list *activities, const struct poster_cache *posters,
			 struct rect bar, int page, struct command_handler handler)
{
	struct menu *menu = memory_create(1, sizeof *menu);

	*menu = (struct menu){.ui = ui,
			      .grid = *grid,
			      .activities = activities,
			      .posters = posters,
			      .handler = handler,
			      .frame = panel_create(ui, Z_GAME)};
	layer_animate(ui, panel_layer(menu->frame), menu_step, menu, NULL);
	add_glow(menu);
	add_header(menu);
	if (grid->page_count > 1)
		add_pager(menu, rect_is_empty(grid->pager) ? bar : grid->pager);
	show_page(menu, page);
	return menu;
}

void menu_destroy(struct menu *menu)
{
	if (!menu)
		return;
	gestures_release(menu->ui->gestures, menu, ANY_ITEM);
	menu_page_finish(&menu->page);
	menu_page_finish(&menu->leaving);
	panel_destroy(menu->frame);
	free(menu);
}

/* The page that is leaving keeps its distance. */
static void slide_to(struct menu *menu, int x, int milliseconds, moment now)
{
	struct timing timing = ui_timing(menu->ui, now, milliseconds, EASE_OUT);

	layer_glide(menu->ui, panel_layer(menu->page.panel), (struct point){x, 0}, timing);
	if (menu->leaving.panel)
		layer_glide(menu->ui, panel_layer(menu->leaving.panel),
			    (struct point){x + menu->leaving_offset, 0}, timing);
}

void menu_turn_to(struct menu *menu, int page, moment now)
{
	if (int_wrap(page - menu->number, menu->grid.page_count) == 0) {
		menu->number = page;
		return;
	}

	bool from_right = (page > menu->number) != menu->ui->right_to_left;

	menu_page_finish(&menu->leaving);
	menu->leaving = menu->page;
	menu_page_retire(&menu->leaving);
	menu->leaving_offset = menu->ui->screen.size.width * (from_right ? -1 : 1);
	show_page(menu, page);

	struct point from = layer_offset(panel_layer(menu->leaving.panel));

	layer_glide(menu->ui, panel_layer(menu->leaving.panel), from, (struct timing){0});
	layer_move(panel_layer(menu->page.panel), (struct point){from.x - menu->leaving_offset, 0});
	slide_to(menu, 0, TURN_MS, now);
}

/* A finger stays on its card until it has gone far enough to turn the page. One swipes at a time.
 */
bool menu_swipe(struct menu *menu, struct gesture *gesture)
{
	const struct ui *ui = menu->ui;
	int travel = gesture_travel(gesture).x;
	bool turns = abs(travel) > ui->metrics.control;

	if (turns && menu->grid.page_count > 1 && rect_contains(menu->grid.cards, gesture->start) &&
	    !gestures_count(ui->gestures, menu, ANY_ITEM))
		ui_take_finger(ui, gesture, menu);
	if (gesture->owner != menu)
		return false;
	if (gesture->is_down && !ui->reduced_motion)
		slide_to(menu, travel, TURN_MS / 4, gesture->time);
	else
		slide_to(menu, 0, TURN_MS, gesture->time);
	if (turns && gesture_lifts(gesture) && !gesture->has_rested)
		menu->handler.obey(menu->handler.data,
				   (travel < 0) != ui->right_to_left ? COMMAND_NEXT_PAGE
								     : COMMAND_PREVIOUS_PAGE,
				   gesture->time);
	return true;
}
