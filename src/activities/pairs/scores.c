#include "activities/pairs/scores.h"

#include "ui/widget.h"

/* A side that is this many controls high has a row for each player, and room for the result. */
enum { TALL_SIDE = 8 };

struct scores {
	struct stage *stage;
	struct pairs_round *round;
	struct panel *buttons;
	struct button *choices[MAX_PLAYERS];
	struct rect area, result;
	bool is_stacked;

	struct panel *rows;
	struct {
		int found, player;
		bool has_two_players;
	} shown;
};

static struct image *badge_image(const struct ui *ui, int player, int side)
{
	return KEPT_IMAGE(ui, player_badge(&ui->theme, player, side), "player %d %d", player, side);
}

static struct bitmap draw_place(const struct theme *theme, int side, bool is_filled)
{
	struct bitmap place = bitmap_create(size_square(side));
	struct rect disc = rect_inset(rect_of(place.size), side / (is_filled ? 10 : 4));

	if (is_filled)
		shape_rounded(&place, disc, rect_width(disc) / 2, theme->on_raised);
	else
		shape_outline(&place, disc, rect_width(disc) / 2, side / 24 + 1,
			      theme->on_background_muted);
	return place;
}

static void add_centred(struct panel *panel, struct image *image, struct rect area)
{
	layer_add_sprite(panel_layer(panel), image,
			 rect_origin(rect_centred(image_size(image), area)));
}

/* A place for each pair, which fills as the player finds one. */
static void add_pips(struct scores *scores, int player, struct rect area)
{
	const struct ui *ui = scores->stage->ui;
	int score = round_score(scores->round, player);
	struct grid_layout grid = grid_layout_fit(area, scores->round->card_count / 2, 1);
	int side = int_clamp(size_shorter(grid.cell), 2, ui->metrics.near);

	grid.mirrored = ui->right_to_left;
	for (int i = 0; i < grid.count; i++)
		add_centred(scores->rows,
			    KEPT_IMAGE(ui, draw_place(&ui->theme, side, i < score),
				       "pair's place %d %d", side, i < score),
			    grid_layout_cell(&grid, i));
}

/* Whether it is this player's turn or, at the end, nobody has more. */
static bool is_lit(const struct pairs_round *round, int player)
{
	if (round_is_over(round))
		return round_score(round, player) >= round_score(round, !player);
	return round->player == player;
}

/* The lit player has a frame, and a hand or a tick beside their sign. */
static void add_player(struct scores *scores, int player, struct rect area)
{
	const struct ui *ui = scores->stage->ui;
	const struct theme *theme = &ui->theme;
	bool lit = is_lit(scores->round, player);
	struct rect inner = rect_inset(area, ui->metrics.line);
	struct row_layout row = {.rest = rect_inset(inner, ui->metrics.line),
				 .gap = ui->metrics.half_gap,
				 .mirrored = ui->right_to_left};
	int side = int_max(int_min(rect_height(row.rest), rect_width(row.rest) / 4), 2);
	enum icon icon = round_is_over(scores->round) ? ICON_TICK : ICON_HAND;

	if (lit)
		panel_add_plate_as(scores->rows, area, theme->accent, TOUCH_THROUGH);
	panel_add_plate_as(scores->rows, inner, theme->raised, TOUCH_THROUGH);
	add_centred(scores->rows, badge_image(ui, player, side), row_layout_take_start(&row, side));

	struct rect sign = row_layout_take_end(&row, side);

	if (lit)
		add_centred(scores->rows,
			    KEPT_IMAGE(ui,
				       badge_render(side, icon, theme->on_raised, theme->raised),
				       "turn %d %d", icon, side),
			    sign);
	add_pips(scores, player, row.rest);
}

static void add_result(struct scores *scores)
{
	const struct ui *ui = scores->stage->ui;
	bool is_draw = is_lit(scores->round, 0) && is_lit(scores->round, 1);
	struct row_layout row = {
		.rest = scores->result, .gap = ui->metrics.gap, .mirrored = ui->right_to_left};
	int side = rect_height(row.rest);

	for (int i = 0; i < MAX_PLAYERS; i++)
		if (is_lit(scores->round, i))
			add_centred(scores->rows, badge_image(ui, i, side),
				    row_layout_take_start(&row, side));
	panel_add_text(
		scores->rows, row.rest,
		&(struct text){.words = ui_label(ui, is_draw ? "pairs-draw" : "pairs-winner"),
			       .role = TEXT_HEADING,
			       .colour = ui->theme.on_background,
			       .down = ALIGN_CENTRE});
}

