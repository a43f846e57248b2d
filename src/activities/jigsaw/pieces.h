/* The pieces on the screen. They follow the table: whatever it says has moved, other than under a
 * finger, glides there. */
#pragma once

#include "activities/jigsaw/piece_set.h"
#include "activities/jigsaw/table.h"
#include "ui/stage.h"

enum { Z_JIGSAW_MAT = Z_GAME, Z_JIGSAW_BOARD, Z_JIGSAW_PIECES, Z_JIGSAW_PICTURE, Z_JIGSAW_HINT };

/* Both are borrowed, and of the same cut. The stage owns the result. */
struct piece_views *pieces_create(struct stage *stage, const struct jigsaw_table *table,
				  const struct piece_set *set);

/* Before each frame, and after the table changes. A long way takes `glide_ms`. */
void pieces_follow(struct piece_views *views, int glide_ms, moment now);

/* Hides them and their board. */
void pieces_hide(struct piece_views *views);

/* The loose piece at this very pixel, or else the nearest within `reach`; or NO_PIECE. */
int pieces_pick(struct piece_views *views, struct point at, int reach);

/* As it is drawn now. */
struct group_pose pieces_shown_pose(const struct piece_views *views, int piece);

/* Stops the glide of a group that a finger has caught. Returns how far that leaves it from where
 * the table has it, so that the table can be told. */
struct vector pieces_catch(struct piece_views *views, int piece);
