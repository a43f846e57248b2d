#include "activities/quiz/page.h"

#include "activities/quiz/score.h"
#include "base/memory.h"

/* The question's share of the room, in percent. */
enum { BESIDE_PICTURES = 36, BESIDE_WORDS = 46, WITH_PHOTO = 52, MOST_ABOVE = 60 };

/* In controls. Lines on a wall would be too long to read. */
enum { WIDEST_PAGE = 26 };

struct page_plan {
	struct rect prompt, answers, foot;
};

/* A photo's column is as wide as the photo is likely to be, which leaves no hole beside it. */
static int prompt_share(const struct quiz_sheet *sheet, const struct asked *asked)
{
	const struct ui *ui = sheet->stage.ui;
	const struct asset *photo = settings_picture(asked->question->settings, "photo");
	struct size room = rect_size(sheet->room);

	if (answers_have_pictures(ui, asked))
		return BESIDE_PICTURES;
	if (!photo || room.width <= ui->metrics.wide_card)
		return BESIDE_WORDS;

	struct size shown =
		size_fit(photo->info.size, (struct size){room.width, room.height * 2 / 3});

	return int_clamp(100 * shown.width / room.width, BESIDE_PICTURES, WITH_PHOTO);
}

static struct page_plan plan_wide(const struct quiz_sheet *sheet, const struct asked *asked)
{
	const struct ui *ui = sheet->stage.ui;
	const struct metrics *metrics = &ui->metrics;
	int share = prompt_share(sheet, asked);
	struct row_layout row = {.rest = sheet->room,
				 .gap = rect_width(sheet->room) / 32,
				 .mirrored = ui->right_to_left};
	struct page_plan plan = {
		.prompt = row_layout_take_start(&row, rect_width(sheet->room) * share / 100)};

	plan.answers = row.rest;
	plan.foot = rect_take_foot(&plan.prompt, metrics->control, metrics->gap);
	return plan;
}

/* The answers go beneath the question, where they are in reach. */
static struct page_plan plan_tall(const struct quiz_sheet *sheet, const struct asked *asked)
{
	bool has_photo = settings_picture(asked->question->settings, "photo");
	const struct ui *ui = sheet->stage.ui;
	struct page_plan plan = {.prompt = sheet->room};

	plan.foot = rect_take_foot(&plan.prompt, ui->metrics.control, ui->metrics.card_gap);

	struct size size = rect_size(plan.prompt);
	int left = size.height -
		   int_min(has_photo ? size.height : prompt_height(ui, asked, size.width),
			   size.height / 2);
	int height = answers_have_pictures(ui, asked)
			     ? int_min(size.height * MOST_ABOVE / 100, left)
			     : int_min(answers_height(ui, asked, size.width), left);

	plan.answers = rect_take_foot(&plan.prompt, height, ui->metrics.card_gap);
	return plan;
}

static void add_control(struct quiz_page *page, enum quiz_control id, enum icon icon,
			const char *label)
{
	panel_add_control(quiz_sheet_add_panel(&page->sheet, Z_GAME), page->controls[id], icon,
			  label);
}

/* The way on is never where an answer was, so that a double tap cannot reach it. */
static void add_foot(struct quiz_page *page, const struct quiz_round *round, struct rect area)
{
	const struct ui *ui = page->sheet.stage.ui;
	const struct metrics *metrics = &ui->metrics;
	struct row_layout row = {.rest = area, .gap = metrics->gap, .mirrored = ui->right_to_left};
	int width = control_width(ui, ui_label(ui, "next"));

	page->controls[QUIZ_NEXT] =
		row_layout_take_end(&row, 2 * width > rect_width(area) ? metrics->control : width);
	if (!page->sheet.stage.attract &&
	    settings_has(round->all[round->current].question->settings, "sound")) {
		page->controls[QUIZ_LISTEN] = row_layout_take_start(&row, metrics->control);
		add_control(page, QUIZ_LISTEN, ICON_SOUND, NULL);
	}
	panel_add_progress(quiz_sheet_add_panel(&page->sheet, Z_GAME), row.rest, round,
			   metrics->near, ALIGN_START);
}

/* At a table, someone across it can turn the page round, by a button on their side. */
static void add_turn(struct quiz_page *page, struct rect *prompt)
{
	const struct ui *ui = page->sheet.stage.ui;
	struct rect row = rect_take_top(prompt, ui->metrics.control, ui->metrics.gap);

	page->controls[QUIZ_TURN] =
		ui_mirror(ui, rect_at(rect_origin(row), size_square(ui->metrics.control)), row);
	add_control(page, QUIZ_TURN, ICON_SWAP, NULL);
}

