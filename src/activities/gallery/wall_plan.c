#include "activities/gallery/wall_plan.h"

#include "activities/gallery/thumbnail.h"
#include "base/memory.h"
#include "ui/widget.h"

/* In percent of the room: the most that an introduction takes above the pictures, or beside. */
enum { MOST_ABOVE = 28, BESIDE = 28, BESIDE_WHEN_SMALL = 36 };

static bool is_small(const struct ui *ui, struct rect room)
{
	return rect_height(room) < ui->metrics.column;
}

/* A story stands beside the pictures on a wide screen, where height is what they lack. */
static struct rect take_introduction(const struct ui *ui, const struct article_words *words,
				     struct rect *room)
{
	int width = int_min(rect_width(*room), article_measure(ui) * (words->text ? 1 : 2));
	int height = article_words_height(ui, words, width);
	int most = rect_height(*room) * MOST_ABOVE / 100;
	bool is_wide = rect_width(*room) > rect_height(*room);

	if (is_wide && height > (words->text ? most * 3 / 4 : most)) {
		struct row_layout row = {
			.rest = *room, .gap = ui->metrics.card_gap, .mirrored = ui->right_to_left};
		int percent = is_small(ui, *room) ? BESIDE_WHEN_SMALL : BESIDE;
		struct rect side = row_layout_take_start(&row, rect_width(*room) * percent / 100);

		*room = row.rest;
		return side;
	}

	struct rect top =
		rect_take_top(room, int_min(height, most),
			      is_small(ui, *room) ? ui->metrics.half_gap : ui->metrics.wide_gap);

	return ui_mirror(ui, (struct rect){top.x0, top.y0, top.x0 + width, top.y1}, top);
}

static int least_captioned_width(const struct ui *ui)
{
	return (int)(9 * ui_capital(ui, TEXT_SMALL));
}

/* Judged without shaping, for a row that is a little lower than usual. */
static bool title_fits_a_line(const struct ui *ui, const struct work *work)
{
	static const double letter = 0.8, low_row = 0.85;
	struct size shape = work->asset->info.size;
	double width = low_row * thumbnail_height(&ui->screen) * shape.width / shape.height;
	glong letters = g_utf8_strlen(ui_text(ui, work->object->settings, "title"), -1);

	return (double)letters * letter * ui_capital(ui, TEXT_SMALL) <=
	       fmax(width, least_captioned_width(ui));
}

static int count_title_lines(const struct ui *ui, const struct collection *collection,
			     struct rect window)
{
	int most = rect_height(window) < ui->metrics.narrow_card ? 1 : 2;
	int lines = 0;

	for (int i = 0; i < collection->count && lines < most; i++)
		if (collection->works[i].has_title)
			lines = title_fits_a_line(ui, &collection->works[i]) ? 1 : most;
	return lines;
}

static struct wall_layout lay_out(const struct ui *ui, const struct collection *collection,
				  const struct wall_plan *plan)
{
	const struct metrics *metrics = &ui->metrics;
	int lines = plan->title_lines + collection->is_timeline;
	struct size *shapes = memory_create(collection->count, sizeof *shapes);
	struct wall_rules rules = {
		.window = rect_size(plan->window),
		.usual_height = thumbnail_height(&ui->screen),
		.gap = ui->theme.is_plain && !is_small(ui, plan->window) ? metrics->card_gap
									 : metrics->wide_gap,
		.caption = int_min(caption_height(ui, lines), rect_height(plan->window) / 2),
		.least = {lines ? least_captioned_width(ui) : metrics->control, metrics->badge}};

	for (int i = 0; i < collection->count; i++)
		shapes[i] = collection->works[i].asset->info.size;

	struct wall_layout layout = (plan->runs_across ? wall_layout_bands : wall_layout_rows)(
		shapes, collection->count, &rules);

	free(shapes);
	return layout;
}

struct wall_plan wall_plan_of(const struct stage *stage, const struct collection *collection)
{
	const struct ui *ui = stage->ui;
	const struct metrics *metrics = &ui->metrics;
	const struct settings *settings = collection->activity->settings;
	struct wall_plan plan = {.tools = tools_plan(stage, (struct tool_needs){.has_steps = true}),
				 .words = {.title = ui_text(ui, settings, "title"),
					   .text = ui_text(ui, settings, "text"),
					   .credit = ui_text(ui, settings, "credit")}};
	struct rect room = article_margins(plan.tools.room, metrics);

	plan.introduction = take_introduction(ui, &plan.words, &room);
	if (collection->is_timeline) {
		plan.axis = rect_take_foot(&room, 2 * metrics->gap + caption_height(ui, 1),
					   metrics->half_gap);
	} else {
		int left = room.x1 +
			   (article_margin(plan.tools.room, metrics) - metrics->thin_line) / 2;

		plan.bar = ui_mirror(
			ui, (struct rect){left, room.y0, left + metrics->thin_line, room.y1}, room);
	}
	plan.window = room;
	plan.runs_across =
		collection->is_timeline && rect_width(stage->room) > rect_height(stage->room);
	plan.title_lines = count_title_lines(ui, collection, room);
	plan.layout = lay_out(ui, collection, &plan);
	return plan;
}
