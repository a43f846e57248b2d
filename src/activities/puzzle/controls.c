#include "activities/puzzle/controls.h"

enum { STORY_FADE_MS = 300 };

static const struct button_spec buttons[] = {
	[COMMAND_PEEK] = {.name = "peek", .icon = ICON_PEEK},
	[COMMAND_NUMBERS] = {.name = "numbers", .icon = ICON_NUMBERS},
	[COMMAND_SWAP] = {.name = "swap", .icon = ICON_SWAP},
	[COMMAND_UNDO] = {.name = "undo", .icon = ICON_UNDO},
	[COMMAND_HINT] = {.name = "hint", .icon = ICON_HINT},
	[COMMAND_FINISH] = {.name = "finish", .icon = ICON_FINISH},
	[COMMAND_AGAIN] = {.name = "shuffle", .icon = ICON_AGAIN, .look = BUTTON_PRIMARY},
	[COMMAND_HARDER] = {.name = "harder", .icon = ICON_STAR},
};

static const struct puzzle_layout *layout_of(const struct controls *controls)
{
	return &((const struct puzzle_art *)controls->shell->art)->layout;
}

static struct rect placed(const struct controls *controls, struct rect area)
{
	return ui_mirror(controls->shell->ui, area, controls->shell->stage.room);
}

static struct button_spec button_for(const struct controls *controls, enum puzzle_command command)
{
	struct button_spec spec = buttons[command];

	spec.label = ui_label(controls->shell->ui, spec.name);
	spec.pressed = controls->command;
	spec.data = controls->shell->game;
	spec.tag = command;
	return spec;
}

/* Writes at the top of `area`, in at most `most` pixels of height, and takes that off it. */
static void add_line(struct controls *controls, struct rect *area, int most,
		     const struct text *text)
{
	if (!text->words || most <= 0)
		return;

	struct size room = {rect_width(*area), most};
	int height = ui_measure_text(controls->shell->ui, text, room).height;

	panel_add_text(controls->panel, placed(controls, rect_at(rect_origin(*area), room)), text);
	area->y0 += height + controls->shell->ui->metrics.gap / 3;
}

/* The finished picture in small, to work from, where there is room for it to be of use. It goes
 * at the top of `area`, and returns the width that it took. */
static int add_miniature(struct controls *controls, struct rect area, enum align side)
{
	const struct ui *ui = controls->shell->ui;
	const struct bitmap *miniature =
		&((const struct puzzle_art *)controls->shell->art)->miniature;
	struct size size =
		size_fit(miniature->size,
			 (struct size){int_clamp(rect_width(area), 1, miniature->size.width),
				       int_clamp(rect_height(area), 1, miniature->size.height)});
	struct point at = {side == ALIGN_END ? area.x1 - size.width : area.x0, area.y0};

	if (int_max(size.width, size.height) < ui->metrics.thumbnail)
		return 0;

	g_autofree char *key = g_strdup_printf(
		"miniature %s %dx%d", controls->shell->activity->name, size.width, size.height);
	struct image *image = ui_kept_image(ui, key);

	if (!image) {
		struct bitmap bitmap = picture_scale(miniature, size);

		shape_round_corners(&bitmap, int_min(ui->metrics.radius, size.height / 8));
		image = ui_keep_image(ui, key, &bitmap);
	}
	layer_add_sprite(panel_layer(controls->panel), image,
			 rect_origin(placed(controls, rect_at(at, size))));
	return size.width;
}

static void add_words(struct controls *controls)
{
	const struct ui *ui = controls->shell->ui;
	const struct settings *settings = controls->shell->activity->settings;
	struct rect area = layout_of(controls)->words;
	struct text title = {.words = ui_text(ui, settings, "title"),
			     .role = TEXT_HEADING,
			     .colour = ui->theme.on_background};
	struct text credit = {.words = ui_text(ui, settings, "credit"),
			      .role = TEXT_SMALL,
			      .colour = ui->theme.on_background_muted};
	struct text count = {.words = ui_label(ui, "moves"),
			     .role = TEXT_BODY,
			     .colour = ui->theme.on_background};
	struct size count_room = {rect_width(area), int_max(rect_height(area) / 3, 1)};
	int gap = ui->metrics.gap;
	bool wide = rect_width(area) > 2 * rect_height(area) &&
		    rect_width(area) > ui->metrics.wide_column;

	if (wide)
		area.x1 -= gap + add_miniature(controls,
					       (struct rect){area.x1 - rect_width(area) * 2 / 5,
							     area.y0, area.x1, area.y1 - gap},
					       ALIGN_END);
	if (wide && rect_height(area) >= ui->metrics.block)
		title.role = TEXT_DISPLAY;
	controls->count_area = placed(controls, area);
	area.y1 -= ui_measure_text(ui, &count, count_room).height;
	controls->count_area.y0 = area.y1;
	add_line(controls, &area, rect_height(area) * (credit.words ? 3 : 5) / 5, &title);
	add_line(controls, &area, rect_height(area), &credit);
	if (!wide)
		add_miniature(controls,
			      (struct rect){area.x0, area.y0 + gap, area.x1, area.y1 - gap},
			      ALIGN_START);
}

