#include "ui/transcript.h"

#include "base/memory.h"
#include "ui/scroller.h"
#include "ui/widget.h"

/* How long it stays where a finger has left it. */
enum { BROWSING_SECONDS = 5 };

/* A silence as long as this begins a new paragraph. */
enum { PARAGRAPH_PAUSE_MS = 1500 };

/* Stands in for the index of a cue. It is also what subtitles_latest gives before the first. */
enum { INTRODUCTION = -1 };

/* A job may outlive the transcript, so this is shared by counting references. */
struct column {
	struct ui ui; /* a copy, of which only the plain values and the fonts are of use */
	struct clip_words words;
	int width, pad, height;
	const char *introduction;
	struct scroller_item *items; /* the introduction, which may be empty, and then each cue */
};

static struct rect area_of(const struct column *column, int index)
{
	return column->items[index + 1].area;
}

struct transcript {
	struct transcript_spec spec;
	struct stage *stage;
	struct rect window, bar;
	struct column *column;
	struct job *job;
	struct scroller *scroller; /* NULL until the column is set */
	struct layer *lit_layer, *fade_layer;
	struct sprite *top_fade, *foot_fade;
	int current, lit; /* the cue that is being said, and the one that is drawn so; or -1 */
	bool follows;     /* it has gone to the current cue */
	moment browsing_end;
};

static void column_clear(gpointer column)
{
	free(((struct column *)column)->items);
}

static void column_release(void *column)
{
	g_atomic_rc_box_release_full(column, column_clear);
}

static int first_of(const struct column *column)
{
	return column->introduction ? INTRODUCTION : 0;
}

/* With a dash, or a name of up to three words. */
static bool starts_speaker(const char *line)
{
	line += *line == '*';
	return *line == '-' || g_str_has_prefix(line, "–") || g_str_has_prefix(line, "—") ||
	       g_regex_match_simple("^\\p{Lu}[^\\s:]*( [^\\s:]+){0,2}: ", line, 0, 0);
}

/* A cue's lines were broken to suit a screen's foot. Only those of another speaker stay apart. */
static char *join_lines(const char *words)
{
	GString *joined = g_string_new(NULL);

	for (const char *at = words; *at; at++) {
		if (*at != '\n' || starts_speaker(at + 1))
			g_string_append_c(joined, *at);
		else if (!g_unichar_iswide(g_utf8_get_char(at + 1)))
			g_string_append_c(joined, ' ');
	}
	return g_string_free(joined, FALSE);
}

static struct text cue_text(const struct column *column, int index)
{
	if (index == INTRODUCTION)
		return (struct text){.words = column->introduction,
				     .role = TEXT_BODY,
				     .colour = column->ui.theme.on_background};
	return (struct text){.words = column->words.subtitles->cues[index].words,
			     .role = TEXT_BODY,
			     .colour = column->ui.theme.on_background_muted,
			     .language = column->words.language};
}

static struct passage set_cue(const struct column *column, int index)
{
	struct text text = cue_text(column, index);
	g_autofree char *joined =
		index == INTRODUCTION ? g_strdup(text.words) : join_lines(text.words);

	text.words = joined;
	return ui_set_text(&column->ui, &text, 100, int_max(column->width - 2 * column->pad, 1));
}

/* In the plain look, lit words have a rule beside them and no plate. */
static uint32_t light(const struct column *column, struct bitmap *bitmap)
{
	const struct ui *ui = &column->ui;
	struct rect whole = rect_of(bitmap->size);
	struct rect rule = {0, 0, ui->metrics.thin_line, whole.y1};

	if (!ui->theme.is_plain) {
		shape_rounded(bitmap, whole, ui->metrics.small_radius, ui->theme.panel);
		return ui->theme.on_panel;
	}
	bitmap_fill(bitmap, whole, ui->theme.raised);
	bitmap_fill(bitmap, ui_mirror(ui, rule, whole), ui->theme.accent);
	return ui->theme.on_raised;
}

static struct bitmap draw_cue(const struct column *column, int index, bool is_lit)
{
	struct bitmap bitmap = bitmap_create(rect_size(area_of(column, index)));
	struct passage passage = set_cue(column, index);
	struct rect words = rect_centred(
		(struct size){column->width - 2 * column->pad, passage_size(&passage).height},
		rect_of(bitmap.size));

	passage_draw(&passage, 0, &bitmap, words, ALIGN_START,
		     is_lit ? light(column, &bitmap) : cue_text(column, index).colour);
	passage_finish(&passage);
	return bitmap;
}

