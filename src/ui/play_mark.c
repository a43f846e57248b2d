#include "ui/play_mark.h"

#include "media/film.h"
#include "ui/seek_bar.h"
#include "ui/widget.h"

/* Whatever the theme, since they lie on a picture of any colour. */
static const uint32_t ground = 0xb8000000, ink = 0xffffffff;

static void draw_length(const struct ui *ui, moment length, struct rect sign, struct bitmap *poster)
{
	g_autofree char *words = seek_bar_length_text(length);
	struct passage passage = ui_set_text(ui, &(struct text){.words = words, .role = TEXT_SMALL},
					     100, ui->screen.size.width);
	int pad = passage.line_height / 4;
	struct size size = {passage.width + 2 * pad, passage.line_height};
	struct rect plate = rect_at((struct point){poster->size.width - pad - size.width,
						   poster->size.height - pad - size.height},
				    size);

	if (rect_encloses(rect_of(poster->size), plate) && !rect_overlaps(plate, sign)) {
		plate = ui_mirror(ui, plate, rect_of(poster->size));
		shape_rounded(poster, plate, int_min(ui->metrics.small_radius, pad), ground);
		passage_draw(&passage, 0, poster, rect_centred(passage_size(&passage), plate),
			     ALIGN_START, ink);
	}
	passage_finish(&passage);
}

void play_mark_draw(const struct ui *ui, const struct asset *film, struct bitmap *poster)
{
	int side = int_min(ui->metrics.control, size_shorter(poster->size) * 2 / 5);
	struct rect sign = rect_centred(size_square(side), rect_of(poster->size));
	struct film_info info;

	if (!side)
		return;
	shape_rounded(poster, sign, side / 2, ground);
	shape_outline(poster, sign, side / 2, int_max(side / 28, 1), ink);
	shape_icon(poster, rect_inset(sign, side / 4), ICON_PLAY, ink);
	if (film_probe(film->path, &info, &(struct error){0}))
		draw_length(ui, info.length, sign, poster);
}
