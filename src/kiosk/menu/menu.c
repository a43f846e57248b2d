#include "kiosk/menu/menu.h"

#include "base/memory.h"
#include "kiosk/menu/menu_page.h"

enum { TURN_MS = 320 };

struct menu {
	struct ui *ui;
	const struct menu_list *list;
	struct menu_grid grid;
	enum rotation facing;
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
	struct size size = {menu->grid.size.width, menu->grid.cards.y1 * 3 / 4};
	struct sprite *glow = layer_add_sprite(
		panel_layer(menu->frame), glow_image(menu->ui, size.height), (struct point){0, 0});

	sprite_set_wrap(glow, true);
	sprite_set_source(glow, rect_of(size));
}

static void add_back(struct menu *menu)
{
	struct button_spec back =
		command_button(menu->handler, COMMAND_BACK, "back",
			       menu->ui->right_to_left ? ICON_BACK_MIRRORED : ICON_BACK);

	panel_add_button(menu->frame, menu->grid.back, &back);
}

static void add_pager(struct menu *menu)
{
	struct rect area = menu->grid.pager;

	menu->count_area = panel_add_pager(
		menu->frame, area, int_min(rect_height(area), rect_width(area) / 2),
		command_button(menu->handler, COMMAND_PREVIOUS_PAGE + 1, NULL, ICON_NONE));
}

static void show_page(struct menu *menu, int number)
{
	int index = int_wrap(number, menu->grid.page_count);
	char count[32];

	menu->number = number;
	menu_page_init(&menu->page, menu->ui, &menu->grid, menu->list, index, menu->handler);
	panel_face(menu->page.panel, menu->facing);
	if (rect_is_empty(menu->count_area))
		return;
	g_snprintf(count, sizeof count, "%d/%d", index + 1, menu->grid.page_count);
	sprite_destroy(menu->count);
	menu->count =
		panel_add_text(menu->frame, menu->count_area,
			       &(struct text){.words = count,
					      .role = menu->grid.roomy ? TEXT_BODY : TEXT_SMALL,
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
	if (!rect_is_empty(menu->logo.area))
		poster_sprite_update(&menu->logo, menu->frame, menu->ui, menu->posters, now);
}

struct menu *menu_create(struct ui *ui, const struct menu_list *list, const struct menu_grid *grid,
			 const struct poster_cache *posters, const struct chrome_state *state,
			 struct command_handler handler)
{
	struct menu *menu = memory_create(1, sizeof *menu);

	*menu = (struct menu){.ui = ui,
			      .list = list,
			      .grid = *grid,
			      .facing = state->facing,
			      .posters = posters,
			      .handler = handler,
			      .frame = panel_create(ui, Z_GAME),
			      .logo = {.area = grid->header.logo, .down = ALIGN_CENTRE}};
	panel_face(menu->frame, menu->facing);
	layer_animate(ui, panel_layer(menu->frame), menu_step, menu, NULL);
	if (!ui->theme.is_plain && !ui->theme.is_pale && !ui->screen.is_table)
		add_glow(menu);
	menu_header_show(menu->frame, &grid->header);
	if (!list->is_top)
		add_back(menu);
	if (grid->page_count > 1)
		add_pager(menu);
	show_page(menu, state->page);
	return menu;
}

void menu_face(struct menu *menu, enum rotation facing)
{
	if (facing == menu->facing)
		return;
	menu->facing = facing;
	menu_page_finish(&menu->leaving);
	panel_face(menu->frame, facing);
	panel_face(menu->page.panel, facing);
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
	menu->leaving_offset = menu->grid.size.width * (from_right ? -1 : 1);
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
	struct quarter_turn back = turn_inverse(layer_turn(panel_layer(menu->frame)));
	int travel = turn_vector(back.rotation, gesture_travel(gesture)).x;
	bool turns = abs(travel) > ui->metrics.control;

	if (turns && menu->grid.page_count > 1 &&
	    rect_contains(menu->grid.cards, turn_point(back, gesture->start)) &&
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