static void add_question(struct quiz_page *page, const struct quiz_round *round)
{
	struct quiz_sheet *sheet = &page->sheet;
	const struct ui *ui = sheet->stage.ui;
	const struct asked *asked = &round->all[round->current];
	bool is_tall = rect_height(sheet->room) > rect_width(sheet->room);
	struct page_plan plan = (is_tall ? plan_tall : plan_wide)(sheet, asked);

	if (ui->screen.is_table && !sheet->stage.attract)
		add_turn(page, &plan.prompt);
	prompt_show(&page->prompt, sheet, asked,
		    round->current ? NULL : ui_text(ui, sheet->activity->settings, "text"),
		    plan.prompt);
	answers_show(&page->answers, sheet, asked, plan.answers);
	add_foot(page, round, plan.foot);
}

struct rect quiz_page_room(const struct stage *stage, int above)
{
	const struct metrics *metrics = &stage->ui->metrics;
	struct stage_side near = stage_near_side(stage);
	int width = rect_width(near.room);
	int side =
		width > metrics->wide_card + metrics->block ? metrics->page_side : metrics->margin;

	if (rect_height(near.room) >= metrics->wide_column && !stage->ui->screen.is_table)
		above = int_max(above, metrics->near);
	near.room.y0 += above;

	struct size size = {int_min(width - 2 * side, WIDEST_PAGE * metrics->control),
			    rect_height(near.room) - 2 * metrics->gap};

	return turn_rect(near.to_screen, rect_centred(size, near.room));
}

/* Draws all that an answer can bring, so that the loop finds it by its key. */
static void draw_outcomes(struct quiz_page *page, struct asked asked)
{
	asked.given = asked.answers[asked.answers[0] == asked.right];
	quiz_page_explain(page, &asked);
	asked.given = asked.right;
	if (asked.given)
		quiz_page_explain(page, &asked);
}

struct quiz_page *quiz_page_create(const struct stage *stage, const struct quiz_page_spec *spec)
{
	struct quiz_page *page = memory_create(1, sizeof *page);
	struct quiz_sheet *sheet = &page->sheet;

	*sheet = (struct quiz_sheet){
		.stage = {.scene = stage->ui->scene,
			  .ui = stage->ui,
			  .jobs = stage->jobs,
			  .attract = stage->attract},
		.activity = spec->activity,
		.facing = spec->facing,
		.room = turn_rect(turn_inverse(screen_turn(&stage->ui->screen, spec->facing)),
				  spec->room),
		.panels = g_ptr_array_new()};
	if (spec->round.current == spec->round.count) {
		score_show(sheet, &spec->round, spec->again, spec->data);
		return page;
	}
	add_question(page, &spec->round);
	if (stage->ui->is_offscreen)
		draw_outcomes(page, spec->round.all[spec->round.current]);
	return page;
}

void quiz_page_destroy(struct quiz_page *page)
{
	if (!page)
		return;
	stage_clear(&page->sheet.stage);
	g_ptr_array_unref(page->sheet.panels);
	free(page);
}

void quiz_page_set_visible(struct quiz_page *page, bool visible)
{
	for (guint i = 0; i < page->sheet.panels->len; i++)
		layer_set_visible(panel_layer(page->sheet.panels->pdata[i]), visible);
}

void quiz_page_explain(struct quiz_page *page, const struct asked *asked)
{
	const struct ui *ui = page->sheet.stage.ui;
	bool attract = page->sheet.stage.attract;

	answers_mark(&page->answers, asked);
	/* The attract loop has no votes to show. */
	if (asked->right || !attract)
		prompt_explain(&page->prompt, asked);
	if (!attract)
		add_control(page, QUIZ_NEXT, ui_step_icon(ui, 1), ui_label(ui, "next"));
}

struct rect quiz_page_target(const struct quiz_page *page, int id)
{
	const struct quiz_sheet *sheet = &page->sheet;
	struct rect area = id < MAX_ANSWERS   ? page->answers.all[id].area
			   : id == QUIZ_PHOTO ? page->prompt.photo_area
					      : page->controls[id];

	return turn_rect(screen_turn(&sheet->stage.ui->screen, sheet->facing), area);
}
