#include "activities/puzzle/words.h"

#include "activities/puzzle/art.h"
#include "ui/wall_label.h"

/* `rest` is what is left of `whole`, before any mirroring. */
struct words_layout {
	const struct shell *shell;
	struct puzzle_words shown;
	struct quarter_turn turn;
	struct rect whole, rest;
};

/* Writes at the top, in at most `most` pixels of height. */
static void add_line(struct words_layout *words, int most, const struct text *text)
{
	const struct ui *ui = words->shell->ui;

	if (!text->words || most <= 0)
		return;

	struct size room = {rect_width(words->rest), most};

	struct sprite *line = panel_add_text(
		words->shown.panel,
		ui_mirror(ui, rect_at(rect_origin(words->rest), room), words->whole), text);

	words->shown.written =
		rect_union(words->shown.written, turn_rect(words->turn, sprite_bounds(line)));
	words->rest.y0 += ui_measure_text(ui, text, room).height + ui->metrics.gap / 3;
}

/* At the top of `area`, where there is room for it to be of use. Returns the width that it took. */
static int add_miniature(struct words_layout *words, struct rect area, enum align side)
{
	const struct ui *ui = words->shell->ui;
	const struct bitmap *miniature = &((const struct puzzle_art *)words->shell->art)->miniature;
	struct size size =
		size_fit(miniature->size,
			 (struct size){int_clamp(rect_width(area), 1, miniature->size.width),
				       int_clamp(rect_height(area), 1, miniature->size.height)});
	struct point at = {side == ALIGN_END ? area.x1 - size.width : area.x0, area.y0};

	if (int_max(size.width, size.height) < ui->metrics.least_item)
		return 0;

	g_autofree char *key = g_strdup_printf("miniature %s %dx%d", words->shell->activity->name,
					       size.width, size.height);
	struct image *image = ui_kept_image(ui, key);

	if (!image) {
		struct bitmap bitmap = picture_scale(miniature, size);

		shape_round_corners(&bitmap, int_min(ui->metrics.radius, size.height / 12));
		image = ui_keep_image(ui, key, &bitmap);
	}
	words->shown.miniature =
		layer_add_sprite(panel_layer(words->shown.panel), image,
				 rect_origin(ui_mirror(ui, rect_at(at, size), words->whole)));
	words->shown.drawn = turn_rect(words->turn, sprite_bounds(words->shown.miniature));
	return size.width;
}

static void add_all(struct words_layout *words)
{
	const struct ui *ui = words->shell->ui;
	const struct settings *settings = words->shell->activity->settings;
	struct rect *rest = &words->rest;
	struct text title = {.words = ui_text(ui, settings, "title"),
			     .role = rect_width(*rest) < ui->metrics.block ? TEXT_BUTTON
									   : TEXT_HEADING,
			     .colour = ui->theme.on_background};
	struct text credit = {.words = ui_text(ui, settings, "credit"),
			      .role = TEXT_SMALL,
			      .colour = ui->theme.on_background_muted};
	int gap = ui->metrics.gap;
	bool is_wide =
		rect_width(*rest) > rect_height(*rest) && rect_width(*rest) > ui->metrics.column;

	if (is_wide)
		rest->x1 -= gap + add_miniature(words,
						(struct rect){rest->x1 - rect_width(*rest) * 2 / 5,
							      rest->y0, rest->x1, rest->y1},
						ALIGN_END);
	add_line(words, rect_height(*rest) * (credit.words ? 3 : 5) / 5, &title);
	add_line(words, rect_height(*rest), &credit);
	if (!is_wide)
		add_miniature(words, (struct rect){rest->x0, rest->y0 + gap, rest->x1, rest->y1},
			      ALIGN_START);
}

/* The small picture lies as the board does, or it would be no help with it. */
static struct puzzle_words show_for_table(struct shell *shell, struct rect area)
{
	struct stage *stage = &shell->stage;
	const struct puzzle_art *art = shell->art;
	struct words_layout words = {.shell = shell,
				     .shown.panel = stage_add_panel(stage, Z_CARD),
				     .turn = turn_into(ROTATE_0, rect_of(shell->ui->screen.size))};
	struct size size = size_fit(art->miniature.size, rect_size(area));

	words.whole = rect_centred(
		size.width < art->miniature.size.width ? size : art->miniature.size, area);
	add_miniature(&words, words.whole, ALIGN_START);
	panel_claim(stage_add_panel(stage, Z_GAME), stage->room);
	wall_label_show(stage, shell->activity, NULL);
	return words.shown;
}

struct puzzle_words puzzle_words_show(struct shell *shell, bool in_bars)
{
	const struct puzzle_art *art = shell->art;
	struct rect area = ui_mirror(shell->ui, art->layout.words, shell->stage.room);

	if (in_bars)
		return show_for_table(shell, area);

	enum rotation facing = screen_near_facing(&shell->ui->screen);
	struct rect whole = rect_of(size_rotate(rect_size(area), facing));
	struct words_layout words = {.shell = shell,
				     .shown.panel = stage_add_panel(&shell->stage, Z_CARD),
				     .turn = turn_into(facing, area),
				     .whole = whole,
				     .rest = whole};

	add_all(&words);
	layer_set_turn(panel_layer(words.shown.panel), words.turn);
	return words.shown;
}

void puzzle_words_give_way(const struct puzzle_words *words, struct rect area)
{
	layer_set_visible(panel_layer(words->panel), !rect_overlaps(area, words->written));
	if (words->miniature)
		sprite_set_visible(words->miniature, !rect_overlaps(area, words->drawn));
}
