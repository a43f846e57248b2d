#include "activities/compare/view.h"

#include "activities/compare/captions.h"
#include "ui/wall_label.h"

enum { Z_PICTURES = Z_GAME, Z_WIPE, Z_CONTROLS = Z_CARD };
enum { FADE_MS = 150 };

/* The line must show on any picture, whatever the exhibit's colours. */
static const uint32_t white = 0xffffffff, shade = 0x59000000;

void compare_view_set_line(struct compare_view *view, int x)
{
	const struct ui *ui = view->shell->ui;
	struct rect shown = view->shown;
	struct rect sides[] = {shown, shown};
	int half = ui->metrics.control / 2;

	view->wanted_line = x;
	view->line = sides[0].x1 = sides[1].x0 = int_clamp(x, shown.x0, shown.x1);
	for (int side = 0; side < 2; side++)
		viewer_clip_picture(view->viewer, view->pictures[side],
				    sides[side != ui->right_to_left]);

	/* The handle stays whole, so that it can always be taken again. */
	struct point middle = {
		int_clamp(view->line, view->window.x0 + half, view->window.x1 - half),
		rect_centre(shown).y};
	int thickness = rect_width(sprite_area(view->stem));

	view->handle = rect_centred(size_square(2 * half), rect_at(middle, (struct size){0}));
	sprite_set_source(view->stem, rect_of((struct size){thickness, rect_height(shown)}));
	sprite_move(view->stem, (struct point){view->line - thickness / 2, shown.y0});
	sprite_centre(view->knob, middle);
}

/* The captions keep to the pictures' foot. */
static void on_moved(void *data, struct rect rect, moment now G_GNUC_UNUSED)
{
	struct compare_view *view = data;

	view->shown = view->shell->stage.picture = rect_intersect(rect, view->window);
	compare_view_set_line(view, view->wanted_line);
	layer_move(panel_layer(view->captions),
		   (struct point){0, view->shown.y1 - view->window.y1});
}

static void on_rested(void *data, struct rect rect)
{
	struct shell *shell = ((struct compare_view *)data)->shell;

	view_event_send(shell, shell->activity->name, rect);
}

struct rect compare_view_caption(const struct compare_view *view, int side)
{
	return rect_shift(view->caption_areas[side], layer_offset(panel_layer(view->captions)));
}

static struct bitmap draw_stem(const struct ui *ui, int height)
{
	int edge = ui->metrics.hairline;
	struct bitmap stem = bitmap_create((struct size){ui->metrics.thin_line + 2 * edge, height});

	bitmap_fill(&stem, rect_of(stem.size), shade);
	bitmap_fill(&stem, (struct rect){edge, 0, stem.size.width - edge, height}, white);
	return stem;
}

static struct bitmap draw_knob(const struct ui *ui)
{
	const struct theme *theme = &ui->theme;
	int side = ui->metrics.control;
	int edge = ui->metrics.hairline;
	struct bitmap knob = bitmap_create(size_square(side));
	struct rect disc = rect_of(knob.size);
	struct rect glyph = rect_inset(disc, side * 3 / 10);
	uint32_t ink = theme->is_plain ? theme->on_background : theme->on_accent;

	shape_rounded(&knob, disc, side / 2, shade);
	shape_rounded(&knob, rect_inset(disc, edge), side / 2 - edge, white);
	edge += ui->metrics.thin_line;
	shape_rounded(&knob, rect_inset(disc, edge), side / 2 - edge,
		      theme->is_plain ? theme->background : theme->accent);
	shape_icon(&knob, rect_shift(glyph, (struct point){-side / 6, 0}), ICON_PREVIOUS, ink);
	shape_icon(&knob, rect_shift(glyph, (struct point){side / 6, 0}), ICON_NEXT, ink);
	return knob;
}

static void add_wipe(struct compare_view *view)
{
	const struct ui *ui = view->shell->ui;
	int height = rect_height(view->window);

	view->wipe = stage_add_layer(&view->shell->stage, Z_WIPE);
	view->stem = layer_add_sprite(view->wipe,
				      KEPT_IMAGE(ui, draw_stem(ui, height), "wipe %d", height),
				      (struct point){0});
	view->knob = layer_add_sprite(view->wipe, KEPT_IMAGE(ui, draw_knob(ui), "wipe handle"),
				      (struct point){0});
}

