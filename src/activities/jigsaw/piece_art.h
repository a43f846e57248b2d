/* Draws one piece: its face with a bevel, its shadows and its glow. Safe from any thread. */
#pragma once

#include "activities/jigsaw/cut.h"
#include "media/picture.h"

/* Each picture's offset is from the corner of the whole picture, turned about that corner as the
 * piece is. The light always comes from the top left. */
struct piece_drawing {
	struct picture face;
	struct picture
		resting; /* the face, over the shadow that it casts as it lies on the table */
};

/* No pixel of a shadow has a higher alpha. */
enum { MAX_SHADOW_ALPHA = 130 };

/* `picture` is opaque, and of the cut's size. The faces of all pieces leave no gap between them. */
struct piece_drawing piece_draw(const struct jigsaw_cut *cut, const struct bitmap *picture,
				int piece, enum rotation turn);

/* These two are blurred, so they are drawn smaller by this factor, offsets and all. */
int piece_blur_scale(const struct jigsaw_cut *cut);
struct picture piece_draw_shadow(const struct jigsaw_cut *cut, int piece, enum rotation turn);
struct picture piece_draw_glow(const struct jigsaw_cut *cut, int piece, enum rotation turn,
			       uint32_t colour);

/* A fine line along every cut, on a bitmap that holds all of the picture at `at`. */
void cut_draw_lines(const struct jigsaw_cut *cut, struct bitmap *bitmap, struct point at,
		    uint32_t colour);
