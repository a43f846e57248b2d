#include "kiosk/menu/menu.h"

#include "base/memory.h"
#include "kiosk/chrome/labels.h"
#include "kiosk/menu/menu_page.h"

#include <glib.h>
#include <stdlib.h>

enum { TURN_MS = 320, NO_FINGER = -1 };

struct menu {
	struct ui *ui;
	struct menu_grid grid;
	const struct activity_list *activities;
	struct command_handler handler;

	struct panel *frame; /* what stays when the page turns */
	struct print logo;
	struct rect count_area;
	struct sprite *count;

	int number;
	struct menu_page page, leaving;
	struct tween slide; /* the page's offset, in pixels */
	int leaving_offset; /* from the page's */

	int finger;
	struct point landing;
	bool swiping;
};

/* Light from above, which fades into the background. */
static void add_glow(struct menu *menu)
{
	enum { STRIP_WIDTH = 128 };
	const struct theme *theme = &menu->ui->theme;
	struct size size = {menu->ui->screen.size.width, menu->grid.cards.y1 * 3 / 4};
	struct bitmap strip = bitmap_create((struct size){STRIP_WIDTH, size.height});

	for (int y = 0; y < size.height; y++) {
		double light = 1 - ease(EASE_OUT, (double)y / size.height);

		bitmap_fill(&strip, (struct rect){0, y, STRIP_WIDTH, y + 1},
			    colour_mix(theme->background, theme->raised, (int)(170 * light)));
	}

	struct sprite *glow =
		layer_add_bitmap(panel_layer(menu->frame), &strip, (struct point){0, 0});

	sprite_set_wrap(glow, true);
	sprite_set_source(glow, rect_of(size));
}

static void add_header(struct menu *menu)
{
	const struct ui *ui = menu->ui;
	const struct settings *settings = ui->exhibit->settings;
	const char *choose = ui_label(ui, &kiosk_labels[LABEL_CHOOSE]);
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
			       &(struct text){choose, TEXT_BODY, ui->theme.on_background_muted,
					      ALIGN_CENTRE});
	}
	panel_add_text(menu->frame, title,
		       &(struct text){titled ? ui_text(ui, settings, "title") : choose,
				      menu->grid.roomy ? TEXT_DISPLAY : TEXT_HEADING,
				      ui->theme.on_background, ALIGN_CENTRE, ALIGN_CENTRE});
}

/* In the middle of the screen, or as near to it as `room` allows. */
static void add_pager(struct menu *menu, struct rect room)
{
	const struct ui *ui = menu->ui;
	int width = int_min(rect_width(room), ui->metrics.control * 15 / 4);
	int side = int_min(rect_height(room), width / 2);
	int left = int_clamp((ui->screen.size.width - width) / 2, room.x0, room.x1 - width);
	struct rect whole = {left, room.y0, left + width, room.y0 + side};
	struct rect back = {left, whole.y0, left + side, whole.y1};
	struct rect on = {whole.x1 - side, whole.y0, whole.x1, whole.y1};
	bool flip = ui->right_to_left;
	struct button_spec previous = command_button(menu->handler, COMMAND_PREVIOUS_PAGE,
						     flip ? ICON_NEXT : ICON_PREVIOUS, NULL);
	struct button_spec next = command_button(menu->handler, COMMAND_NEXT_PAGE,
						 flip ? ICON_PREVIOUS : ICON_NEXT, NULL);

	panel_add_button(menu->frame, ui_mirror(ui, back, whole), &previous);
	panel_add_button(menu->frame, ui_mirror(ui, on, whole), &next);
	menu->count_area = (struct rect){back.x1, whole.y0, on.x0, whole.y1};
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
				     &(struct text){count, TEXT_BODY, menu->ui->theme.on_background,
						    ALIGN_CENTRE, ALIGN_CENTRE});
}

struct menu *menu_create(struct ui *ui, const struct menu_grid *grid,
			 const struct activity_list *activities, struct rect bar, int page,
			 struct command_handler handler)
{
	struct menu *menu = memory_create(1, sizeof *menu);

	*menu = (struct menu){
		ui, *grid, activities, handler, panel_create(ui, Z_GAME), .finger = NO_FINGER};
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
	menu_page_finish(&menu->page);
	menu_page_finish(&menu->leaving);
	panel_destroy(menu->frame);
	free(menu);
}

static void slide_home(struct menu *menu, moment now)
{
	tween_to(&menu->slide, 0, now, ui_duration(menu->ui, millis(TURN_MS)), EASE_OUT);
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
	menu->slide = tween_at_rest(tween_value(&menu->slide, now) - menu->leaving_offset);
	slide_home(menu, now);
	show_page(menu, page);
}

static void end_swipe(struct menu *menu, const struct contact *contact, int travel)
{
	bool onwards = (travel < 0) != menu->ui->right_to_left;

	menu->finger = NO_FINGER;
	if (!menu->swiping)
		return;
	slide_home(menu, contact->time);
	if (contact->phase == CONTACT_UP && abs(travel) > menu->ui->metrics.control)
		menu->handler.obey(menu->handler.data,
				   onwards ? COMMAND_NEXT_PAGE : COMMAND_PREVIOUS_PAGE,
				   contact->time);
}

/* The latest finger to land is the one followed, so that a resting palm blocks no swipe. */
bool menu_touch(struct menu *menu, const struct contact *contact)
{
	bool taken = menu->finger != NO_FINGER && menu->swiping;

	if (contact->phase == CONTACT_DOWN && !taken && menu->grid.page_count > 1 &&
	    rect_contains(menu->grid.cards, contact->at)) {
		menu->finger = contact->id;
		menu->landing = contact->at;
		menu->swiping = false;
	}
	if (contact->id != menu->finger)
		return false;

	int travel = contact->at.x - menu->landing.x;

	/* Further than a press rolls. */
	menu->swiping |= abs(travel) > menu->ui->metrics.control;
	if (contact_ends(contact))
		end_swipe(menu, contact, travel);
	else if (menu->swiping && !menu->ui->reduced_motion)
		tween_to(&menu->slide, travel, contact->time, millis(TURN_MS) / 4, EASE_OUT);
	return menu->swiping;
}

moment menu_advance(struct menu *menu, const struct poster_cache *posters, moment now)
{
	int offset = (int)lround(tween_value(&menu->slide, now));
	moment wake = tween_wake(&menu->slide, now);

	layer_move(panel_layer(menu->page.panel), (struct point){offset, 0});
	if (wake == NEVER)
		menu_page_finish(&menu->leaving);
	if (menu->leaving.panel)
		layer_move(panel_layer(menu->leaving.panel),
			   (struct point){offset + menu->leaving_offset, 0});
	for (int i = 0; i < menu->page.count; i++)
		wake = moment_earlier(wake, print_advance(&menu->page.prints[i], menu->page.panel,
							  menu->ui, posters, now));
	return moment_earlier(wake,
			      print_advance(&menu->logo, menu->frame, menu->ui, posters, now));
}