/* Adds the buttons for other pairs, and returns the room for the viewer's. */
static struct rect add_controls(struct compare_view *view, const struct compare_view_spec *spec)
{
	struct stage *stage = &view->shell->stage;
	const struct ui *ui = stage->ui;
	const struct metrics *metrics = &ui->metrics;
	int pager = spec->turn ? viewer_controls_length(ui, false) : 0;
	int before = pager ? pager + metrics->gap : 0;
	struct row_layout row = viewer_controls_row(stage, &view->window,
						    before + viewer_controls_length(ui, false));
	/* The arrows join the row only if that leaves room for the wall label. */
	bool has_arrows = rect_width(row.rest) >=
			  before + viewer_controls_length(ui, true) + metrics->narrow_column;
	struct rect controls = row_layout_take_end(&row, viewer_controls_length(ui, has_arrows));
	struct panel *panel = stage_add_panel(stage, Z_CONTROLS);

	/* Where the bar has no room for the wall label, it goes above the pictures. */
	if (!ui->screen.is_table && !settings_has(view->shell->activity->settings, "text") &&
	    (row.rest.y0 != stage->bar.y0 || rect_width(row.rest) < before + metrics->thumbnail))
		view->window.y0 += wall_label_height(&ui->screen) + 2 * metrics->padding;
	panel_face_both_sides(panel);
	if (pager)
		panel_add_pager(panel, row_layout_take_start(&row, pager), metrics->control,
				(struct button_spec){.pressed = spec->turn, .data = spec->data});
	return viewer_controls_on_screen(stage, controls);
}

static void on_scrolled(void *data)
{
	struct shell *shell = data;

	shell_allow_reading(shell, shell->activity->settings);
}

/* With a text, the activity's title and credit go with that, and there is no wall label. */
static void add_story(struct compare_view *view, struct article_place *place)
{
	struct shell *shell = view->shell;
	const struct ui *ui = shell->ui;
	const struct compare_art *art = shell->art;
	const struct settings *settings = shell->activity->settings;
	struct article_spec story = {
		.words = {.title = ui_text(ui, settings, "title"),
			  .text = shell->stage.attract ? NULL : ui_text(ui, settings, "text"),
			  .credit = ui_text(ui, settings, "credit")},
		.area = compare_take_story(shell->activity, &ui->screen, art->canvas,
					   ui->right_to_left, &view->window),
		.down = ALIGN_CENTRE,
		.place = place,
		.z = Z_CONTROLS,
		.moved = on_scrolled,
		.data = shell};

	if (rect_is_empty(story.area) || article_words_are_empty(&story.words))
		return;
	view->story_area = story.area;
	view->story = stage_add_article(&shell->stage, &story);
}

/* They are as wide as the pictures, unless that is too narrow to read. */
static struct size caption_room(const struct compare_view *view, int height)
{
	const struct metrics *metrics = &view->shell->ui->metrics;
	const struct compare_art *art = view->shell->art;
	struct size room = rect_size(view->window);
	int fitted = size_fit(art->canvas, (struct size){room.width, room.height - height}).width;

	return (struct size){int_min(int_max(fitted, 2 * metrics->narrow_column),
				     room.width - 2 * article_margin(view->window, metrics)),
			     room.height / 5};
}

static void add_captions(struct compare_view *view, const struct compare_view_spec *spec)
{
	struct stage *stage = &view->shell->stage;
	const struct ui *ui = stage->ui;
	/* The attract loop has no wall label to carry the activity's credit. */
	struct captioned pair = {
		.objects = {spec->pair[0]->object, spec->pair[1]->object},
		.credit = stage->attract && !view->story
				  ? ui_text(ui, view->shell->activity->settings, "credit")
				  : NULL};
	int gap = ui->metrics.half_gap;
	int height = compare_caption_height(&ui->screen);
	struct size room = caption_room(view, height);

	/* Deeper captions make the pictures narrower, and so may become deeper still. */
	for (int needed; (needed = captions_height(ui, &pair, room) + gap) > height;) {
		height = needed;
		room = caption_room(view, height);
	}

	struct rect strip = rect_take_foot(&view->window, height - gap, gap);

	view->captions = stage_add_panel(stage, Z_CONTROLS);
	captions_add(view->captions, ui, &pair,
		     rect_at((struct point){rect_centred(room, strip).x0, strip.y0}, room),
		     view->caption_areas);
}

