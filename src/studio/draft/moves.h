/* The files of one step, and the slot that each has in a folder of that step's own.
 *
 * A step first gathers its files from one side into their slots, and then spreads them to the
 * other. So names can be swapped, a deleted file simply stays in its slot, and an added one starts
 * there. Both passes skip what has been done, so either can be run again after a power cut. */
#pragma once

#include "studio/draft/disk.h"
#include "studio/draft/patch.h"
#include "studio/draft/refusal.h"

#define KEPT_FOLDER STUDIO_FOLDER "/kept"

/* A file or a whole folder. */
struct file_move {
	char *paths[2];            /* on each side; NULL where it is not in the exhibit */
	struct tree_weight weight; /* of one that comes or goes */
	char *staged;              /* for a new step: what is added, or NULL for an empty folder */
};

/* An array of struct file_move, which owns their strings. */
GArray *moves_create(void);

static inline struct file_move *moves_at(const GArray *moves, guint index)
{
	return &g_array_index(moves, struct file_move, index);
}

#define MOVES "a(ayayxx)"
GVariant *moves_pack(const GArray *moves);
GArray *moves_unpack(GVariant *packed);

struct slots {
	int top; /* the exhibit's folder */
	int64_t step;
	GArray *moves;
};

/* For a new step: makes the slots, puts in them what is added, and weighs what comes or goes. */
bool slots_fill(struct slots slots, struct refusal *refusal);

/* For a new step that failed: gives back what was added, and removes the slots. */
void slots_abandon(struct slots slots);

void slots_remove(int top, int64_t step);

bool slots_gather(struct slots slots, enum change_side side, struct refusal *refusal);

/* With `insists`, a file whose name has been taken gets another, and missing folders are made. */
bool slots_spread(struct slots slots, enum change_side side, bool insists, struct refusal *refusal);

/* Once gathered for an undo: whether the files that the step added are still as it added them. */
bool slots_are_as_added(struct slots slots, struct refusal *refusal);