/* The caller frees it. */
static char *count_words(const struct controls *controls, int move_count)
{
	return g_strdup_printf("%s %d", ui_label(controls->shell->ui, "moves"), move_count);
}

/* At the foot of `area`, if the story has left room. */
static void add_praise(struct controls *controls, struct rect area, int move_count)
{
	const struct ui *ui = controls->shell->ui;
	g_autofree char *words = count_words(controls, move_count);
	bool roomy = rect_height(area) >= ui->metrics.block;
	struct text praise = {.words = ui_label(ui, "solved"),
			      .role = roomy ? TEXT_DISPLAY : TEXT_HEADING,
			      .colour = ui->theme.on_background,
			      .down = ALIGN_END};
	struct text count = {.words = words,
			     .role = TEXT_BODY,
			     .colour = ui->theme.on_background_muted,
			     .down = ALIGN_END};

	if (rect_height(area) >= ui->metrics.large_control) {
		panel_add_text(controls->panel, area, &count);
		area.y1 -= ui_measure_text(ui, &count, rect_size(area)).height;
	}
	area.y0 = int_max(area.y0, area.y1 - ui->metrics.large_control);
	if (rect_height(area) >= ui->metrics.near)
		panel_add_text(controls->panel, area, &praise);
}

void controls_show_count(struct controls *controls, int move_count)
{
	if (controls->count && controls->count_shown == move_count)
		return;

	g_autofree char *words = count_words(controls, move_count);
	struct text text = {.words = words,
			    .role = TEXT_BODY,
			    .colour = controls->shell->ui->theme.on_background};

	sprite_destroy(controls->count);
	controls->count = panel_add_text(controls->panel, controls->count_area, &text);
	controls->count_shown = move_count;
}

void controls_show_tools(struct controls *controls, int size)
{
	const struct ui *ui = controls->shell->ui;
	const struct puzzle_layout *layout = layout_of(controls);
	struct grid_layout grid =
		grid_layout_fill(placed(controls, layout->tools), layout->tool_columns,
				 TOOL_COUNT / layout->tool_columns, ui->metrics.gap);
	struct slider_spec slider = {.steps = SIZE_HARD - SIZE_EASY + 1,
				     .value = size - SIZE_EASY,
				     .low_label = "easy",
				     .high_label = "hard",
				     .changed = controls->step_chosen,
				     .data = controls->shell->game};
	struct button_spec tools[TOOL_COUNT];

	controls->panel = stage_add_panel(&controls->shell->stage, Z_CARD);
	add_words(controls);
	if (!rect_is_empty(layout->slider))
		panel_add_slider(controls->panel, placed(controls, layout->slider), &slider);
	for (int tool = 0; tool < TOOL_COUNT; tool++)
		tools[tool] = button_for(controls, tool);
	grid.mirrored = ui->right_to_left;
	panel_add_tiles(controls->panel, &grid, tools, TOOL_COUNT, controls->tools);
}

void controls_show_story(struct controls *controls, int size, bool praises, int move_count,
			 moment now)
{
	const struct ui *ui = controls->shell->ui;
	const struct settings *settings = controls->shell->activity->settings;
	struct rect area = layout_of(controls)->aside;
	bool can_be_harder = !rect_is_empty(layout_of(controls)->slider) && size < SIZE_HARD;
	struct button_spec choices[] = {button_for(controls, COMMAND_AGAIN),
					button_for(controls, COMMAND_HARDER)};
	struct card_spec card = {.title = ui_text(ui, settings, "title"),
				 .text = ui_text(ui, settings, "text"),
				 .credit = ui_text(ui, settings, "credit"),
				 .buttons = choices,
				 .button_count = can_be_harder ? 2 : 1};
	struct size own = ui_measure_card(ui, &card, rect_size(area));
	struct rect plate = {area.x0, area.y1 - own.height, area.x1, area.y1};

	if (rect_width(area) - own.width >= ui->metrics.narrow_column) {
		plate.x0 = area.x1 - own.width;
		area.x1 = plate.x0 - ui->metrics.gap;
	} else {
		area.y1 = plate.y0 - ui->metrics.gap;
	}
	if (controls->panel)
		layer_set_visible(panel_layer(controls->panel), false);
	controls->panel = stage_add_panel(&controls->shell->stage, Z_CARD);
	controls->tools[0] = NULL;
	panel_add_card(controls->panel, placed(controls, plate), &card);
	if (praises)
		add_praise(controls, placed(controls, area), move_count);
	layer_set_opacity(panel_layer(controls->panel), 0);
	layer_fade(ui, panel_layer(controls->panel), 255,
		   ui_timing(ui, now, STORY_FADE_MS, EASE_OUT));
}
