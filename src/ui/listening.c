#include "ui/listening.h"

#include "ui/lazy_picture.h"
#include "ui/widget.h"

/* In percent of the room: the most that a photograph takes beside the words, and above them. */
enum { PHOTO_WIDTH = 44, PHOTO_HEIGHT = 38 };

/* The same where there are only a title and a credit, which go beneath it. */
enum { LONE_PHOTO_HEIGHT = 74, EMBLEM_HEIGHT = 46 };

enum { RINGS = 4 };

struct builder {
	struct stage *stage;
	const struct listening_spec *spec;
	struct stage_side side;
	struct listening *listening;
	struct panel *panel;
	struct article_words words;
};

static bool is_wide(struct rect room)
{
	return rect_width(room) > rect_height(room);
}

static struct size picture_room(struct rect room)
{
	struct size most = rect_size(room);

	if (is_wide(room))
		most.width = most.width * PHOTO_WIDTH / 100;
	else
		most.height = most.height * PHOTO_HEIGHT / 100;
	return most;
}

/* A voice in rings of the accent; in the plain look, in one fine ring. */
static struct bitmap draw_emblem(const struct ui *ui, int side)
{
	const struct theme *theme = &ui->theme;
	struct bitmap bitmap = bitmap_create(size_square(side));
	struct rect whole = rect_of(bitmap.size);

	for (int ring = RINGS; ring > 0 && !theme->is_plain; ring--) {
		int across = side * (ring + 1) / (RINGS + 1);

		shape_rounded(&bitmap, rect_centred(size_square(across), whole), across,
			      pixel_scale(theme->accent, ring > 1 ? 30 : 255));
	}
	if (theme->is_plain)
		shape_outline(&bitmap, rect_inset(whole, side / 6), side, ui->metrics.hairline,
			      theme->rule);
	shape_icon(&bitmap, rect_centred(size_square(side / 4), whole), ICON_VOICE,
		   theme->is_plain ? theme->on_background : theme->on_accent);
	return bitmap;
}

static struct size picture_shape(const struct builder *builder)
{
	const struct asset *photo = builder->listening->photo;

	return photo ? photo->info.size : size_square(1);
}

static void add_picture(const struct builder *builder, struct rect area)
{
	const struct ui *ui = builder->stage->ui;
	struct listening *listening = builder->listening;
	int side = size_shorter(rect_size(area));

	if (!listening->photo) {
		layer_add_sprite(panel_layer(builder->panel),
				 KEPT_IMAGE(ui, draw_emblem(ui, side), "voice emblem %d", side),
				 rect_origin(area));
		return;
	}
	listening->photo_area = turn_rect(builder->side.to_screen, area);
	lazy_picture_load(builder->stage,
			  &(struct lazy_picture_spec){.asset = listening->photo,
						      .room = rect_size(area),
						      .radius = ui->metrics.radius,
						      .layer = panel_layer(builder->panel),
						      .centre = rect_centre(area)});
}

/* Returns the height that the title and the credit take at the top of `area`. */
static int set_heading(const struct builder *builder, struct rect area, enum align across,
		       bool is_drawn)
{
	const struct ui *ui = builder->stage->ui;
	struct text title = {.words = builder->words.title,
			     .role = builder->words.has_large_title ? TEXT_DISPLAY : TEXT_HEADING,
			     .colour = ui->theme.on_background,
			     .across = across};
	struct text credit = {.words = builder->words.credit,
			      .role = TEXT_SMALL,
			      .colour = ui->theme.on_background_muted,
			      .across = across};
	struct size room = rect_size(area);
	int below = credit.words ? ui_measure_text(ui, &credit,
						   (struct size){room.width, room.height / 2})
					   .height
				 : 0;
	int above =
		ui_measure_text(ui, &title, (struct size){room.width, room.height - below}).height;

	if (is_drawn)
		panel_add_text(builder->panel, rect_take_top(&area, above, 0), &title);
	if (is_drawn && credit.words)
		panel_add_text(builder->panel, rect_take_top(&area, below, 0), &credit);
	return above + below;
}

static void add_transcript(const struct builder *builder, struct rect area)
{
	const struct ui *ui = builder->stage->ui;
	int pad = transcript_padding(ui);
	struct rect heading = {area.x0 + pad, area.y0, area.x1 - pad,
			       area.y0 + rect_height(area) / 3};

	rect_take_top(&area, set_heading(builder, heading, ALIGN_START, true),
		      ui->metrics.wide_gap);
	builder->listening->transcript_area = turn_rect(builder->side.to_screen, area);
	builder->listening->transcript = stage_add_transcript(
		builder->stage, &(struct transcript_spec){
					.words = clip_words_for(builder->spec->clip, ui->language),
					.introduction = builder->words.text,
					.area = area,
					.turn = builder->side.to_screen,
					.z = builder->spec->z});
}

