#include "activities/jigsaw/controls.h"

#include "activities/jigsaw/art.h"
#include "ui/wall_label.h"

enum { STORY_FADE_MS = 250 };

/* From the win to a quiet frame in which to draw the story: after the snap, before the reveal. */
enum { STORY_DRAWN_MS = 130 };

static struct button_spec button_for(const struct jigsaw_controls *controls,
				     enum jigsaw_command command)
{
	static const struct button_spec buttons[] = {
		[JIGSAW_HINT] = {.name = "hint", .icon = ICON_HINT},
		[JIGSAW_PEEK] = {.name = "peek", .icon = ICON_PEEK},
		[JIGSAW_AGAIN] = {.name = "play-again", .icon = ICON_AGAIN, .look = BUTTON_PRIMARY},
		[JIGSAW_MORE] = {.name = "more-pieces", .icon = ICON_JIGSAW},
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
	struct size size = {ui_button_width(ui, &spec),
			    int_min(ui->metrics.control, rect_height(row->rest))};

	if (size.height <= 0 || rect_width(row->rest) < size.height)
		return false;
	if (rect_width(row->rest) - size.width < ui->metrics.wide_column)
		size.width = size.height;
	panel_add_button(controls->tools, rect_centred(size, row_layout_take_end(row, size.width)),
			 &spec);
	return true;
}

/* From the end of the bar inwards, or in the strip where the bar is full. */
static void add_tools(struct jigsaw_controls *controls, enum jigsaw_command outermost,
		      enum jigsaw_command innermost)
{
	struct stage *stage = &controls->shell->stage;
	const struct jigsaw_art *art = controls->shell->art;
	struct stage_side side = stage_near_side(stage);
	struct row_layout bar = {.rest = side.bar,
				 .gap = stage->ui->metrics.gap,
				 .mirrored = stage->ui->right_to_left};
	struct row_layout strip = {.rest = art->strip, .gap = bar.gap, .mirrored = bar.mirrored};

	controls->tools = stage_add_panel(stage, Z_CARD);
	panel_face_both_sides(controls->tools);
	for (int tool = outermost; tool >= (int)innermost; tool--)
		if (!add_tool(controls, &bar, tool))
			add_tool(controls, &strip, tool);
	wall_label_make_way(stage);
}

/* A bare title gives its place in the bar to the step buttons, rather than lie on the pieces. */
static bool has_room_for_label(const struct shell *shell)
{
	const struct jigsaw_art *art = shell->art;
	const struct ui *ui = shell->ui;

	return !rect_is_empty(art->strip) || ui->screen.is_table ||
	       settings_has(shell->activity->settings, "credit") ||
	       rect_width(shell->stage.bar) >= 3 * ui->metrics.control;
}

void jigsaw_controls_show(struct jigsaw_controls *controls)
{
	struct shell *shell = controls->shell;
	const struct jigsaw_art *art = shell->art;

	/* The label would hide pieces, so it keeps off the table even if it must shrink. */
	panel_claim(stage_add_panel(&shell->stage, Z_GAME), art->table);
	add_tools(controls, art->spec.has_guide ? JIGSAW_HINT : JIGSAW_PEEK, JIGSAW_HINT);
	if (has_room_for_label(shell))
		wall_label_show(&shell->stage, shell->activity, NULL);
}

/* The card, and a word of praise above it where there is room. Both keep close to a picture that is
 * above them, and level with one that is beside them. */
static void add_story(struct jigsaw_controls *controls, const struct card_spec *card,
		      struct rect room, bool is_below)
{
	const struct ui *ui = controls->shell->ui;
	struct text praise = {.words = ui_label(ui, "jigsaw-won"),
			      .role = TEXT_HEADING,
			      .colour = ui->theme.on_background,
			      .across = ALIGN_CENTRE};
	struct size size = ui_measure_card(ui, card, rect_size(room));
	struct size spare = {rect_width(room), rect_height(room) - size.height - ui->metrics.gap};
	int praise_height = spare.height < ui->metrics.control
				    ? 0
				    : ui_measure_text(ui, &praise, spare).height + ui->metrics.gap;

	if (!is_below)
		room.y0 += (rect_height(room) - size.height - praise_height) / 2;
	if (praise_height)
		panel_add_text(controls->story, rect_take_top(&room, praise_height, 0), &praise);
	panel_add_card(controls->story, rect_centred(size, rect_take_top(&room, size.height, 0)),
		       card);
}

static void fade_in(const struct ui *ui, struct panel *panel, moment due)
{
	if (!panel || !due)
		return;
	layer_set_visible(panel_layer(panel), false);
	layer_set_opacity(panel_layer(panel), 0);
	layer_fade(ui, panel_layer(panel), 255, ui_timing(ui, due, STORY_FADE_MS, EASE_OUT));
}

/* A small card is left to the story: the wall label has the title and the credit, and the buttons
 * go where the tools were, if they are sure of room there. */
static void draw_story(struct jigsaw_controls *controls)
{
	bool offers_more = controls->offers_more;
	struct ui *ui = controls->shell->ui;
	const struct settings *settings = controls->shell->activity->settings;
	const struct jigsaw_art *art = controls->shell->art;
	struct rect aside = ui_mirror(ui, art->ending.aside, art->table);
	enum rotation facing = controls->winner;
	struct button_spec choices[] = {button_for(controls, JIGSAW_AGAIN),
					button_for(controls, JIGSAW_MORE)};
	struct card_spec card = {.text = ui_text(ui, settings, "text"),
				 .buttons = choices,
				 .button_count = offers_more ? 2 : 1};

	if (!card.text ||
	    rect_area(aside) >= rect_area(rect_of(size_square(ui->metrics.narrow_column)))) {
		card.title = ui_text(ui, settings, "title");
		card.credit = ui_text(ui, settings, "credit");
	} else if (!rect_is_empty(art->strip)) {
		card.button_count = 0;
		add_tools(controls, offers_more ? JIGSAW_MORE : JIGSAW_AGAIN, JIGSAW_AGAIN);
	}
	controls->story = stage_add_panel(&controls->shell->stage, Z_CARD);
	layer_set_turn(panel_layer(controls->story), turn_into(facing, aside));
	add_story(controls, &card, rect_of(size_rotate(rect_size(aside), facing)),
		  facing == ROTATE_0 && aside.y0 >= art->ending.picture.y1);
	fade_in(ui, controls->story, controls->story_due);
	fade_in(ui, controls->tools, controls->story_due);
}

void jigsaw_controls_show_story(struct jigsaw_controls *controls, bool offers_more, moment due,
				moment now)
{
	if (controls->tools)
		layer_set_visible(panel_layer(controls->tools), false);
	controls->tools = NULL;
	controls->offers_more = offers_more;
	controls->winner = ui_facing(controls->shell->ui);
	controls->story_due = due;
	if (due)
		controls->drawing_due = now + millis(STORY_DRAWN_MS);
	else
		draw_story(controls);
}

void jigsaw_controls_update(struct jigsaw_controls *controls, moment now)
{
	if (!controls->story && controls->drawing_due &&
	    ui_is_due(controls->shell->ui, controls->drawing_due, now))
		draw_story(controls);
	if (!controls->story || !ui_is_due(controls->shell->ui, controls->story_due, now))
		return;
	layer_set_visible(panel_layer(controls->story), true);
	if (controls->tools)
		layer_set_visible(panel_layer(controls->tools), true);
}
