#include "ui/article.h"

#include "base/memory.h"
#include "ui/widget.h"

struct article {
	struct article_spec spec;
	struct stage stage;
	struct job *job;
	struct article_text *text;
	struct scroller *scroller; /* NULL until the text is set */
	struct rect window;
	struct article_text *credit; /* NULL unless it stands apart, below words that scroll */
	struct scroller *credit_view;
	int goal; /* of the scroller, when its place was last noted */
	struct point offset;
	bool is_visible;
	int opacity;

	struct panel *panel;
	struct button *back, *on;
	struct sprite *top_fade, *foot_fade;
};

struct setting_job {
	struct article *article;
	struct ui ui; /* a copy, of which only the plain values and the fonts are of use */
	struct article_words words;
	struct size room, narrower;
	int most_credit; /* the height that a credit may keep for itself */
	struct article_text *text, *credit;
};

/* How the area is shared out if the text is too long for it. */
struct scrolling_plan {
	struct rect window, bar, back, on;
};

static struct quarter_turn turn_of(const struct article *article)
{
	return layer_turn(panel_layer(article->panel));
}

static int pair_length(const struct metrics *metrics)
{
	return 2 * metrics->control + metrics->gap;
}

/* A low, wide area spares some of its width for the buttons, and any other some of its height. */
static struct rect take_controls(const struct ui *ui, struct rect *area)
{
	const struct metrics *metrics = &ui->metrics;
	struct row_layout row = {.rest = *area, .gap = metrics->gap, .mirrored = ui->right_to_left};
	bool can_stack = rect_height(*area) >= pair_length(metrics);

	if (rect_width(*area) < 2 * rect_height(*area)) {
		row.rest = rect_take_foot(area, metrics->control, metrics->half_gap);
		return row_layout_take_end(&row, pair_length(metrics));
	}

	struct rect side =
		row_layout_take_end(&row, can_stack ? metrics->control : pair_length(metrics));

	*area = row.rest;
	return rect_take_foot(&side, can_stack ? pair_length(metrics) : metrics->control, 0);
}

static int bar_space(const struct metrics *metrics)
{
	return metrics->thin_line + metrics->wide_gap;
}

static struct scrolling_plan plan_scrolling(const struct article *article)
{
	const struct ui *ui = article->stage.ui;
	const struct metrics *metrics = &ui->metrics;
	struct row_layout row = {.rest = article->spec.area,
				 .gap = metrics->wide_gap,
				 .mirrored = ui->right_to_left};
	struct rect controls = article->spec.controls;

	if (rect_width(controls) >= pair_length(metrics))
		controls = rect_centred((struct size){pair_length(metrics), metrics->control},
					controls);
	else if (!article->stage.attract)
		controls = take_controls(ui, &row.rest);

	struct size disc = size_square(metrics->control);
	struct rect first = rect_at(rect_origin(controls), disc);
	struct rect second = {controls.x1 - disc.width, controls.y1 - disc.height, controls.x1,
			      controls.y1};
	struct rect bar = row_layout_take_end(&row, metrics->thin_line);

	return (struct scrolling_plan){.window = row.rest,
				       .bar = bar,
				       .back = ui_mirror(ui, first, controls),
				       .on = ui_mirror(ui, second, controls)};
}

/* Lines fade out over this height, at an edge beyond which there are more. */
static int fade_height(const struct article *article)
{
	return scroller_fade_height(article->stage.ui, article->window);
}

/* The position at which the line at `y` is the first that is clear of the fade. */
static int position_of_line(const struct article *article, int y)
{
	return article_text_line_top(article->text, y) - fade_height(article);
}

/* Each page starts with the line that the last one cut, so none is skipped. */
static bool turn_page(struct article *article, int way, moment now)
{
	int from = scroller_goal(article->scroller);
	int fade = fade_height(article);
	int clear = rect_height(article->window) - 2 * fade;
	int line = (int)(2 * ui_capital(article->stage.ui, TEXT_BODY));
	int to = position_of_line(article, from + fade + (way > 0 ? clear : line - clear));

	if ((to - from) * way < clear / 3)
		to = from + way * clear;
	scroller_glide_to(article->scroller, to < line ? 0 : to, now);
	return scroller_goal(article->scroller) != from;
}

