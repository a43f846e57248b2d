#include "activities/quiz/prompt.h"

#include "ui/widget.h"

/* A photo that would be scaled down further than this is put away. */
static const double least_scale = 0.35;

enum { INTRODUCTION, QUESTION, CREDIT, TEXTS };

static int full_height(const struct ui *ui, const struct text *text, int width)
{
	return text->words && *text->words
		       ? ui_measure_text(ui, text, (struct size){width, SCREEN_MAX_SIDE}).height
		       : 0;
}

/* As large as it can be in `room` without shrinking. A photo may ask the question alone, and the
 * section's name could give its answer away. */
static struct text question_text(const struct ui *ui, const struct object *question, bool has_photo,
				 struct size room)
{
	const struct settings *settings = question->settings;
	struct text text = {.words = ui_text(ui, settings, "text"),
			    .role = TEXT_DISPLAY,
			    .colour = ui->theme.on_background,
			    .shrink = 20};

	if (!text.words && (!has_photo || settings_has(settings, "title")))
		text.words = ui_text(ui, settings, "title");
	if (full_height(ui, &text, room.width) > room.height / 2) {
		text.role = TEXT_HEADING;
		text.shrink = 0;
	}
	if (full_height(ui, &text, room.width) > room.height * 4 / 3)
		text.role = TEXT_BODY;
	return text;
}

static struct card_spec verdict_card(const struct ui *ui, const struct asked *asked)
{
	return (struct card_spec){.title = ui_label(ui, verdict_label(asked)),
				  .text = ui_text(ui, asked->question->settings, "why")};
}

int prompt_height(const struct ui *ui, const struct asked *asked, int width)
{
	struct size room = {width, ui->screen.size.height / 2};
	struct text text = question_text(ui, asked->question, false, room);
	struct asked unanswered = {.question = asked->question, .right = asked->right};
	struct card_spec card = verdict_card(ui, &unanswered);

	return full_height(ui, &text, width) + ui_measure_card(ui, &card, room).height +
	       ui->metrics.control;
}

struct prompt_plan {
	struct text texts[TEXTS];
	int heights[TEXTS];
	struct size photo;
	int height; /* of it all, with a gap after each part */
};

/* Gives a text the height that it needs, up to `most`. One that is `optional` is left out rather
 * than made small. */
static void plan_text(struct prompt_plan *plan, const struct quiz_prompt *prompt, int part,
		      int most, bool optional)
{
	const struct ui *ui = prompt->sheet->stage.ui;
	int needed = full_height(ui, &plan->texts[part], rect_width(prompt->room));

	if (!needed || most <= 0 || (optional && needed > most * 5 / 4))
		return;
	plan->heights[part] = int_min(needed, most);
	plan->height += plan->heights[part] + prompt->gap;
}

static void plan_photo(struct prompt_plan *plan, const struct quiz_prompt *prompt, int height)
{
	struct size room = {rect_width(prompt->room), height - plan->height - prompt->gap};

	if (!prompt->asset || room.height < 1)
		return;
	plan->photo = size_fit(prompt->asset->info.size, room);
	if (prompt->photo && plan->photo.height > prompt->loaded.height)
		plan->photo = prompt->loaded;
	if (prompt->photo && plan->photo.height < least_scale * prompt->loaded.height)
		plan->photo = (struct size){0};
	else
		plan->height += plan->photo.height + prompt->gap;
}

static struct prompt_plan plan_prompt(const struct quiz_prompt *prompt, int height,
				      bool is_answered)
{
	const struct ui *ui = prompt->sheet->stage.ui;
	int most = prompt->asset && !is_answered ? height / 2 : height;
	struct size room = {rect_width(prompt->room), most};
	struct prompt_plan plan = {
		.texts = {[INTRODUCTION] = {.words = is_answered ? NULL : prompt->introduction,
					    .role = TEXT_BODY,
					    .colour = ui->theme.on_background_muted},
			  [QUESTION] = question_text(ui, prompt->question, prompt->asset, room),
			  [CREDIT] = {.words = ui_text(ui, prompt->question->settings, "credit"),
				      .role = TEXT_SMALL,
				      .colour = ui->theme.on_background_muted}}};

	plan_text(&plan, prompt, CREDIT, height / 5, is_answered);
	plan_text(&plan, prompt, QUESTION, most - plan.height - prompt->gap, is_answered);
	plan_text(&plan, prompt, INTRODUCTION, most - plan.height - prompt->gap, true);
	if (plan.heights[CREDIT] || !plan.texts[CREDIT].words)
		plan_photo(&plan, prompt, height);
	/* The credit goes with its photo. */
	if (prompt->asset && !plan.photo.height && plan.heights[CREDIT]) {
		plan.height -= plan.heights[CREDIT] + prompt->gap;
		plan.heights[CREDIT] = 0;
	}
	return plan;
}

