/* The rules of the jigsaw: where the pieces lie, which are joined, and which are home. */
#pragma once

#include "activities/jigsaw/layout.h"
#include "base/random.h"

/* Puts a point of the picture on the screen: it is turned about the picture's corner, then moved.
 */
struct group_pose {
	struct vector origin;
	double degrees; /* clockwise, from 0 to below 360 */
};

struct vector group_pose_apply(struct group_pose pose, struct vector point);
struct vector group_pose_undo(struct group_pose pose, struct vector on_screen);

/* The pose with this turn that puts `point` at `on_screen`. */
struct group_pose group_pose_through(struct vector point, struct vector on_screen, double degrees);

/* One piece, or several that are joined. It goes by the number of one of them. */
struct piece_group {
	struct group_pose pose;
	int size;
	int handled;  /* the piece that was last touched, about which it turns */
	int order;    /* higher for one that was handled later */
	int fingers;  /* that are on it */
	bool is_home; /* on the board for good */
	bool is_chosen;
	bool is_carried; /* its last move was a finger's own */
};

struct jigsaw_table {
	struct jigsaw_cut cut;
	struct jigsaw_layout layout;
	double snap; /* how far from its place a piece may be put down */
	int count, home_count, last_order;
	int group_of[JIGSAW_MAX_PIECES];
	struct piece_group groups[JIGSAW_MAX_PIECES]; /* of size 0 where there is none */
	bool may_hide_pieces;                         /* since table_uncover last ran */
};

static inline struct piece_group *table_group(struct jigsaw_table *table, int piece)
{
	return &table->groups[table->group_of[piece]];
}

static inline const struct piece_group *table_read_group(const struct jigsaw_table *table,
							 int piece)
{
	return &table->groups[table->group_of[piece]];
}

static inline bool group_is_loose(const struct piece_group *group)
{
	return group->size && !group->is_home;
}

static inline bool table_is_won(const struct jigsaw_table *table)
{
	return table->home_count == table->count;
}

/* `finger` is how exactly a finger can be expected to aim, in pixels. */
void table_deal(struct jigsaw_table *table, const struct jigsaw_layout *layout, uint64_t cut_seed,
		double finger, struct random *random);

/* For another screen. What is joined or home stays so. */
void table_rearrange(struct jigsaw_table *table, const struct jigsaw_layout *layout, double finger,
		     struct random *random);

struct group_pose table_home_pose(const struct jigsaw_table *table);

/* Where the middle of a piece is, and where it belongs. */
struct vector table_centre(const struct jigsaw_table *table, int piece);
struct vector table_home(const struct jigsaw_table *table, int piece);

/* Around the cell of a piece in this pose, and around all the cells of its group as it lies. */
struct rect table_cell_area(const struct jigsaw_table *table, int piece, struct group_pose pose);
struct rect table_group_area(const struct jigsaw_table *table, int piece);

/* Higher for what lies on top: home is lowest, then large groups, then small ones. */
int group_height(const struct piece_group *group);
enum { GROUP_HEIGHT_LIMIT = (JIGSAW_MAX_PIECES + 1) << 19 };

/* Whether some side of it is not joined to another piece. */
bool table_is_at_rim(const struct jigsaw_table *table, int piece);

/* A large group stays upright, so that two children who pull at it do not spin their work. */
bool table_can_turn(const struct jigsaw_table *table, int piece);

/* Whether it would snap to the board. */
bool table_is_near_home(const struct jigsaw_table *table, int piece);

/* Each of these acts on the whole group of a loose piece. */

void table_handle(struct jigsaw_table *table, int piece); /* it comes to the top of its size */

/* Moves it so that the middle of this piece is at `centre`, with this turn. */
void table_move(struct jigsaw_table *table, int piece, struct vector centre, double degrees);

/* Moves it with a finger. */
void table_carry(struct jigsaw_table *table, int piece, struct vector shift);

enum table_fit { FIT_NONE, FIT_JOINED, FIT_HOME };

/* Snaps it to the board or to its neighbours, if it is near enough. A group that is held never
 * moves: this one goes to it. */
enum table_fit table_snap(struct jigsaw_table *table, int piece);

/* Brings it back onto the table if any of it is off. */
void table_keep_in(struct jigsaw_table *table, int piece);
