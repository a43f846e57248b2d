/* The picture as a jigsaw that lacks only one piece, which is on its way in. */
#include "activities/jigsaw/poster.h"

#include "activities/jigsaw/piece_art.h"
#include "activities/whole_picture.h"
#include "ui/cutout.h"

enum { POSTER_PIECES = 12, HOLE_OPACITY = 50 };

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

	int last = cut_count(&cut) - 1;
	struct point shift = vector_round(vector_scale(cut_cell(&cut), -0.3));

	*poster = bitmap_create(size);
	bitmap_fill(poster, rect_of(size), theme.background);
	bitmap_draw(poster, &picture, (struct point){0}, HOLE_OPACITY);
	for (int piece = 0; piece <= last; piece++)
		draw_piece(poster, &cut, &picture, piece,
			   piece == last ? shift : (struct point){0});
	bitmap_finish(&picture);
	return true;
}
