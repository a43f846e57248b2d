#include "ui/player_controls.h"

#include "ui/viewer_controls.h"

/* The width of the seek bar, in controls: enough for the row to stand apart from the kiosk's own
 * buttons, and the least. For that it leaves the kiosk's bar, and then does without buttons. */
enum { USUAL_SEEK_BAR = 5, LEAST_SEEK_BAR = 3 };

/* Play and pause have one place, so the focus stays as each gives way to the other. */
enum { PLAY_PANEL, PAUSE_PANEL, REST_PANEL, PANELS };

struct player_controls {
	struct panel *panels[PANELS];
	struct seek_bar *bar;
	struct button *subtitles; /* or NULL */
};

static const struct {
	const char *name;
	enum icon icon;
	enum button_look look;
} buttons[] = {
	[PLAYER_PLAY] = {.name = "play", .icon = ICON_PLAY, .look = BUTTON_PRIMARY},
	[PLAYER_PAUSE] = {.name = "pause", .icon = ICON_PAUSE, .look = BUTTON_PRIMARY},
	[PLAYER_REPLAY] = {.name = "replay", .icon = ICON_AGAIN},
	[PLAYER_SUBTITLES] = {.name = "subtitles", .icon = ICON_SUBTITLES},
	[PLAYER_CLOSE] = {.name = "close", .icon = ICON_CLOSE},
	[PLAYER_ENLARGE] = {.name = "enlarge", .icon = ICON_EXPAND},
};

static struct button *add_button(struct panel *panel, struct rect area, enum player_command command,
				 const struct player_controls_spec *spec)
{
	return panel_add_button(panel, area,
				&(struct button_spec){.look = buttons[command].look,
						      .icon = buttons[command].icon,
						      .name = buttons[command].name,
						      .pressed = spec->obey,
						      .data = spec->bar.data,
						      .tag = (int)command});
}

/* Empty if the seek bar needs the room. */
static struct rect take_if_spare(struct row_layout *row, int side, bool is_at_end)
{
	if (rect_width(row->rest) < (LEAST_SEEK_BAR + 1) * side)
		return (struct rect){0};
	return (is_at_end ? row_layout_take_end : row_layout_take_start)(row, side);
}

static void fill_row(struct player_controls *controls, struct row_layout row, int side,
		     const struct player_controls_spec *spec)
{
	struct panel *rest = controls->panels[REST_PANEL];
	struct rect play = row_layout_take_start(&row, side);
	bool has_last = spec->can_close || spec->is_inset;
	struct rect last = has_last ? row_layout_take_end(&row, side) : (struct rect){0};
	struct rect replay = take_if_spare(&row, side, false);
	struct rect subtitles =
		spec->has_subtitles ? take_if_spare(&row, side, true) : (struct rect){0};

	add_button(controls->panels[PLAY_PANEL], play, PLAYER_PLAY, spec);
	add_button(controls->panels[PAUSE_PANEL], play, PLAYER_PAUSE, spec);
	if (!rect_is_empty(replay))
		add_button(rest, replay, PLAYER_REPLAY, spec);
	controls->bar = panel_add_seek_bar(rest, row.rest, &spec->bar);
	if (!rect_is_empty(subtitles))
		controls->subtitles = add_button(rest, subtitles, PLAYER_SUBTITLES, spec);
	if (has_last)
		add_button(rest, last, spec->is_inset ? PLAYER_ENLARGE : PLAYER_CLOSE, spec);
}

static struct row_layout take_row(const struct stage *stage, struct rect *room,
				  const struct player_controls_spec *spec)
{
	const struct metrics *metrics = &stage->ui->metrics;
	int buttons_width =
		(2 + spec->can_close + spec->has_subtitles) * (metrics->control + metrics->gap);
	struct row_layout row =
		viewer_controls_row(stage, room, buttons_width + LEAST_SEEK_BAR * metrics->control);
	int spare = rect_width(row.rest) - buttons_width - USUAL_SEEK_BAR * metrics->control;
	int apart = rect_equal(*room, stage->room) ? int_clamp(spare / 2, 0, metrics->near) : 0;

	row.rest.x0 += apart;
	row.rest.x1 -= apart;
	return row;
}

/* Beneath the film, and wider than a narrow one. The far side of a table has no room there, so its
 * row lies on the film. */
static struct row_layout take_inset_row(const struct stage *stage, struct rect *room,
					enum rotation facing)
{
	const struct metrics *metrics = &stage->ui->metrics;
	struct stage_side side = stage_seen_from(stage, facing);
	struct rect area = turn_rect(side.from_screen, *room);

	area.y1 += facing == ROTATE_0 ? metrics->control + metrics->half_gap : -metrics->half_gap;

	struct rect foot = rect_take_foot(&area, metrics->control, 0);
	int width = int_min(int_max(rect_width(foot) - (facing != ROTATE_0) * metrics->gap,
				    (2 + LEAST_SEEK_BAR) * metrics->control),
			    side.size.width);
	int left = int_clamp(rect_centre(foot).x - width / 2, 0, side.size.width - width);

	if (facing != ROTATE_0)
		*room = turn_rect(side.to_screen, area);
	return (struct row_layout){.rest = {left, foot.y0, left + width, foot.y1},
				   .gap = metrics->half_gap,
				   .mirrored = stage->ui->right_to_left};
}

struct player_controls *stage_add_player_controls(struct stage *stage, struct rect *room,
						  const struct player_controls_spec *spec)
{
	struct player_controls *controls = stage_allocate(stage, 1, sizeof *controls);
	struct row_layout row = spec->is_inset ? take_inset_row(stage, room, spec->facing)
					       : take_row(stage, room, spec);

	for (int i = 0; i < PANELS; i++) {
		controls->panels[i] = stage_add_panel(stage, spec->z);
		if (spec->is_inset)
			panel_face(controls->panels[i], spec->facing);
		else
			panel_face_both_sides(controls->panels[i]);
	}
	fill_row(controls, row, stage->ui->metrics.control, spec);
	return controls;
}

moment player_controls_show(struct player_controls *controls, struct player_controls_state state)
{
	bool is_playing = state.playback == PLAYBACK_PLAYING;

	for (int i = 0; i < PANELS; i++)
		layer_set_opacity(panel_layer(controls->panels[i]), state.opacity);
	layer_set_visible(panel_layer(controls->panels[PLAY_PANEL]), !is_playing);
	layer_set_visible(panel_layer(controls->panels[PAUSE_PANEL]), is_playing);
	layer_set_visible(panel_layer(controls->panels[REST_PANEL]), state.opacity);
	if (controls->subtitles)
		button_set_lit(controls->subtitles, state.shows_subtitles);
	return state.opacity ? seek_bar_show(controls->bar, state.position) : NEVER;
}

bool player_controls_are_held(const struct player_controls *controls)
{
	return seek_bar_is_held(controls->bar);
}