static void build_rows(struct scores *scores)
{
	struct ui *ui = scores->stage->ui;
	struct grid_layout grid =
		grid_layout_fill(scores->area, scores->is_stacked ? 1 : 2,
				 scores->is_stacked ? 2 : 1, ui->metrics.half_gap);
	struct rect row = scores->area;

	panel_destroy(scores->rows);
	scores->rows = panel_create(ui, Z_GAME + 1);
	/* A lone player's row gives its place to the ending's card. */
	if (round_is_over(scores->round) && !scores->round->has_two_players)
		return;
	panel_claim(scores->rows, rect_union(scores->area, scores->result));
	grid.mirrored = ui->right_to_left;
	if (!scores->round->has_two_players) {
		row.y0 = row.y1 - grid.cell.height;
		panel_add_plate_as(scores->rows, row, ui->theme.raised, TOUCH_THROUGH);
		add_pips(scores, 0, rect_inset(row, ui->metrics.line));
		return;
	}
	for (int i = 0; i < MAX_PLAYERS; i++)
		add_player(scores, i, grid_layout_cell(&grid, i));
	if (round_is_over(scores->round) && scores->is_stacked)
		add_result(scores);
}

void scores_follow(struct scores *scores)
{
	const struct pairs_round *round = scores->round;

	if (scores->rows && scores->shown.found == round->found &&
	    scores->shown.player == round->player &&
	    scores->shown.has_two_players == round->has_two_players)
		return;
	scores->shown.found = round->found;
	scores->shown.player = round->player;
	scores->shown.has_two_players = round->has_two_players;
	build_rows(scores);
	for (int i = 0; i < MAX_PLAYERS; i++)
		button_set_lit(scores->choices[i], i == round->has_two_players);
	/* The ending's button takes their place. */
	layer_set_visible(panel_layer(scores->buttons), !round_is_over(round));
}

static void choose_players(void *round, int count, moment now G_GNUC_UNUSED)
{
	round_set_players(round, count);
}

/* In the bar if they fit there, and then on both sides of a table. */
static void add_buttons(struct scores *scores, struct rect *side)
{
	const struct stage *stage = scores->stage;
	const struct metrics *metrics = &stage->ui->metrics;
	struct size size = {2 * metrics->control + metrics->gap, metrics->control};
	struct rect row = stage_near_side(stage).bar;

	if (rect_width(row) >= size.width && rect_height(row) >= size.height)
		panel_face_both_sides(scores->buttons);
	else
		row = rect_take_foot(side, size.height, metrics->gap);
	size.width = int_min(size.width, rect_width(row));

	struct grid_layout grid = grid_layout_fill(rect_centred(size, row), 2, 1, metrics->gap);

	grid.mirrored = stage->ui->right_to_left;
	for (int i = 0; i < MAX_PLAYERS; i++)
		scores->choices[i] = panel_add_button(
			scores->buttons, grid_layout_cell(&grid, i),
			&(struct button_spec){.icon = i ? ICON_TWO_PLAYERS : ICON_ONE_PLAYER,
					      .name = i ? "two-players" : "one-player",
					      .pressed = choose_players,
					      .data = scores->round,
					      .tag = i + 1});
}

static void scores_finish(void *scores)
{
	panel_destroy(((struct scores *)scores)->rows);
}

struct scores *scores_show(struct stage *stage, struct pairs_round *round, struct rect *side)
{
	const struct metrics *metrics = &stage->ui->metrics;
	struct scores *scores = stage_allocate(stage, 1, sizeof *scores);

	*scores = (struct scores){.stage = stage,
				  .round = round,
				  .buttons = stage_add_panel(stage, Z_GAME + 2),
				  .is_stacked = rect_height(*side) >= TALL_SIDE * metrics->control};
	add_buttons(scores, side);
	scores->area = rect_take_foot(
		side, scores->is_stacked ? 2 * metrics->control : metrics->name_band, metrics->gap);
	if (scores->is_stacked)
		scores->result = rect_take_foot(side, metrics->badge, metrics->gap);
	scores_follow(scores);
	return stage_own(stage, scores, scores_finish);
}