static void on_turn(void *article, int way, moment now)
{
	turn_page(article, way, now);
}

static void add_buttons(struct article *article)
{
	struct scrolling_plan plan = plan_scrolling(article);
	bool is_main = article->spec.is_main;
	struct button_spec spec = {.name = is_main ? "next" : "scroll-down",
				   .icon = ICON_DOWN,
				   .pressed = on_turn,
				   .data = article,
				   .tag = 1};

	/* This one comes first, so that the keys' focus starts on it. */
	article->on = panel_add_button(article->panel, plan.on, &spec);
	spec.name = is_main ? "previous" : "scroll-up";
	spec.icon = ICON_UP;
	spec.tag = -1;
	article->back = panel_add_button(article->panel, plan.back, &spec);
}

bool article_scrolls(const struct article *article)
{
	return article->scroller && scroller_last(article->scroller) > 0;
}

static void show_position(struct article *article)
{
	int position = scroller_position(article->scroller);
	int last = scroller_last(article->scroller);

	sprite_set_visible(article->top_fade, position > 0);
	sprite_set_visible(article->foot_fade, position < last);
	if (article->on) {
		button_set_enabled(article->back, article->goal > 0);
		button_set_enabled(article->on, article->goal < last);
	}
}

/* The place is noted only when the visitor moves it, so that changes of size do not add up. */
static void article_step(void *data, moment now G_GNUC_UNUSED)
{
	struct article *article = data;
	int goal = scroller_goal(article->scroller);
	int page = int_max(rect_height(article->window) / 2, 1);
	bool has_moved_on = goal / page != article->goal / page;

	if (goal != article->goal)
		*article->spec.place =
			goal ? article_text_place_at(article->text, goal + fade_height(article))
			     : (struct article_place){0};
	article->goal = goal;
	show_position(article);
	if (has_moved_on && article->spec.moved)
		article->spec.moved(article->spec.data);
}

static struct scroller_spec view_of(const struct article *article, struct article_text *text,
				    struct rect window)
{
	return (struct scroller_spec){.window = window,
				      .length = text->height,
				      .items = text->slices,
				      .count = text->slice_count,
				      .painter = &article_text_painter,
				      .data = text,
				      .turn = turn_of(article),
				      .z = article->spec.z,
				      .is_hidden = !article->is_visible};
}

static void show_credit(struct article *article, struct scrolling_plan *plan)
{
	const struct ui *ui = article->stage.ui;
	struct scroller_spec view = view_of(
		article, article->credit,
		rect_take_foot(&plan->window, article->credit->height, ui->metrics.half_gap));

	plan->bar.y1 = plan->window.y1;
	article->credit_view = scroller_create(&article->stage, &view);
	article_text_review(article->credit, ui, article->spec.area);
}

/* The caret's line is known only roughly, so it keeps well inside the window. */
static int position_for_caret(const struct article *article, int position)
{
	struct caret caret = article->stage.ui->widgets->caret;
	struct rect area = article_text_area_of(article->text, caret.words);
	int y = area.y0 + (int)(caret.share * rect_height(area));
	int height = rect_height(article->window);

	if (rect_is_empty(area) || (y > position + height / 6 && y < position + height * 5 / 6))
		return position;
	*article->spec.place = article_text_place_at(article->text, int_max(y - height / 2, 0));
	return position_of_line(article,
				article_text_find_place(article->text, *article->spec.place));
}

