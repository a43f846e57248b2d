/* The picture as a jigsaw that lacks only one piece, which is on its way in. */
#include "activities/jigsaw/poster.h"

#include "activities/jigsaw/piece_art.h"
#include "activities/whole_picture.h"
#include "ui/cutout.h"

enum { POSTER_PIECES = 12, HOLE_OPACITY = 40 };

static void draw_piece(struct bitmap *poster, const struct jigsaw_cut *cut,
		       const struct bitmap *picture, int piece, struct point shift)
{
	struct piece_drawing drawing = piece_draw(cut, picture, piece, ROTATE_0);
	bool is_loose = shift.x || shift.y;
	const struct picture *part = is_loose ? &drawing.resting : &drawing.face;

	bitmap_draw(poster, &part->bitmap, point_add(part->offset, shift), 255);
	bitmap_finish(&drawing.face.bitmap);
	bitmap_finish(&drawing.resting.bitmap);
}

bool jigsaw_poster(const struct exhibit *exhibit, const struct activity *activity, struct size room,
		   struct bitmap *poster, struct error *error)
{
	struct theme theme = theme_of(exhibit);
	struct size size = size_fit(activity->canvas, room);
	struct jigsaw_cut cut = {.grid = cut_grid(activity->canvas, POSTER_PIECES),
				 .picture = size};
	struct bitmap picture;

	if (!bitmaps_fit(2, size, error) ||
	    !whole_picture_load(exhibit, activity, size, &picture, error))
		return false;
	if (theme.is_plain) {
		*poster = picture;
		return true;
	}

	/* The menu puts its badge in a lower corner. */
	int loose = cut.grid.width - 1;
	struct vector cell = cut_cell(&cut);
	struct point shift = vector_round((struct vector){cut.grid.width > 1 ? -0.6 * cell.x : 0,
							  cut.grid.height > 1 ? 0.5 * cell.y : 0});

	*poster = bitmap_create(size);
	bitmap_fill(poster, rect_of(size), theme.panel);
	bitmap_draw(poster, &picture, (struct point){0}, HOLE_OPACITY);
	for (int piece = 0; piece < cut_count(&cut); piece++)
		if (piece != loose)
			draw_piece(poster, &cut, &picture, piece, (struct point){0});
	draw_piece(poster, &cut, &picture, loose, shift);
	bitmap_finish(&picture);
	return true;
}