/* Between the captions if it fits there. Only the playful look puts it on the pictures. */
static void add_prompt(struct compare_view *view)
{
	const struct ui *ui = view->shell->ui;
	const struct metrics *metrics = &ui->metrics;
	struct text text = {.words = ui_label(ui, "compare-prompt"),
			    .role = TEXT_BODY,
			    .colour = ui->theme.on_background_muted,
			    .across = ALIGN_CENTRE};
	struct size most = {rect_width(view->window) * 3 / 4, metrics->large_control};
	struct size size = ui_measure_text(ui, &text, most);
	struct rect captions[] = {compare_view_caption(view, 0), compare_view_caption(view, 1)};
	struct rect words =
		rect_at((struct point){rect_centred(size, view->handle).x0, captions->y0}, size);
	struct rect around = rect_inset(words, -metrics->gap);

	view->prompt = stage_add_panel(&view->shell->stage, Z_WIPE);
	layer_set_touch_through(panel_layer(view->prompt), true);
	if (rect_overlaps(around, captions[0]) || rect_overlaps(around, captions[1])) {
		if (ui->theme.is_plain)
			return;
		words = rect_at((struct point){words.x0, view->handle.y1 + metrics->wide_gap},
				size);
		text.colour = ui->theme.on_panel;
		panel_add_plate(view->prompt, rect_inset(words, -metrics->padding),
				ui->theme.panel);
	}
	panel_add_text(view->prompt, words, &text);
}

void compare_view_add_labels(struct compare_view *view, bool prompts)
{
	struct stage *stage = &view->shell->stage;

	if (prompts)
		add_prompt(view);
	if (view->story)
		return;
	/* The wall label keeps off all that zooming may come to cover. */
	stage->picture = rect_union(view->window,
				    rect_union(view->caption_areas[0], view->caption_areas[1]));
	wall_label_show(stage, view->shell->activity, NULL);
	stage->picture = view->shown;
}

void compare_view_drop_prompt(struct compare_view *view, moment now)
{
	const struct ui *ui = view->shell->ui;

	if (view->prompt)
		layer_fade(ui, panel_layer(view->prompt), 0, ui_timing(ui, now, FADE_MS, EASE_OUT));
	view->prompt = NULL;
}

struct compare_view *compare_view_show(struct shell *shell, const struct compare_view_spec *spec)
{
	struct stage *stage = &shell->stage;
	const struct compare_art *art = shell->art;
	struct compare_view *view = stage_allocate(stage, 1, sizeof *view);
	struct rect controls = {0};

	*view = (struct compare_view){.shell = shell, .window = stage->room};
	if (!stage->attract)
		controls = add_controls(view, spec);
	add_story(view, spec->story_place);
	add_captions(view, spec);
	view->viewer = stage_add_viewer(stage, &(struct viewer_spec){.camera = spec->camera,
								     .picture = art->canvas,
								     .window = view->window,
								     .z = Z_CONTROLS,
								     .controls = controls,
								     .moved = on_moved,
								     .rested = on_rested,
								     .data = view});
	for (int side = 0; side < 2; side++)
		view->pictures[side] = viewer_add_picture(
			view->viewer,
			&(struct tiled_picture_spec){.asset = spec->pair[side]->asset,
						     .z = Z_PICTURES,
						     .start = spec->pair[side]->image},
			spec->pair[side]->place);
	add_wipe(view);
	on_moved(view, camera_rect(spec->camera), 0);
	panel_claim(view->captions,
		    rect_union(compare_view_caption(view, 0), compare_view_caption(view, 1)));
	return view;
}