static void add_text(struct quiz_prompt *prompt, const struct prompt_plan *plan, int part,
		     struct rect *rest)
{
	if (plan->heights[part])
		panel_add_text(prompt->words, rect_take_top(rest, plan->heights[part], prompt->gap),
			       &plan->texts[part]);
}

/* Centres it all in the room, with `below` left beneath it. Returns that part. */
static struct rect arrange(struct quiz_prompt *prompt, int below)
{
	const struct ui *ui = prompt->sheet->stage.ui;
	struct prompt_plan plan = plan_prompt(prompt, rect_height(prompt->room) - below, below);
	struct rect rest = rect_centred(
		(struct size){rect_width(prompt->room), plan.height + below}, prompt->room);

	layer_clear(panel_layer(prompt->words));
	add_text(prompt, &plan, INTRODUCTION, &rest);
	add_text(prompt, &plan, QUESTION, &rest);
	prompt->photo_area = ui_mirror(ui, rect_at(rect_origin(rest), plan.photo), rest);
	if (plan.photo.height)
		rect_take_top(&rest, plan.photo.height, prompt->gap);
	add_text(prompt, &plan, CREDIT, &rest);
	return rest;
}

void prompt_show(struct quiz_prompt *prompt, struct quiz_sheet *sheet, const struct asked *asked,
		 const char *introduction, struct rect room)
{
	const struct metrics *metrics = &sheet->stage.ui->metrics;

	*prompt =
		(struct quiz_prompt){.sheet = sheet,
				     .gap = int_min(metrics->wide_gap, rect_height(room) / 32),
				     .question = asked->question,
				     .introduction = introduction,
				     .room = room,
				     .words = quiz_sheet_add_panel(sheet, Z_GAME),
				     .photo_panel = quiz_sheet_add_panel(sheet, Z_GAME),
				     .asset = settings_picture(asked->question->settings, "photo")};
	arrange(prompt, 0);
	prompt->loaded = rect_size(prompt->photo_area);
	if (prompt->asset)
		prompt->photo = lazy_picture_load(
			&sheet->stage,
			&(struct lazy_picture_spec){.asset = prompt->asset,
						    .room = prompt->loaded,
						    .radius = metrics->small_radius});
}

void prompt_explain(struct quiz_prompt *prompt, const struct asked *asked)
{
	const struct ui *ui = prompt->sheet->stage.ui;
	struct card_spec card = verdict_card(ui, asked);
	struct size size = ui_measure_card(ui, &card, rect_size(prompt->room));
	struct rect rest = arrange(prompt, size.height);

	panel_add_card(quiz_sheet_add_panel(prompt->sheet, Z_GAME + 5),
		       ui_mirror(ui, rect_at(rect_origin(rest), size), rest), &card);
}

static void add_photo(struct quiz_prompt *prompt)
{
	const struct ui *ui = prompt->sheet->stage.ui;
	struct layer *layer = panel_layer(prompt->photo_panel);
	int side = ui->metrics.near;

	prompt->sprite = layer_add_sprite(layer, prompt->photo->image, (struct point){0});
	prompt->badge =
		layer_add_sprite(layer,
				 KEPT_IMAGE(ui,
					    badge_render(side, ICON_EXPAND, ui->theme.background,
							 ui->theme.on_background),
					    "question's photo"),
				 (struct point){0});
	sprite_set_visible(prompt->badge, !ui->theme.is_plain && !prompt->sheet->stage.attract);
}

void prompt_follow(struct quiz_prompt *prompt)
{
	const struct ui *ui = prompt->sheet->stage.ui;
	struct rect area = prompt->photo_area;
	int inset = ui->metrics.near / 2 + ui->metrics.half_gap;

	if (!prompt->photo || !prompt->photo->image)
		return;
	if (!prompt->sprite)
		add_photo(prompt);
	sprite_centre(prompt->sprite, rect_centre(area));
	sprite_set_pose(prompt->sprite,
			sprite_centred_pose(prompt->sprite,
					    (double)rect_height(area) / prompt->loaded.height, 0));
	sprite_centre(prompt->badge, (struct point){area.x1 - inset, area.y1 - inset});
	sprite_set_opacity(prompt->badge, rect_is_empty(area) ? 0 : 255);
}