struct cue_order {
	struct column *column;
	int index;
};

static void *prepare_order(void *column, int index)
{
	struct cue_order order = {.column = g_atomic_rc_box_acquire(column), .index = index - 1};

	return g_memdup2(&order, sizeof order);
}

static struct bitmap draw_order(const void *prepared)
{
	const struct cue_order *order = prepared;

	return draw_cue(order->column, order->index, false);
}

static void release_order(void *prepared)
{
	column_release(((struct cue_order *)prepared)->column);
	g_free(prepared);
}

static void show_lit(const struct transcript *transcript)
{
	layer_clear(transcript->lit_layer);
	if (transcript->lit < 0)
		return;

	struct bitmap bitmap = draw_cue(transcript->column, transcript->lit, true);
	struct rect area = area_of(transcript->column, transcript->lit);

	layer_add_bitmap(transcript->lit_layer, &bitmap,
			 point_add(rect_origin(transcript->window), rect_origin(area)));
}

/* It comes after the scroller's step, so the lit words never lag behind the rest. */
static void step(void *data, moment now G_GNUC_UNUSED)
{
	struct transcript *transcript = data;
	int position = scroller_position(transcript->scroller);

	if (transcript->lit != transcript->current) {
		transcript->lit = transcript->current;
		show_lit(transcript);
	}
	layer_move(transcript->lit_layer, (struct point){0, -position});
	sprite_set_visible(transcript->top_fade, position > 0);
	sprite_set_visible(transcript->foot_fade, position < scroller_last(transcript->scroller));
}

/* The current words stand a third of the way down, or higher if they are long. */
static int position_for(const struct transcript *transcript, int index)
{
	struct rect area = area_of(transcript->column, index);
	int height = rect_height(transcript->window);

	/* The introduction stays for as long as the words beneath it can be seen. */
	if (area.y1 < height * 2 / 3)
		return 0;
	return area.y0 - int_max((height - rect_height(area)) / 3, 0);
}

static void show_column(struct transcript *transcript)
{
	static const struct scroller_painter painter = {
		.prepare = prepare_order, .draw = draw_order, .release = release_order};
	struct stage *stage = transcript->stage;
	const struct transcript_spec *spec = &transcript->spec;
	struct column *column = transcript->column;

	transcript->scroller = scroller_create(
		stage,
		&(struct scroller_spec){.window = transcript->window,
					.length = column->height,
					.position = position_for(transcript, transcript->current),
					.items = column->items,
					.count = column->words.subtitles->count + 1,
					.painter = &painter,
					.data = column,
					.bar = transcript->bar,
					.turn = spec->turn,
					.z = spec->z});
	transcript->lit_layer = scene_add_layer(stage->scene, spec->z);
	transcript->fade_layer = scene_add_layer(stage->scene, spec->z);
	layer_set_turn(transcript->lit_layer, spec->turn);
	layer_set_turn(transcript->fade_layer, spec->turn);
	layer_set_clip(transcript->lit_layer, turn_rect(spec->turn, transcript->window));
	transcript->top_fade =
		scroller_add_fade(stage->ui, transcript->fade_layer, transcript->window, true);
	transcript->foot_fade =
		scroller_add_fade(stage->ui, transcript->fade_layer, transcript->window, false);
	layer_animate(stage->ui, transcript->lit_layer, step, transcript, NULL);
}

struct column_job {
	struct transcript *transcript;
	struct column *column;
};

static void setting_work(void *data)
{
	struct column *column = ((struct column_job *)data)->column;
	const struct cue *cues = column->words.subtitles->cues;

	for (int i = first_of(column); i < column->words.subtitles->count && !job_is_abandoned();
	     i++) {
		struct passage passage = set_cue(column, i);
		struct size size = {column->width,
				    passage_size(&passage).height + column->pad * 2 / 3};

		if (i > 0 ? cues[i].start - cues[i - 1].end >= millis(PARAGRAPH_PAUSE_MS)
			  : column->height > 0)
			column->height += column->pad;
		column->items[i + 1].area = rect_at((struct point){0, column->height}, size);
		column->height += size.height;
		passage_finish(&passage);
	}
}

static void setting_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct column_job *job = data;

	if (!cancelled) {
		job->transcript->job = NULL;
		show_column(job->transcript);
	}
	column_release(job->column);
	g_free(job);
}

