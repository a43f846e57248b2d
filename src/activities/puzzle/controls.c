#include "activities/puzzle/controls.h"

#include "activities/puzzle/keys.h"

enum { STORY_FADE_MS = 300 };

static const struct button_spec buttons[] = {
	[COMMAND_PEEK] = {.name = "peek", .icon = ICON_PEEK},
	[COMMAND_NUMBERS] = {.name = "numbers", .icon = ICON_NUMBERS},
	[COMMAND_SWAP] = {.name = "swap", .icon = ICON_SWAP},
	[COMMAND_UNDO] = {.name = "undo", .icon = ICON_UNDO},
	[COMMAND_FINISH] = {.name = "finish", .icon = ICON_FINISH},
	[COMMAND_HINT] = {.name = "hint", .icon = ICON_HINT},
	[COMMAND_MORE] = {.name = "more", .icon = ICON_MORE},
	[COMMAND_AGAIN] = {.name = "shuffle", .icon = ICON_AGAIN},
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

/* Hint takes what More leaves of `area`. */
static void add_buttons(struct controls *controls, struct rect area)
{
	struct panel *panel = controls->pair;
	struct button **added = controls->buttons;
	const struct ui *ui = controls->shell->ui;
	struct button_spec hint = button_for(controls, COMMAND_HINT);
	struct button_spec more = button_for(controls, COMMAND_MORE);
	struct row_layout row = {
		.rest = area, .gap = ui->metrics.gap, .mirrored = ui->right_to_left};
	int side = int_min(rect_height(area), (rect_width(area) - row.gap) / 2);

	if (controls->tools)
		added[COMMAND_MORE] =
			panel_add_button(panel, row_layout_take_end(&row, side), &more);

	int width = rect_width(row.rest) < ui_button_width(ui, &hint) ? side : rect_width(row.rest);

	added[COMMAND_HINT] = panel_add_button(panel, row_layout_take_end(&row, width), &hint);
}

static void add_tools(struct controls *controls, int level)
{
	const struct ui *ui = controls->shell->ui;
	struct rect area = rect_of(size_rotate(rect_size(layout_of(controls)->tools),
					       screen_near_facing(&ui->screen)));
	int gap = ui->metrics.gap;
	int columns = puzzle_tool_columns(&ui->metrics, rect_width(area));
	int rows = divide_up(TOOL_COUNT, columns);
	struct slider_spec slider = {.steps = LEVEL_COUNT,
				     .value = level,
				     .low_label = "easy",
				     .high_label = "hard",
				     .changed = controls->level_chosen,
				     .data = controls->shell->game};
	struct button_spec tools[TOOL_COUNT];

	controls->tools = stage_add_panel(&controls->shell->stage, Z_CARD + 1);
	layer_set_visible(panel_layer(controls->tools), false);
	panel_add_plate(controls->tools, area, ui->theme.background);
	area = rect_inset(area, int_min(gap, size_shorter(rect_size(area)) / 24));
	if (!settings_has(controls->shell->activity->settings, "size"))
		panel_add_slider(
			controls->tools,
			rect_take_top(&area,
				      int_min(ui->metrics.control,
					      (rect_height(area) - rows * gap) / (rows + 1)),
				      gap),
			&slider);

	struct grid_layout grid = grid_layout_fill(area, columns, rows, gap);

	for (int tool = 0; tool < TOOL_COUNT; tool++)
		tools[tool] = button_for(controls, tool);
	grid.count = TOOL_COUNT;
	grid.mirrored = ui->right_to_left;
	panel_add_tiles(controls->tools, &grid, tools, TOOL_COUNT, controls->buttons);
}

/* At a table they stand in the two bars, so that neither side has to reach across. */
static void add_pair(struct controls *controls, struct row_layout *bar)
{
	const struct ui *ui = controls->shell->ui;

	controls->pair = stage_add_panel(&controls->shell->stage, Z_CARD);
	if (ui->screen.is_table &&
	    rect_width(bar->rest) >= 2 * ui->metrics.control + ui->metrics.gap) {
		panel_face_both_sides(controls->pair);
		add_buttons(controls, row_layout_take_end(bar, int_min(rect_width(bar->rest),
								       ui->metrics.narrow_card)));
	} else {
		add_buttons(controls, placed(controls, layout_of(controls)->buttons));
	}
}

void controls_show(struct controls *controls, int level)
{
	struct stage *stage = &controls->shell->stage;
	const struct ui *ui = stage->ui;
	int shown = settings_choice(controls->shell->activity->settings, "controls");
	struct row_layout bar = {.rest = stage_near_side(stage).bar, .mirrored = ui->right_to_left};

	if (shown == CONTROLS_ALL)
		add_tools(controls, level);
	if (shown != CONTROLS_NONE)
		add_pair(controls, &bar);
	controls->words = puzzle_words_show(controls->shell,
					    ui->screen.is_table && rect_width(bar.rest) >=
									   ui->metrics.narrow_card);
}

void controls_set_lit(const struct controls *controls, enum puzzle_command command, bool lit)
{
	if (controls->buttons[command])
		button_set_lit(controls->buttons[command], lit);
}

void controls_set_enabled(const struct controls *controls, enum puzzle_command command,
			  bool enabled)
{
	if (controls->buttons[command])
		button_set_enabled(controls->buttons[command], enabled);
}

/* On a table, it keeps its place along the long side, and moves over to the visitor's edge. */
static struct rect tools_area(const struct controls *controls, enum rotation facing)
{
	struct rect area = placed(controls, layout_of(controls)->tools);
	struct stage_side side = stage_seen_from(&controls->shell->stage, facing);
	struct rect seen = turn_rect(side.from_screen, area);

	if (!controls->shell->ui->screen.is_table)
		return area;
	return turn_rect(side.to_screen,
			 rect_shift(seen, (struct point){0, side.room.y1 - seen.y1}));
}

void controls_open_tools(const struct controls *controls, bool open, enum rotation facing)
{
	if (!controls->tools)
		return;

	struct rect area = tools_area(controls, facing);

	layer_set_turn(panel_layer(controls->tools), turn_into(facing, area));
	layer_set_visible(panel_layer(controls->tools), open);
	puzzle_words_give_way(&controls->words, open ? area : (struct rect){0});
	controls_set_lit(controls, COMMAND_MORE, open);
}

bool controls_tools_cover_picture(const struct controls *controls)
{
	return rect_overlaps(layout_of(controls)->tools, layout_of(controls)->picture);
}

/* At the foot of `area`, if the story has left room. */
static void add_praise(const struct ui *ui, struct panel *panel, struct rect area, int move_count)
{
	g_autofree char *words = g_strdup_printf("%s %d", ui_label(ui, "moves"), move_count);
	bool roomy = size_shorter(rect_size(area)) >= ui->metrics.narrow_card;
	struct text praise = {.words = ui_label(ui, "solved"),
			      .role = roomy ? TEXT_DISPLAY : TEXT_HEADING,
			      .colour = ui->theme.on_background,
			      .down = ALIGN_END};
	struct text count = {.words = words,
			     .role = TEXT_BODY,
			     .colour = ui->theme.on_background_muted,
			     .down = ALIGN_END};

	if (rect_height(area) >= ui->metrics.large_control) {
		panel_add_text(panel, area, &count);
		area.y1 -= ui_measure_text(ui, &count, rect_size(area)).height;
	}
	area.y0 = int_max(area.y0, area.y1 - ui->metrics.large_control);
	if (rect_height(area) >= ui->metrics.near)
		panel_add_text(panel, area, &praise);
}

static void hide_controls(struct controls *controls)
{
	struct panel *panels[] = {controls->words.panel, controls->pair, controls->tools};

	for (size_t i = 0; i < G_N_ELEMENTS(panels); i++)
		if (panels[i])
			layer_set_visible(panel_layer(panels[i]), false);
	*controls = (struct controls){.shell = controls->shell, .command = controls->command};
}

void controls_show_story(struct controls *controls, bool offers_harder, bool praises,
			 int move_count, moment now)
{
	const struct ui *ui = controls->shell->ui;
	const struct settings *settings = controls->shell->activity->settings;
	struct rect place = placed(controls, layout_of(controls)->story);
	enum rotation facing = ui_facing(ui);
	struct rect whole = rect_of(size_rotate(rect_size(place), facing));
	struct rect area = whole;
	struct button_spec choices[] = {button_for(controls, COMMAND_AGAIN),
					button_for(controls, COMMAND_HARDER)};
	struct card_spec card = {.title = ui_text(ui, settings, "title"),
				 .text = ui_text(ui, settings, "text"),
				 .credit = ui_text(ui, settings, "credit"),
				 .buttons = choices,
				 .button_count = offers_harder ? 2 : 1};

	/* Whoever did it alone is ready for the next step. */
	choices[offers_harder && praises].look = BUTTON_PRIMARY;

	struct size own = ui_measure_card(ui, &card, rect_size(area));
	struct rect plate = {area.x0, area.y1 - own.height, area.x1, area.y1};
	struct panel *panel = stage_add_panel(&controls->shell->stage, Z_CARD);

	if (rect_width(area) - own.width >= ui->metrics.narrow_column) {
		plate.x0 = area.x1 - own.width;
		area.x1 = plate.x0 - ui->metrics.gap;
	} else {
		area.y1 = plate.y0 - ui->metrics.gap;
	}
	hide_controls(controls);
	layer_set_turn(panel_layer(panel), turn_into(facing, place));
	panel_add_card(panel, ui_mirror(ui, plate, whole), &card);
	if (praises)
		add_praise(ui, panel, ui_mirror(ui, area, whole), move_count);
	layer_set_opacity(panel_layer(panel), 0);
	layer_fade(ui, panel_layer(panel), 255, ui_timing(ui, now, STORY_FADE_MS, EASE_OUT));
}
