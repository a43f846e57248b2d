#include "activities/gallery/thumbnail.h"

#include "activities/gallery/wall_layout.h"
#include "base/log.h"
#include "ui/play_mark.h"
#include "ui/widget.h"

/* Of the screen's shorter side. */
enum { HEIGHT_PERCENT = 24 };

/* No caption has room for more characters. */
enum { LONGEST_CAPTION = 300 };

int thumbnail_height(const struct screen *screen)
{
	return int_max(size_shorter(screen->size) * HEIGHT_PERCENT / 100,
		       metrics_of(screen).least_item);
}

struct size thumbnail_kept_size(const struct screen *screen, struct size picture)
{
	struct size most = {screen->size.width, thumbnail_height(screen) * WALL_MOST_PERCENT / 100};
	struct size size = size_fit(picture, most);

	return size.width > picture.width || size.height > picture.height ? picture : size;
}

/* One that hangs larger than the kept size is loaded on its own. */
static bool load(const struct asset *asset, struct size kept, struct size size,
		 struct bitmap *bitmap, struct error *error)
{
	bool is_larger = size.width > kept.width && size.height > kept.height;
	struct picture_request request = {.size = is_larger ? size : kept,
					  .is_thumbnail = !is_larger};
	struct picture picture;

	if (!asset_load(asset, &request, &picture, error))
		return false;
	*bitmap = picture.bitmap;
	if (!size_equal(request.size, size)) {
		*bitmap = picture_scale(&picture.bitmap, size);
		bitmap_finish(&picture.bitmap);
	}
	return true;
}

/* There is room for the taller lines of Arabic where the language is such. */
int caption_height(const struct ui *ui, int lines)
{
	double line = ui_capital(ui, TEXT_SMALL) * (ui->right_to_left ? 2.4 : 2);

	return lines ? ui->metrics.half_gap + (int)ceil(lines * line) : 0;
}

static struct passage set_start(const struct ui *ui, struct text text, glong length, int width)
{
	g_autofree char *start = g_utf8_substring(text.words, 0, length);
	g_autofree char *words = g_strconcat(g_strchomp(start), "…", NULL);

	text.words = words;
	return ui_set_text(ui, &text, 100, width);
}

static bool fits(const struct passage *passage, struct size room)
{
	return passage_size(passage).height <= room.height && !passage->broke_word;
}

/* The longest start of the words that fits. */
static struct passage set_shortened(const struct ui *ui, struct text text, struct size room)
{
	g_autofree char *plain = text_plain(text.words);
	glong least = 1;
	glong most = MIN(g_utf8_strlen(plain, -1), LONGEST_CAPTION);

	text.words = plain;
	while (least < most) {
		glong middle = (least + most + 1) / 2;
		struct passage passage = set_start(ui, text, middle, room.width);

		if (fits(&passage, room))
			least = middle;
		else
			most = middle - 1;
		passage_finish(&passage);
	}
	return set_start(ui, text, least, room.width);
}

/* Takes the height that it uses off the top of `area`. */
static void draw_caption(const struct ui *ui, const struct text *text, int most_height,
			 struct bitmap *bitmap, struct rect *area)
{
	struct size room = {rect_width(*area), most_height};
	struct passage passage = ui_set_text(ui, text, 100, room.width);

	room.height = int_max(room.height, passage.line_height);
	if (!fits(&passage, room)) {
		passage_finish(&passage);
		passage = set_shortened(ui, *text, room);
	}

	struct rect lines = rect_at(rect_origin(*area), passage_size(&passage));

	passage_draw(&passage, 0, bitmap, ui_mirror(ui, lines, *area), ALIGN_START, text->colour);
	area->y0 = lines.y1;
	passage_finish(&passage);
}

static struct bitmap draw_picture(const struct wall_piece *piece)
{
	const struct theme *theme = &piece->ui.theme;
	struct size kept = thumbnail_kept_size(&piece->ui.screen, piece->asset->info.size);
	struct rect whole = rect_of(piece->size);
	struct bitmap bitmap;
	struct error error;

	if (load(piece->asset, kept, piece->size, &bitmap, &error)) {
		if (asset_is_film(piece->asset))
			play_mark_draw(&piece->ui, piece->asset, &bitmap);
		return bitmap;
	}
	if (job_is_abandoned())
		return (struct bitmap){0};
	log_line("%s", error.message);
	bitmap = bitmap_create(piece->size);
	bitmap_fill(&bitmap, whole, theme->raised);
	shape_icon(&bitmap, rect_centred(size_square(size_shorter(piece->size) / 3), whole),
		   ICON_GALLERY, theme->on_background_muted);
	return bitmap;
}

struct bitmap wall_piece_draw(const struct wall_piece *piece)
{
	if (piece->asset)
		return draw_picture(piece);

	const struct ui *ui = &piece->ui;
	struct bitmap bitmap = bitmap_create(piece->size);
	struct rect caption = {0, ui->metrics.half_gap, piece->size.width, piece->size.height};
	struct text text = {
		.words = piece->date, .role = TEXT_SMALL, .colour = ui->theme.on_background};

	if (piece->date)
		draw_caption(ui, &text, 0, &bitmap, &caption);
	text.words = piece->title;
	text.colour = piece->date ? ui->theme.on_background_muted : ui->theme.on_background;
	if (piece->title)
		draw_caption(ui, &text, rect_height(caption), &bitmap, &caption);
	return bitmap;
}