static void add_article(const struct builder *builder, struct rect area, enum align down)
{
	builder->listening->article = stage_add_article(
		builder->stage,
		&(struct article_spec){.words = builder->words,
				       .area = turn_rect(builder->side.to_screen, area),
				       .down = down,
				       .place = builder->spec->place,
				       .is_upside_down = builder->side.facing == ROTATE_180,
				       .z = builder->spec->z});
}

/* The picture and the column of words are centred together. */
static void add_column(const struct builder *builder, struct rect room, bool has_transcript)
{
	const struct ui *ui = builder->stage->ui;
	bool has_picture = builder->listening->photo || !has_transcript;
	struct size most = picture_room(room);

	if (!builder->listening->photo)
		most = size_square(size_shorter(most) * 3 / 4);

	struct size picture =
		has_picture ? size_fit(picture_shape(builder), most) : (struct size){0};
	int gap = has_picture * article_margin(room, &ui->metrics);
	int beside = is_wide(room) ? picture.width + gap : 0;
	int width = int_min(article_measure(ui), rect_width(room) - beside);
	int height = is_wide(room) || has_transcript
			     ? rect_height(room)
			     : picture.height + gap + ui->metrics.control +
				       article_words_height(ui, &builder->words, width);
	struct rect column = rect_centred(
		(struct size){beside + width, int_min(height, rect_height(room))}, room);

	column.y1 = room.y1;

	struct row_layout row = {.rest = column, .gap = gap, .mirrored = ui->right_to_left};
	struct rect frame = is_wide(room) ? row_layout_take_start(&row, picture.width)
					  : rect_take_top(&row.rest, picture.height, gap);

	if (has_picture)
		add_picture(builder, rect_centred(picture, frame));
	if (has_transcript)
		add_transcript(builder, row.rest);
	else
		add_article(builder, row.rest, is_wide(room) ? ALIGN_CENTRE : ALIGN_START);
}

static void add_alone(const struct builder *builder, struct rect room)
{
	const struct ui *ui = builder->stage->ui;
	int percent = builder->listening->photo ? LONE_PHOTO_HEIGHT : EMBLEM_HEIGHT;
	struct size most = {rect_width(room), rect_height(room) * percent / 100};
	struct size picture = size_fit(picture_shape(builder), most);
	struct rect words = room;

	rect_take_top(&words, picture.height, ui->metrics.wide_gap);

	int spare = rect_height(words) - set_heading(builder, words, ALIGN_CENTRE, false);
	struct point down = {0, spare / 2};

	add_picture(
		builder,
		rect_shift(rect_centred(picture, rect_take_top(&room, picture.height, 0)), down));
	set_heading(builder, rect_shift(words, down), ALIGN_CENTRE, true);
}

struct listening *stage_add_listening(struct stage *stage, const struct listening_spec *spec)
{
	const struct ui *ui = stage->ui;
	bool has_transcript = clip_words_for(spec->clip, ui->language).subtitles;
	bool has_article = !has_transcript && ui_text(ui, spec->settings, "text");
	/* An article cannot be turned sideways. */
	enum rotation facing = has_article && spec->facing != ROTATE_180 ? ROTATE_0 : spec->facing;
	struct builder builder = {.stage = stage,
				  .spec = spec,
				  .side = stage_seen_from(stage, facing),
				  .listening = stage_allocate(stage, 1, sizeof *builder.listening),
				  .panel = stage_add_panel(stage, spec->z),
				  .words = {.title = ui_text(ui, spec->settings, "title"),
					    .text = ui_text(ui, spec->settings, "text"),
					    .credit = ui_text(ui, spec->settings, "credit")}};
	struct rect room =
		article_margins(turn_rect(builder.side.from_screen, spec->room), &ui->metrics);

	room.y1 -= ui->metrics.half_gap;
	builder.words.has_large_title =
		!has_transcript && size_shorter(rect_size(room)) > 8 * ui->metrics.control;
	builder.listening->photo = settings_picture(spec->settings, "photo");
	panel_face(builder.panel, facing);
	if (has_transcript || has_article)
		add_column(&builder, room, has_transcript);
	else
		add_alone(&builder, room);
	return builder.listening;
}
