#include "activities/jigsaw/controls.h"

#include "activities/jigsaw/art.h"

enum { STORY_FADE_MS = 250 };

static struct button_spec button_for(const struct jigsaw_controls *controls,
				     enum jigsaw_command command)
{
	static const struct button_spec buttons[] = {
		[JIGSAW_HINT] = {.name = "hint", .icon = ICON_HINT},
		[JIGSAW_PEEK] = {.name = "peek", .icon = ICON_PEEK},
		[JIGSAW_AGAIN] = {.name = "play-again", .icon = ICON_AGAIN, .look = BUTTON_PRIMARY},
		[JIGSAW_MORE] = {.name = "harder", .icon = ICON_JIGSAW},
	};
	struct button_spec spec = buttons[command];

	spec.label = ui_label(controls->shell->ui, spec.name);
	spec.pressed = controls->obey;
	spec.data = controls->shell->game;
	spec.tag = command;
	return spec;
}

/* Returns whether there was room. The label goes only where it leaves plenty for the title. */
static bool add_tool(struct jigsaw_controls *controls, struct row_layout *row,
		     enum jigsaw_command command)
{
	const struct ui *ui = controls->shell->ui;
	struct button_spec spec = button_for(controls, command);
	struct size size = {ui_button_width(ui, &spec), ui->metrics.control};

	if (size_shorter(rect_size(row->rest)) < size.height)
		return false;
	if (rect_width(row->rest) - size.width < ui->metrics.wide_column)
		size.width = size.height;
	panel_add_button(controls->tools, rect_centred(size, row_layout_take_end(row, size.width)),
			 &spec);
	return true;
}

void jigsaw_controls_show_tools(struct jigsaw_controls *controls)
{
	struct stage *stage = &controls->shell->stage;
	const struct jigsaw_art *art = controls->shell->art;
	struct stage_side side = stage_seen_from(stage, screen_near_facing(&stage->ui->screen));
	struct row_layout bar = {.rest = side.bar,
				 .gap = stage->ui->metrics.gap,
				 .mirrored = stage->ui->right_to_left};
	struct row_layout strip = {.rest = art->strip, .gap = bar.gap, .mirrored = bar.mirrored};

	controls->tools = stage_add_panel(stage, Z_CARD);
	panel_face(controls->tools, side.facing);
	for (int tool = art->spec.has_guide ? JIGSAW_HINT : JIGSAW_PEEK; tool >= JIGSAW_HINT;
	     tool--)
		if (!add_tool(controls, &bar, tool))
			add_tool(controls, &strip, tool);
}

/* The card, and a word of praise above it where there is room. Both keep close to a picture that is
 * above them, and level with one that is beside them. */
static void add_story(struct jigsaw_controls *controls, struct rect room, bool is_below,
		      bool offers_more)
{
	const struct ui *ui = controls->shell->ui;
	const struct settings *settings = controls->shell->activity->settings;
	struct button_spec choices[] = {button_for(controls, JIGSAW_AGAIN),
					button_for(controls, JIGSAW_MORE)};
	struct card_spec card = {.title = ui_text(ui, settings, "title"),
				 .text = ui_text(ui, settings, "text"),
				 .credit = ui_text(ui, settings, "credit"),
				 .buttons = choices,
				 .button_count = offers_more ? 2 : 1};
	struct text praise = {.words = ui_label(ui, "jigsaw-won"),
			      .role = TEXT_HEADING,
			      .colour = ui->theme.on_background,
			      .across = ALIGN_CENTRE};
	struct size size = ui_measure_card(ui, &card, rect_size(room));
	struct size spare = {rect_width(room), rect_height(room) - size.height - ui->metrics.gap};
	int praise_height = spare.height < ui->metrics.control
				    ? 0
				    : ui_measure_text(ui, &praise, spare).height + ui->metrics.gap;

	if (!is_below)
		room.y0 += (rect_height(room) - size.height - praise_height) / 2;
	if (praise_height)
		panel_add_text(controls->story, rect_take_top(&room, praise_height, 0), &praise);
	panel_add_card(controls->story, rect_centred(size, rect_take_top(&room, size.height, 0)),
		       &card);
}

void jigsaw_controls_show_story(struct jigsaw_controls *controls, bool offers_more, moment due)
{
	struct stage *stage = &controls->shell->stage;
	const struct jigsaw_art *art = controls->shell->art;
	struct rect aside = ui_mirror(stage->ui, art->ending.aside, art->table);
	enum rotation facing = ui_facing(stage->ui);

	if (controls->tools)
		layer_set_visible(panel_layer(controls->tools), false);
	controls->story = stage_add_panel(stage, Z_CARD);
	controls->story_due = due;

	struct layer *layer = panel_layer(controls->story);

	layer_set_turn(layer, turn_into(facing, aside));
	add_story(controls, rect_of(size_rotate(rect_size(aside), facing)),
		  facing == ROTATE_0 && aside.y0 >= art->ending.picture.y1, offers_more);
	if (!due)
		return;
	layer_set_visible(layer, false);
	layer_set_opacity(layer, 0);
	layer_fade(stage->ui, layer, 255, ui_timing(stage->ui, due, STORY_FADE_MS, EASE_OUT));
}

void jigsaw_controls_update(struct jigsaw_controls *controls, moment now)
{
	if (controls->story)
		layer_set_visible(panel_layer(controls->story),
				  ui_is_due(controls->shell->ui, controls->story_due, now));
}