static void show_text(struct article *article)
{
	const struct article_spec *spec = &article->spec;
	const struct article_text *text = article->text;
	struct scrolling_plan plan = plan_scrolling(article);
	int spare = rect_height(spec->area) - text->height;

	if (article->credit)
		show_credit(article, &plan);
	article->window = plan.window;
	if (spare >= 0 && !article->credit) {
		article->window = spec->area;
		article->window.y0 += spare * (int)spec->down / 2;
	}

	struct scroller_spec view = view_of(article, article->text, article->window);

	view.position = position_of_line(article, article_text_find_place(text, *spec->place));
	view.position = position_for_caret(article, view.position);
	view.bar = plan.bar;
	article->scroller = scroller_create(&article->stage, &view);
	article->goal = scroller_goal(article->scroller);
	article_set_opacity(article, article->opacity);
	article_text_review(text, article->stage.ui, spec->area);
	if (!article_scrolls(article))
		return;
	article->top_fade = scroller_add_fade(article->stage.ui, panel_layer(article->panel),
					      article->window, true);
	article->foot_fade = scroller_add_fade(article->stage.ui, panel_layer(article->panel),
					       article->window, false);
	show_position(article);
	layer_set_visible(panel_layer(article->panel), article->is_visible);
	layer_animate(article->stage.ui, panel_layer(article->panel), article_step, article, NULL);
}

/* A lender's credit must not scroll out of sight, unless it would leave no room for the story. */
static void set_credit_apart(struct setting_job *job)
{
	if (!job->words.credit || !job->words.text)
		return;
	job->credit = article_text_create(
		&job->ui, &(struct article_words){.credit = job->words.credit}, job->narrower);
	if (job->credit->height <= job->most_credit)
		job->words.credit = NULL;
	else
		g_clear_pointer(&job->credit, article_text_release);
}

/* Where the buttons take some of the width, a text that needs them is set again. */
static void setting_work(void *data)
{
	struct setting_job *job = data;

	if (article_words_height(&job->ui, &job->words, job->room.width) < 2 * job->room.height) {
		job->text = article_text_create(&job->ui, &job->words, job->room);
		if (job->text->height <= job->room.height)
			return;
	}
	set_credit_apart(job);
	if (job->text && !job->credit && size_equal(job->room, job->narrower))
		return;
	article_text_release(job->text);
	job->text = article_text_create(&job->ui, &job->words, job->narrower);
}

static void setting_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct setting_job *job = data;

	if (cancelled) {
		article_text_release(job->text);
		article_text_release(job->credit);
	} else {
		job->article->credit = job->credit;
		job->article->job = NULL;
		job->article->text = job->text;
		show_text(job->article);
	}
	free(job);
}

static void start_setting(struct article *article)
{
	static const struct job_type type = {.work = setting_work, .finish = setting_finish};
	const struct ui *ui = article->stage.ui;
	struct setting_job *job = memory_create(1, sizeof *job);
	struct size area = rect_size(article->spec.area);
	struct size window = rect_size(plan_scrolling(article).window);

	*job = (struct setting_job){.article = article,
				    .ui = *ui,
				    .words = article->spec.words,
				    .room = {area.width - bar_space(&ui->metrics), area.height},
				    .narrower = {window.width, area.height},
				    .most_credit = window.height / 3};
	article->job = jobs_submit_urgent(article->stage.jobs, &type, job);
}

bool article_face_visitor(bool *is_upside_down, const struct ui *ui)
{
	bool was = *is_upside_down;

	*is_upside_down = ui_facing(ui) == ROTATE_180;
	return *is_upside_down != was;
}

/* It turns within its area, and short words stay at the same end of that. */
static void turn_over(struct article *article)
{
	struct article_spec *spec = &article->spec;
	struct point corner = {spec->area.x0 + spec->area.x1, spec->area.y0 + spec->area.y1};

	spec->controls = (struct rect){0};
	spec->down = (enum align)(ALIGN_END - spec->down);
	layer_set_turn(panel_layer(article->panel),
		       (struct quarter_turn){.rotation = ROTATE_180, .origin = corner});
}

struct article *article_create(const struct stage *stage, const struct article_spec *spec)
{
	struct article *article = memory_create(1, sizeof *article);