/* For `check`, which sees only the first words. */
static void review(const struct ui *ui, const struct column *column)
{
	for (int i = first_of(column); ui->watcher.fault && i < column->words.subtitles->count;
	     i++) {
		struct text text = cue_text(column, i);
		struct fitted fitted = {.passage = set_cue(column, i), .percent = 100};

		ui_review_text(ui, &text, &fitted, (struct rect){0});
		passage_finish(&fitted.passage);
	}
}

static void transcript_finish(void *data)
{
	struct transcript *transcript = data;

	job_cancel(transcript->job);
	layer_destroy(transcript->lit_layer);
	layer_destroy(transcript->fade_layer);
	scroller_destroy(transcript->scroller);
	column_release(transcript->column);
}

static struct column *column_create(const struct ui *ui, const struct transcript_spec *spec,
				    int width)
{
	struct column *column = g_atomic_rc_box_new0(struct column);

	*column = (struct column){.ui = *ui,
				  .words = spec->words,
				  .introduction = spec->introduction,
				  .width = int_max(width, 1),
				  .pad = transcript_padding(ui)};
	column->items =
		memory_create((size_t)column->words.subtitles->count + 1, sizeof *column->items);
	return column;
}

int transcript_padding(const struct ui *ui)
{
	return int_max((int)ui_capital(ui, TEXT_BODY), 1);
}

struct transcript *stage_add_transcript(struct stage *stage, const struct transcript_spec *spec)
{
	static const struct job_type type = {.work = setting_work, .finish = setting_finish};
	const struct ui *ui = stage->ui;
	struct transcript *transcript = stage_allocate(stage, 1, sizeof *transcript);
	struct row_layout row = {
		.rest = spec->area, .gap = ui->metrics.gap, .mirrored = ui->right_to_left};
	struct rect bar = row_layout_take_end(&row, ui->metrics.thin_line);

	*transcript = (struct transcript){.spec = *spec,
					  .stage = stage,
					  .window = row.rest,
					  .bar = bar,
					  .column = column_create(ui, spec, rect_width(row.rest)),
					  .current = -1,
					  .lit = -1};
	review(ui, transcript->column);
	if (!ui->is_offscreen && !rect_is_empty(row.rest)) {
		struct column_job job = {.transcript = transcript,
					 .column = g_atomic_rc_box_acquire(transcript->column)};

		transcript->job =
			jobs_submit_urgent(stage->jobs, &type, g_memdup2(&job, sizeof job));
	}
	return stage_own(stage, transcript, transcript_finish);
}

moment transcript_follow(struct transcript *transcript, moment position, moment now)
{
	const struct subtitles *subtitles = transcript->column->words.subtitles;
	int current = subtitles_latest(subtitles, position);

	transcript->follows &= current == transcript->current;
	transcript->current = current;
	if (transcript->scroller && !transcript->follows &&
	    ui_is_due(transcript->stage->ui, transcript->browsing_end, now)) {
		scroller_glide_to(transcript->scroller, position_for(transcript, current), now);
		transcript->follows = true;
	}
	return current + 1 < subtitles->count ? subtitles->cues[current + 1].start : NEVER;
}

static moment position_under(const struct transcript *transcript, struct point at)
{
	const struct column *column = transcript->column;
	struct index_range range = scroller_in_view(transcript->scroller);

	if (!rect_contains(turn_rect(transcript->spec.turn, transcript->window), at))
		return NEVER;
	for (int i = int_max(range.first, 1); i < range.end; i++)
		if (rect_contains(scroller_on_screen(transcript->scroller, column->items[i].area),
				  at))
			return column->words.subtitles->cues[i - 1].start;
	return NEVER;
}

moment transcript_touch(struct transcript *transcript, struct gesture *gesture)
{
	if (!transcript->scroller)
		return NEVER;

	bool is_tap = scroller_touch(transcript->scroller, gesture) && !gesture->has_rested;
	moment position = is_tap ? position_under(transcript, gesture->start) : NEVER;

	transcript->follows &= position == NEVER;
	transcript->browsing_end =
		position != NEVER ? 0 : gesture->time + seconds(BROWSING_SECONDS);
	return position;
}

moment transcript_step(const struct transcript *transcript, moment position, int way)
{
	const struct subtitles *subtitles = transcript->column->words.subtitles;
	int current = subtitles_latest(subtitles, position);

	for (int i = current + way; i >= 0 && i < subtitles->count; i += way)
		if (current < 0 || subtitles->cues[i].start != subtitles->cues[current].start)
			return subtitles->cues[i].start;
	return NEVER;
}
