#include "kiosk/chrome/caption.h"

#include "base/memory.h"
#include "kiosk/chrome/bar.h"
#include "ui/widget.h"

enum { MOST_LINES = 2, LINE_IN_CAPITALS = 56 };

/* As on television, whatever the theme. */
static const uint32_t ground = 0xff000000;
static const uint32_t ink = 0xffffffff;

struct caption {
	const struct ui *ui;
	struct layer *layer;
	struct passage passage;
	struct subtitle subtitle;
	struct rect band;
	bool fills_band;
	int pad, lines_a_page, page;
};

/* In the bottom fifth, if the bar leaves room for a line there. Otherwise it takes the whole top
 * fifth, where a mere plate would half hide a game's own banner. */
static void choose_band(struct caption *caption, const struct ui *ui, int line_height)
{
	struct screen side = screen_from_side(&ui->screen);
	struct size screen = side.size;
	struct rect room = bar_room(&side, ui->exhibit);

	caption->band = (struct rect){0, screen.height - screen.height / 5, screen.width,
				      room.y1 + ui->metrics.margin / 2};
	caption->fills_band = rect_height(caption->band) < line_height;
	if (caption->fills_band)
		caption->band =
			(struct rect){0, room.y0, screen.width, room.y0 + screen.height / 5};
	caption->lines_a_page = int_clamp(rect_height(caption->band) / line_height, 1, MOST_LINES);
}

static void show_page(struct caption *caption, int page)
{
	const struct passage *passage = &caption->passage;
	int first = page * caption->lines_a_page;
	int lines = int_min(caption->lines_a_page, passage->line_count - first);
	struct size words = {passage->width, lines * passage->line_height};
	struct size size = {words.width + 2 * caption->pad,
			    int_clamp(rect_height(caption->band), words.height,
				      words.height + caption->pad / 2)};
	struct bitmap bitmap = bitmap_create(size);

	shape_rounded(&bitmap, rect_of(size), caption->ui->theme.is_plain ? 0 : caption->pad / 2,
		      ground);
	passage_draw(passage, first, &bitmap, rect_centred(words, rect_of(size)), ALIGN_CENTRE,
		     ink);
	layer_clear(caption->layer);
	if (caption->fills_band)
		layer_add_solid(caption->layer, caption->band, ground);
	layer_add_bitmap(caption->layer, &bitmap, rect_origin(rect_centred(size, caption->band)));
	caption->page = page;
}

static void caption_step(void *data, moment now)
{
	struct caption *caption = data;
	int count = caption->passage.line_count;

	if (!count)
		return;

	moment start = caption->subtitle.start;
	moment a_page = (caption->subtitle.end - start) * caption->lines_a_page / count + 1;
	int last = (count - 1) / caption->lines_a_page;
	int page = (int)moment_earlier(moment_later(now - start, 0) / a_page, last);

	if (page != caption->page)
		show_page(caption, page);
	if (page < last)
		ui_wake_at(caption->ui, start + (page + 1) * a_page);
}

static void caption_finish(void *caption)
{
	passage_finish(&((struct caption *)caption)->passage);
	free(caption);
}

struct layer *caption_show(struct ui *ui, const struct subtitle *subtitle)
{
	struct caption *caption = memory_create(1, sizeof *caption);
	int capital = int_max((int)ui_capital(ui, TEXT_BODY), 1);
	int width = int_min(LINE_IN_CAPITALS * capital,
			    screen_from_side(&ui->screen).size.width - 4 * capital);

	caption->ui = ui;
	caption->layer = scene_add_layer(ui->scene, Z_CAPTION);
	caption->passage = ui_set_text(
		ui, &(struct text){.words = subtitle->words, .role = TEXT_BODY}, 100, width);
	caption->subtitle = *subtitle;
	caption->pad = capital;
	caption->page = -1;
	choose_band(caption, ui, int_max(caption->passage.line_height, 1));
	layer_animate(ui, caption->layer, caption_step, caption, caption_finish);
	return caption->layer;
}
