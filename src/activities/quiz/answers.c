#include "activities/quiz/answers.h"

#include "ui/lazy_picture.h"
#include "ui/widget.h"

enum { Z_FRAMES = Z_GAME, Z_TILES, Z_MARKS };
enum { GROW_MS = 600 };

/* An answer that must shrink by more percent than this does so alone. */
enum { MOST_SHARED = 30 };

static const struct asset *picture_of(const struct ui *ui, const struct asked *asked, int tile)
{
	return settings_text_picture(asked->question->settings, answer_key(asked->answers[tile]),
				     ui->language);
}

/* It has no words if the answer is a picture. */
static struct text text_of(const struct ui *ui, const struct asked *asked, int tile,
			   enum text_role role)
{
	const char *words =
		ui_text(ui, asked->question->settings, answer_key(asked->answers[tile]));

	return (struct text){.words = words && !picture_of(ui, asked, tile) ? words : "",
			     .role = role,
			     .colour = ui->theme.on_panel,
			     .down = ALIGN_CENTRE};
}

bool answers_have_pictures(const struct ui *ui, const struct asked *asked)
{
	for (int i = 0; i < asked->answer_count; i++)
		if (picture_of(ui, asked, i))
			return true;
	return false;
}

static int percent_width(const struct ui *ui)
{
	return (int)(5 * ui_capital(ui, TEXT_BUTTON));
}

/* Words have the mark before them. In a poll, the bar runs beneath them. */
static void plan_row(struct answer_tile *tile, const struct ui *ui, bool is_poll)
{
	const struct metrics *metrics = &ui->metrics;
	int pad = int_min(metrics->padding, rect_height(tile->area) / 12);
	int air = int_clamp(rect_width(tile->area) / 32, metrics->gap, metrics->wide_gap);
	struct row_layout row = {.rest = {tile->area.x0 + air, tile->area.y0 + pad,
					  tile->area.x1 - air, tile->area.y1 - pad},
				 .gap = air,
				 .mirrored = ui->right_to_left};
	int side =
		int_min(metrics->badge, int_min(rect_height(row.rest), rect_width(row.rest) / 6));

	tile->mark = row_layout_take_start(&row, side);
	if (is_poll) {
		tile->bar = rect_take_foot(&row.rest,
					   int_min(metrics->gauge, rect_height(row.rest) / 6), 0);
		tile->bar = rect_shift(tile->bar, (struct point){0, -pad / 2});
		row.rest.y1 = tile->bar.y0;
		tile->percent = row_layout_take_end(
			&row, int_min(percent_width(ui), rect_width(row.rest) / 3));
	}
	tile->content = row.rest;
}

/* A picture has the mark in its tile's corner. In a poll, a strip beneath it holds that and the
 * bar. */
static void plan_picture(struct answer_tile *tile, const struct ui *ui, bool is_poll)
{
	const struct metrics *metrics = &ui->metrics;
	int pad = int_min(metrics->gap, size_shorter(rect_size(tile->area)) / 20);

	tile->content = rect_inset(tile->area, pad);

	int side = int_min(metrics->badge, size_shorter(rect_size(tile->content)) / 4);
	struct rect above = tile->content;
	struct row_layout row = {.rest = rect_take_foot(&above, side, pad),
				 .gap = pad,
				 .mirrored = ui->right_to_left};

	if (is_poll)
		tile->content = above;
	tile->mark = row_layout_take_start(&row, side);
	tile->percent =
		row_layout_take_end(&row, int_min(percent_width(ui), rect_width(row.rest) / 2));
	tile->bar = rect_centred(
		(struct size){rect_width(row.rest), int_min(metrics->gauge, side / 2)}, row.rest);
}

