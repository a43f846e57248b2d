#include "kiosk/chrome/bar.h"

#include "kiosk/chrome/languages.h"

enum {
	MAX_LANGUAGE_PILLS = 5,
	/* In controls. On a narrower screen, the game needs the room more than a name does. */
	WIDE_BAR = 16,
	STRIP_BUTTONS = 3,
};

struct bar_row {
	struct ui *ui;
	struct row_layout layout;
	int disc; /* the width of a button with no label, and the height of all */
};

struct rect bar_room(const struct screen *screen)
{
	struct metrics metrics = metrics_of(screen);
	int depth = metrics.control + 2 * metrics.margin;
	struct rect room = {0, 0, screen->size.width, screen->size.height - depth};

	if (screen->is_table && screen->size.height > screen->size.width)
		return (struct rect){depth, 0, room.x1 - depth, room.y1};
	room.y0 = screen->is_table ? depth : 0;
	return room;
}

static struct rect take(struct bar_row *row, bool from_end, int width)
{
	return rect_centred(
		(struct size){width, row->disc},
		(from_end ? row_layout_take_end : row_layout_take_start)(&row->layout, width));
}

static struct bar_row plan_row(struct ui *ui, const struct choices *choices)
{
	const struct metrics *metrics = &ui->metrics;
	struct rect whole = rect_of(ui->screen.size);
	int count = 2 + (ui->exhibit->language_count > 1) + choices->strip * STRIP_BUTTONS;

	whole.y0 = bar_room(&ui->screen).y1;
	whole = rect_inset(whole, metrics->margin);

	int share = grid_layout_fill(whole, count, 1, metrics->gap).cell.width;

	return (struct bar_row){
		.ui = ui,
		.layout = {.rest = whole, .gap = metrics->gap, .mirrored = ui->right_to_left},
		.disc = int_min(share, metrics->control)};
}

static void add_strip(struct panel *panel, struct bar_row *row, struct command_handler handler)
{
	bool flip = row->ui->right_to_left;
	struct button_spec specs[STRIP_BUTTONS] = {
		command_button(handler, COMMAND_KEY + PRESS_PREVIOUS, "step-previous",
			       flip ? ICON_NEXT : ICON_PREVIOUS),
		command_button(handler, COMMAND_KEY + PRESS_SELECT, "step-select", ICON_TICK),
		command_button(handler, COMMAND_KEY + PRESS_NEXT, "step-next",
			       flip ? ICON_PREVIOUS : ICON_NEXT),
	};

	for (int i = 0; i < STRIP_BUTTONS; i++) {
		specs[i].look = BUTTON_PRIMARY;
		panel_add_button(panel, take(row, false, row->disc), &specs[i]);
	}
}

/* One tap to any language. False if there is no room for them all. */
static bool add_language_pills(struct panel *panel, struct bar_row *row, int chosen,
			       struct command_handler handler)
{
	const struct ui *ui = row->ui;
	int count = ui->exhibit->language_count;
	int width = 0;

	for (int i = 0; i < count && count <= MAX_LANGUAGE_PILLS; i++) {
		struct button_spec spec = language_button(ui, i, handler);

		width += ui_button_width(ui, &spec) + ui->metrics.gap;
	}
	if (!width || width > rect_width(row->layout.rest))
		return false;

	struct bar_row pills = *row;

	pills.layout.rest = row_layout_take_end(&row->layout, width - ui->metrics.gap);
	for (int i = 0; i < count; i++) {
		struct button_spec spec = language_button(ui, i, handler);
		struct rect area = take(&pills, false, ui_button_width(ui, &spec));

		button_set_lit(panel_add_button(panel, area, &spec), i == chosen);
	}
	return true;
}

static void add_language_button(struct panel *panel, struct bar_row *row, int chosen,
				struct command_handler handler)
{
	const struct ui *ui = row->ui;
	struct button_spec spec = language_button(ui, chosen, handler);

	spec.name = "language";
	spec.tag = COMMAND_LANGUAGES;
	spec.icon = ICON_LANGUAGE;
	if (rect_width(row->layout.rest) < WIDE_BAR * ui->metrics.control)
		spec.label = NULL;

	int width = spec.label ? ui_button_width(ui, &spec) : row->disc;

	panel_add_button(panel, take(row, true, int_min(width, 4 * row->disc)), &spec);
}

void bar_init(struct bar *bar, struct ui *ui, const struct choices *choices, bool spread_languages,
	      struct command_handler handler)
{
	struct bar_row row = plan_row(ui, choices);
	struct button_spec home = command_button(handler, COMMAND_HOME, "home", ICON_HOME);
	struct button_spec access = command_button(handler, COMMAND_ACCESS, "access", ICON_ACCESS);
	struct rect access_area = take(&row, true, row.disc);

	bar->buttons = panel_create(ui, Z_BAR);
	bar->strip = panel_create(ui, Z_STRIP);
	panel_add_button(bar->buttons, take(&row, false, row.disc), &home);
	if (choices->strip)
		add_strip(bar->strip, &row, handler);
	if (ui->exhibit->language_count > 1 &&
	    !(spread_languages &&
	      add_language_pills(bar->buttons, &row, choices->language, handler)))
		add_language_button(bar->buttons, &row, choices->language, handler);
	panel_add_button(bar->buttons, access_area, &access);
	bar->middle = row.layout.rest;
}

void bar_finish(struct bar *bar)
{
	panel_destroy(bar->buttons);
	panel_destroy(bar->strip);
	*bar = (struct bar){0};
}
