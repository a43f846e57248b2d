#include "activities/quiz/score.h"

#include "ui/widget.h"

static void add_line(struct panel *panel, struct rect area, const char *words, enum text_role role)
{
	panel_add_text(panel, area,
		       &(struct text){.words = words,
				      .role = role,
				      .colour = panel->ui->theme.on_background,
				      .across = ALIGN_CENTRE,
				      .down = ALIGN_CENTRE});
}

/* A ring that is filled as far as the score goes. A quiz of polls has a tick in it. */
static struct bitmap draw_ring(const struct theme *theme, int side, struct quiz_score score)
{
	struct bitmap ring = bitmap_create(size_square(side));
	struct rect whole = rect_of(ring.size);
	int line = side / 12 + 1;

	shape_outline(&ring, whole, side / 2, line, theme->raised);
	if (score.right || !score.out_of)
		shape_arc(&ring, whole, line, score.out_of ? (double)score.right / score.out_of : 1,
			  theme->accent);
	if (!score.out_of)
		shape_icon(&ring, rect_inset(whole, side / 4), ICON_TICK, theme->on_background);
	return ring;
}

static void add_ring(struct panel *panel, struct rect room, struct quiz_score score)
{
	const struct ui *ui = panel->ui;
	int side = int_max(size_shorter(rect_size(room)), 1);
	struct rect area = rect_centred(size_square(side), room);
	g_autofree char *figures = g_strdup_printf("%d/%d", score.right, score.out_of);

	layer_add_sprite(
		panel_layer(panel),
		KEPT_IMAGE(ui, draw_ring(&ui->theme, side, score), "score %s %d", figures, side),
		rect_origin(area));
	if (score.out_of)
		add_line(panel, rect_inset(area, side / 7), figures,
			 side >= ui->metrics.block ? TEXT_DISPLAY : TEXT_HEADING);
}

void score_show(struct quiz_sheet *sheet, const struct quiz_round *round,
		void (*again)(void *data, int tag, moment now), void *data)
{
	const struct ui *ui = sheet->stage.ui;
	const struct metrics *metrics = &ui->metrics;
	struct panel *panel = quiz_sheet_add_panel(sheet, Z_GAME);
	struct quiz_score score = quiz_round_score(round);
	bool is_good = score_is_good(score);
	struct size size = {rect_width(sheet->room),
			    int_min(rect_height(sheet->room), 9 * metrics->control)};
	struct rect rest = rect_centred(size, sheet->room);
	int gap = size.height / 28;
	struct button_spec button = {.look = BUTTON_PRIMARY,
				     .icon = ICON_AGAIN,
				     .name = "play-again",
				     .label = ui_label(ui, "play-again"),
				     .pressed = again,
				     .data = data};
	struct size wanted = {int_min(ui_button_width(ui, &button), size.width), metrics->control};

	add_line(panel, rect_take_top(&rest, size.height / 6, 0),
		 ui_label(ui, is_good ? "well-done" : "quiz-thanks"),
		 is_good && size.height >= metrics->column ? TEXT_DISPLAY : TEXT_HEADING);
	if (!sheet->stage.attract)
		panel_add_button(panel,
				 rect_centred(wanted, rect_take_foot(&rest, wanted.height, gap)),
				 &button);
	if (score.out_of) {
		add_line(panel, rect_take_top(&rest, size.height / 9, gap / 2),
			 ui_label(ui, "quiz-score"), TEXT_BODY);
		panel_add_progress(panel, rect_take_foot(&rest, size.height / 11, gap), round,
				   size.height / 12, ALIGN_CENTRE);
	}
	add_ring(panel, score.out_of ? rest : rect_inset(rest, size.height / 9), score);
}