/* Of the tallest answer's words, on a row of this width. */
static int words_height(const struct ui *ui, const struct asked *asked, enum text_role role,
			int width)
{
	struct answer_tile tile = {.area = {0, 0, width, ui->metrics.large_control}};
	int height = 0;

	plan_row(&tile, ui, !asked->right);
	for (int i = 0; i < asked->answer_count; i++) {
		struct text text = text_of(ui, asked, i, role);
		struct size room = {int_max(rect_width(tile.content), 1), SCREEN_MAX_SIDE};

		height = int_max(height, ui_measure_text(ui, &text, room).height);
	}
	return height;
}

/* Short answers are bold, like buttons, and sentences are not. */
static enum text_role role_of(const struct ui *ui, const struct asked *asked, int width)
{
	return words_height(ui, asked, TEXT_HEADING, width) < 3 * ui_capital(ui, TEXT_HEADING)
		       ? TEXT_HEADING
		       : TEXT_BODY;
}

static int row_height(const struct ui *ui, const struct asked *asked, int width)
{
	return int_max(words_height(ui, asked, role_of(ui, asked, width), width) +
			       4 * ui->metrics.gap,
		       ui->metrics.control * 7 / 4);
}

int answers_height(const struct ui *ui, const struct asked *asked, int width)
{
	return asked->answer_count * (row_height(ui, asked, width) + ui->metrics.wide_gap) -
	       ui->metrics.wide_gap;
}

/* Words go in one column, unless its rows would be too low for a finger. */
static struct grid_layout plan_grid(const struct ui *ui, const struct asked *asked,
				    struct rect area)
{
	const struct metrics *metrics = &ui->metrics;
	int count = asked->answer_count;
	int gap = rect_height(area) < metrics->column ? metrics->gap : metrics->wide_gap;
	struct grid_layout grid = grid_layout_fill(area, 1, count, gap);

	if (answers_have_pictures(ui, asked)) {
		grid = grid_layout_fit(area, count, gap);
		grid.cell.height = int_min(grid.cell.height, grid.cell.width * 5 / 4);
		grid.cell.width = int_min(grid.cell.width, grid.cell.height * 3 / 2);
	} else {
		if (grid.cell.height < metrics->control * 9 / 10)
			grid = grid_layout_fill(area, 2, divide_up(count, 2), gap);
		grid.cell.height =
			int_min(grid.cell.height, row_height(ui, asked, grid.cell.width));
	}
	grid.count = count;
	grid.mirrored = ui->right_to_left;
	return grid;
}

static void fill_tile(struct answer_tiles *tiles, const struct answer_tile *tile,
		      const struct asset *picture, const struct text *text)
{
	const struct ui *ui = tiles->sheet->stage.ui;

	panel_add_plate_as(tiles->faces, tile->area, ui->theme.panel, TOUCH_THROUGH);
	if (!rect_overlaps(tile->mark, tile->content))
		panel_add_mark(tiles->marks, tile->mark, MARK_OPEN, ui->theme.on_panel_muted);
	if (picture)
		lazy_picture_load(
			&tiles->sheet->stage,
			&(struct lazy_picture_spec){.asset = picture,
						    .room = rect_size(tile->content),
						    .radius = ui->metrics.small_radius,
						    .layer = panel_layer(tiles->faces),
						    .centre = rect_centre(tile->content)});
	else
		panel_add_text(tiles->faces, tile->content, text);
}

void answers_show(struct answer_tiles *tiles, struct quiz_sheet *sheet, const struct asked *asked,
		  struct rect area)
{
	const struct ui *ui = sheet->stage.ui;
	struct grid_layout grid = plan_grid(ui, asked, area);
	bool has_pictures = answers_have_pictures(ui, asked);
	enum text_role role = role_of(ui, asked, grid.cell.width);
	struct text texts[MAX_ANSWERS];

