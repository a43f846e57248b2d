#include "ui/cinema.h"

#include "ui/article_text.h"
#include "ui/widget.h"

enum { LINE_IN_CAPITALS = 56, MOST_SUBTITLE_LINES = 4 };

/* As on television, whatever the theme. Over a white picture, the contrast is still 12:1. */
static const uint32_t black = 0xff000000, shade = 0xcc000000, white = 0xffffffff;
static const uint32_t grey = 0xffd8d8d8;

static int capital_of(const struct ui *ui)
{
	return int_max((int)ui_capital(ui, TEXT_BODY), 1);
}

/* Room for two lines of any script, on their plate. */
static int subtitle_height(const struct ui *ui)
{
	return capital_of(ui) * 11 / 2;
}

static struct bitmap draw_shade(const struct ui *ui, struct size size)
{
	struct bitmap bitmap = bitmap_create(size);

	shape_rounded(&bitmap, rect_of(size), ui->theme.is_plain ? 0 : capital_of(ui) / 2, shade);
	return bitmap;
}

struct title_block {
	struct text title, credit;
	struct size title_size, credit_size;
};

static struct title_block measure_heading(const struct cinema *cinema, struct size room,
					  bool is_shaded)
{
	const struct ui *ui = cinema->stage->ui;
	const struct theme *theme = &ui->theme;
	enum align across = is_shaded ? ALIGN_START : ALIGN_CENTRE;
	struct title_block heading = {
		.title = {.words = ui_text(ui, cinema->spec.settings, "title"),
			  .role = TEXT_HEADING,
			  .colour = is_shaded ? white : theme->on_background,
			  .across = across},
		.credit = {.words = ui_text(ui, cinema->spec.settings, "credit"),
			   .role = TEXT_SMALL,
			   .colour = is_shaded ? grey : theme->on_background_muted,
			   .across = across}};

	if (heading.credit.words)
		heading.credit_size = ui_measure_text(ui, &heading.credit,
						      (struct size){room.width, room.height / 2});
	room.height -= heading.credit_size.height;
	heading.title_size = ui_measure_text(ui, &heading.title, room);
	return heading;
}

static struct size heading_size(const struct title_block *heading)
{
	return (struct size){int_max(heading->title_size.width, heading->credit_size.width),
			     heading->title_size.height + heading->credit_size.height};
}

static void add_heading(struct cinema *cinema, const struct title_block *heading, struct rect area)
{
	panel_add_text(cinema->heading, rect_take_top(&area, heading->title_size.height, 0),
		       &heading->title);
	if (heading->credit.words)
		panel_add_text(cinema->heading, area, &heading->credit);
}

/* In the top corner, on a shade. It comes and goes with the controls. */
static void add_heading_over(struct cinema *cinema, struct rect room)
{
	const struct ui *ui = cinema->stage->ui;
	int pad = capital_of(ui);
	struct rect within = rect_inset(room, ui->metrics.margin);
	struct size most = {int_min(rect_width(within) - 2 * pad, article_measure(ui)),
			    rect_height(within) / 3};
	struct title_block heading = measure_heading(cinema, most, true);
	struct size words = heading_size(&heading);
	struct size size = {words.width + 2 * pad, words.height + pad};
	struct rect plate = ui_mirror(ui, rect_at(rect_origin(within), size), within);
	struct rect area = rect_at((struct point){within.x0 + pad, plate.y0 + pad / 2},
				   (struct size){most.width, words.height});

	layer_add_sprite(
		panel_layer(cinema->heading),
		KEPT_IMAGE(ui, draw_shade(ui, size), "shade %dx%d", size.width, size.height),
		rect_origin(plate));
	add_heading(cinema, &heading, ui_mirror(ui, area, within));
}

/* The heading, the film and the subtitles stand one above another, in the middle of the room.
 * Returns the film's area. */
static struct rect stack(struct cinema *cinema, struct rect room, const struct title_block *heading,
			 struct size film, int below)
{
	const struct ui *ui = cinema->stage->ui;
	int above = heading_size(heading).height;
	int gap = ui->metrics.wide_gap;
	struct rect all = rect_centred(
		(struct size){rect_width(room), above + gap + film.height + below}, room);
	struct rect top = rect_take_top(&all, above, gap);
	struct rect area = rect_centred(film, rect_take_top(&all, film.height, 0));

	top.x0 += ui->metrics.margin;
	top.x1 -= ui->metrics.margin;
	add_heading(cinema, heading, top);
	cinema->is_band_below = below;
	cinema->band = below ? (struct rect){room.x0, all.y0 + ui->metrics.gap, room.x1, room.y1}
			     : (struct rect){room.x0, area.y0, room.x1, area.y1 - ui->metrics.gap};
	return area;
}

/* As large as the screen allows, beneath the controls and the kiosk's bar. */
static struct rect fill_screen(struct cinema *cinema, struct rect room, struct size film)
{
	const struct ui *ui = cinema->stage->ui;
	int foot = cinema->side.room.y1;

	add_heading_over(cinema, room);
	cinema->is_under_controls = true;
	cinema->band = (struct rect){room.x0, room.y0, room.x1, foot};
	cinema->lift = foot - room.y1 + (room.y1 < foot) * ui->metrics.half_gap;
	return rect_centred(film, rect_of(cinema->side.size));
}

static struct rect fill_inset(struct cinema *cinema)
{
	struct rect area = turn_rect(cinema->side.from_screen, cinema->spec.inset);
	int gap = cinema->stage->ui->metrics.half_gap;

