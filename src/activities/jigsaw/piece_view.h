/* The sprites that show one piece. pieces.c decides how they move. */
#pragma once

#include "activities/jigsaw/piece_set.h"
#include "activities/jigsaw/table.h"
#include "ui/stage.h"

/* A frame has time for this many pixels of animation, of which a piece that turns counts as
 * several. */
enum { MOST_ANIMATED_PIXELS = 200000, TURNING_WEIGHT = 3 };

/* The sprites of a piece, from the bottom up. Most pieces need only the last. */
enum piece_part { PART_SHADOW, PART_GLOW, PART_BODY, PART_COUNT };

/* What is left of a glide: the piece is drawn this far from its pose, turned about `pivot`. Pieces
 * that were joined when it began have the same one, and so stay together. */
struct piece_glide {
	struct vector shift, pivot;
	double degrees;
	struct tween part; /* from 1 to 0 */
};

struct piece_view {
	struct sprite *parts[PART_COUNT];
	struct piece_glide glide;
	struct tween lift, glow;
	bool grows;       /* as it rises */
	bool is_flashing; /* it has just snapped */
	bool is_at_rim;   /* of its group, or was so when it last moved */
	bool is_drawn;    /* as it will stay until the table changes */

	/* As the table last had it. */
	int group_number;
	struct piece_group group;
};

struct piece_views {
	const struct ui *ui;
	const struct jigsaw_table *table;
	const struct piece_set *set;
	struct layer *layer, *board_layer;
	struct pick_map *map;
	moment now;
	/* How many earlier changes at this moment sent pieces a long way, and whether the last did.
	 */
	int flights;
	bool has_flight;
	bool is_hurried;  /* the change that is being taken is not animated */
	moment next_turn; /* of the pieces that wait in a crowd */
	struct piece_view all[];
};

struct group_pose piece_view_pose(const struct piece_view *view, moment now);
bool piece_view_is_moving(const struct piece_view *view, moment now);
void piece_view_draw(struct piece_views *views, int piece);