	*tiles = (struct answer_tiles){.sheet = sheet,
				       .count = asked->answer_count,
				       .frame = grid.gap * 2 / 5,
				       .frames = quiz_sheet_add_panel(sheet, Z_FRAMES),
				       .faces = quiz_sheet_add_panel(sheet, Z_TILES),
				       .marks = quiz_sheet_add_panel(sheet, Z_MARKS),
				       .results = quiz_sheet_add_panel(sheet, Z_MARKS)};
	for (int i = 0; i < tiles->count; i++) {
		tiles->all[i].area = grid_layout_cell(&grid, i);
		texts[i] = text_of(ui, asked, i, role);
		texts[i].across = has_pictures ? ALIGN_CENTRE : ALIGN_START;
		if (has_pictures)
			plan_picture(&tiles->all[i], ui, !asked->right);
		else
			plan_row(&tiles->all[i], ui, !asked->right);
	}
	ui_match_texts(ui, texts, tiles->count, rect_size(tiles->all[0].content), MOST_SHARED,
		       MOST_SHARED);
	for (int i = 0; i < tiles->count; i++)
		fill_tile(tiles, &tiles->all[i], picture_of(ui, asked, i), &texts[i]);
}

void answers_mark(struct answer_tiles *tiles, const struct asked *asked)
{
	const struct ui *ui = tiles->sheet->stage.ui;

	layer_clear(panel_layer(tiles->marks));
	for (int i = 0; i < tiles->count; i++) {
		const struct answer_tile *tile = &tiles->all[i];
		enum answer_mark mark = asked->answers[i] == asked->right   ? MARK_RIGHT
					: asked->answers[i] == asked->given ? mark_of(asked)
									    : MARK_OPEN;

		if (mark == MARK_OPEN)
			continue;
		panel_add_plate_as(tiles->frames, rect_inset(tile->area, -tiles->frame),
				   mark_colour(&ui->theme, mark), TOUCH_THROUGH);
		panel_add_mark(tiles->marks, tile->mark, mark, 0);
	}
}

static void add_result(struct answer_tiles *tiles, struct answer_tile *tile, int share)
{
	const struct theme *theme = &tiles->sheet->stage.ui->theme;
	struct layer *layer = panel_layer(tiles->results);
	g_autofree char *words = g_strdup_printf("%d%%", share);

	tile->share = share;
	layer_add_solid(layer, tile->bar, colour_mix(theme->panel, theme->on_panel, 36));
	tile->fill = layer_add_solid(layer, tile->bar, theme->on_panel);
	panel_add_text(tiles->results, tile->percent,
		       &(struct text){.words = words,
				      .role = TEXT_BUTTON,
				      .colour = theme->on_panel,
				      .across = ALIGN_END,
				      .down = ALIGN_CENTRE});
}

static void grow_bar(const struct ui *ui, const struct answer_tile *tile, double growth)
{
	struct rect filled = tile->bar;

	filled.x1 = filled.x0 + (int)ceil(rect_width(filled) * growth * tile->share / 100);
	sprite_set_source(tile->fill, rect_of(rect_size(filled)));
	sprite_move(tile->fill, rect_origin(ui_mirror(ui, filled, tile->bar)));
}

void answers_show_votes(struct answer_tiles *tiles, const int64_t *votes, moment now)
{
	const struct ui *ui = tiles->sheet->stage.ui;
	int shares[MAX_ANSWERS];
	bool is_new = false;

	share_out_percent(votes, tiles->count, shares);
	for (int i = 0; i < tiles->count; i++)
		is_new |= shares[i] != tiles->all[i].share;
	if (is_new) {
		layer_clear(panel_layer(tiles->results));
		for (int i = 0; i < tiles->count; i++)
			add_result(tiles, &tiles->all[i], shares[i]);
		tween_to(&tiles->growth, 1, ui_timing(ui, now, GROW_MS, EASE_OUT));
	}
	for (int i = 0; i < tiles->count && tiles->all[i].fill; i++)
		grow_bar(ui, &tiles->all[i], ui_follow(ui, &tiles->growth, now));
}