	cinema->band = (struct rect){area.x0, area.y0, area.x1, area.y1 - gap};
	cinema->lift = rect_height(area) - rect_height(cinema->spec.room);
	cinema->is_under_controls = cinema->lift > 0;
	return area;
}

/* The plain look lays no control and no title on a picture, so there the film gives way,
 * unless the screen is so small that little would be left of it. */
static struct rect lay_out(struct cinema *cinema)
{
	const struct ui *ui = cinema->stage->ui;
	struct rect room = turn_rect(cinema->side.from_screen, cinema->spec.room);
	struct size shape = cinema->spec.clip->info.size;
	struct size largest = size_fit(shape, cinema->side.size);
	struct rect inner = rect_inset(room, ui->metrics.margin);
	struct title_block heading = measure_heading(
		cinema, (struct size){rect_width(inner), rect_height(inner) / 4}, false);
	int spare = rect_height(inner) - heading_size(&heading).height - ui->metrics.wide_gap;
	int below = cinema->words.subtitles ? ui->metrics.gap + subtitle_height(ui) : 0;

	if (largest.height <= spare)
		return stack(cinema, room, &heading, largest,
			     largest.height + below <= spare ? below : 0);
	if (!ui->theme.is_plain || spare < largest.height * 3 / 5)
		return fill_screen(cinema, room, largest);
	return stack(cinema, room, &heading,
		     size_fit(shape, (struct size){rect_width(room), int_max(spare, 1)}), 0);
}

static struct text subtitle_text(const struct cinema *cinema, const char *words)
{
	return (struct text){.words = words,
			     .role = TEXT_BODY,
			     .colour = white,
			     .across = ALIGN_CENTRE,
			     .language = cinema->words.language};
}

static struct size subtitle_room(const struct cinema *cinema)
{
	const struct ui *ui = cinema->stage->ui;
	int capital = capital_of(ui);

	return (struct size){
		int_min(LINE_IN_CAPITALS * capital, rect_width(cinema->band) - 3 * capital),
		int_min(MOST_SUBTITLE_LINES * subtitle_height(ui) / 2,
			rect_height(cinema->band) - cinema->lift - capital / 2)};
}

/* For `check`, which sees only the film's first moments. */
static void review_subtitles(const struct cinema *cinema)
{
	const struct ui *ui = cinema->stage->ui;
	const struct subtitles *subtitles = cinema->words.subtitles;

	for (int i = 0; ui->watcher.fault && subtitles && i < subtitles->shown_count; i++) {
		struct text text = subtitle_text(cinema, subtitles->shown[i].words);
		struct fitted fitted = ui_fit_text(ui, &text, subtitle_room(cinema));

		ui_review_text(ui, &text, &fitted, (struct rect){0});
		passage_finish(&fitted.passage);
	}
}

struct cinema *stage_add_cinema(struct stage *stage, const struct cinema_spec *spec)
{
	const struct ui *ui = stage->ui;
	struct cinema *cinema = stage_allocate(stage, 1, sizeof *cinema);
	bool is_inset = !rect_is_empty(spec->inset);

	*cinema = (struct cinema){.film_layer = stage_add_layer(stage, spec->z + 1),
				  .stage = stage,
				  .spec = *spec,
				  .side = stage_seen_from(stage, spec->facing),
				  .words = clip_words_for(spec->clip, ui->language),
				  .heading = stage_add_panel(stage, spec->z + 2),
				  .subtitle_layer = stage_add_layer(stage, spec->z + 2)};
	panel_face(cinema->heading, spec->facing);
	layer_set_turn(cinema->subtitle_layer, cinema->side.to_screen);
	cinema->film_area =
		turn_rect(cinema->side.to_screen, is_inset ? fill_inset(cinema) : lay_out(cinema));
	if (!is_inset)
		layer_add_solid(stage_add_layer(stage, spec->z),
				cinema->is_under_controls ? rect_of(ui->screen.size)
							  : cinema->film_area,
				black);
	review_subtitles(cinema);
	return cinema;
}

static void add_subtitle(const struct cinema *cinema)
{
	const struct ui *ui = cinema->stage->ui;
	int pad = capital_of(ui);
	struct text text = subtitle_text(cinema, cinema->subtitle);
	struct bitmap words = ui_render_text(ui, &text, subtitle_room(cinema));
	struct size size = {words.size.width + 3 * pad / 2, words.size.height + pad / 2};
	struct bitmap plate = draw_shade(ui, size);
	struct point at = {rect_centred(size, cinema->band).x0,
			   cinema->is_band_below ? cinema->band.y0 : cinema->band.y1 - size.height};

	bitmap_draw(&plate, &words, rect_origin(rect_centred(words.size, rect_of(size))), 255);
	bitmap_finish(&words);
	layer_add_bitmap(cinema->subtitle_layer, &plate, at);
}

moment cinema_show(struct cinema *cinema, const struct cinema_state *state)
{
	moment until = NEVER;
	const char *subtitle =
		state->shows_subtitles && !state->has_card
			? subtitles_at(cinema->words.subtitles, state->position, &until)
			: NULL;

	if (subtitle != cinema->subtitle) {
		cinema->subtitle = subtitle;
		layer_clear(cinema->subtitle_layer);
		if (subtitle)
			add_subtitle(cinema);
	}
	layer_move(cinema->subtitle_layer, (struct point){0, -cinema->lift * state->opacity / 255});
	if (cinema->is_under_controls)
		layer_set_opacity(panel_layer(cinema->heading),
				  state->has_card ? 0 : state->opacity);
	return until;
}