	*article = (struct article){.spec = *spec,
				    .stage = *stage,
				    .is_visible = true,
				    .opacity = 255,
				    .panel = panel_create(stage->ui, spec->z + 1)};
	layer_set_visible(panel_layer(article->panel), false);
	if (spec->is_upside_down && stage->ui->screen.is_table)
		turn_over(article);
	if (!stage->attract)
		add_buttons(article);
	stage->ui->widgets->articles = g_slist_prepend(stage->ui->widgets->articles, article);
	if (!stage->ui->is_offscreen)
		start_setting(article);
	return article;
}

void article_destroy(struct article *article)
{
	if (!article)
		return;

	struct widgets *widgets = article->stage.ui->widgets;

	widgets->articles = g_slist_remove(widgets->articles, article);
	job_cancel(article->job);
	panel_destroy(article->panel);
	scroller_destroy(article->scroller);
	scroller_destroy(article->credit_view);
	article_text_release(article->text);
	article_text_release(article->credit);
	free(article);
}

static void destroy_article(void *article)
{
	article_destroy(article);
}

struct article *stage_add_article(struct stage *stage, const struct article_spec *spec)
{
	return stage_own(stage, article_create(stage, spec), destroy_article);
}

void article_move(struct article *article, struct point offset)
{
	struct quarter_turn turn = turn_of(article);

	if (point_equal(offset, article->offset))
		return;
	turn.origin = point_add(turn.origin, point_subtract(offset, article->offset));
	article->offset = offset;
	layer_set_turn(panel_layer(article->panel), turn);
	if (article->scroller)
		scroller_set_turn(article->scroller, turn);
	if (article->credit_view)
		scroller_set_turn(article->credit_view, turn);
}

void article_set_visible(struct article *article, bool visible)
{
	article->is_visible = visible;
	layer_set_visible(panel_layer(article->panel), visible && article_scrolls(article));
	if (article->scroller)
		scroller_set_visible(article->scroller, visible);
	if (article->credit_view)
		scroller_set_visible(article->credit_view, visible);
}

void article_set_opacity(struct article *article, int opacity)
{
	article->opacity = opacity;
	layer_set_opacity(panel_layer(article->panel), opacity);
	if (article->scroller)
		scroller_set_opacity(article->scroller, opacity);
	if (article->credit_view)
		scroller_set_opacity(article->credit_view, opacity);
}

bool article_touch(struct article *article, struct gesture *gesture)
{
	return article->scroller && scroller_touch(article->scroller, gesture) &&
	       rect_contains(article_photo_area(article), gesture->start);
}

bool article_press(struct article *article, enum press key, moment now)
{
	return article_scrolls(article) && (key == PRESS_UP || key == PRESS_DOWN) &&
	       turn_page(article, key == PRESS_UP ? -1 : 1, now);
}

struct rect article_photo_area(const struct article *article)
{
	if (!article->scroller)
		return (struct rect){0};
	return rect_intersect(scroller_on_screen(article->scroller, article->text->photo),
			      turn_rect(turn_of(article), article->window));
}

static void list_text(const struct article *article, const struct scroller *scroller,
		      const struct article_text *text, const char *words, GArray *texts)
{
	struct rect area = scroller ? article_text_area_of(text, words) : (struct rect){0};

	if (rect_is_empty(area))
		return;

	struct rect window = scroller == article->scroller ? article->window : article->spec.area;
	struct shown_text shown = {.words = words,
				   .area = rect_intersect(scroller_on_screen(scroller, area),
							  rect_shift(window, article->offset)),
				   .z = article->spec.z};

	g_array_append_val(texts, shown);
}

void article_list_texts(const struct article *article, GArray *texts)
{
	const struct article_words *words = &article->spec.words;
	const char *const all[] = {words->title, words->date, words->text, words->note,
				   words->credit};

	if (!article->is_visible)
		return;
	for (int i = 0; i < COUNT_OF(all); i++)
		list_text(article, article->scroller, article->text, all[i], texts);
	list_text(article, article->credit_view, article->credit, words->credit, texts);
}
