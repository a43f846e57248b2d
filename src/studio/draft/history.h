/* The steps that can be undone and redone, and the making of each: whole or not at all, whenever
 * the power or the disk fails. One thread at a time may use it. */
#pragma once

#include "studio/draft/moves.h"
#include "studio/draft/saved_ini.h"

/* The oldest steps are forgotten past any of these, though never the latest few. */
enum {
	HISTORY_MAX_STEPS = 1000,
	HISTORY_MAX_TEXT_MEGABYTES = 16,
	HISTORY_MAX_KEPT_MEGABYTES = 4096,
	HISTORY_MIN_STEPS = 20,
};

typedef struct draft_step {
	int64_t id;
	int64_t time; /* seconds since 1970 */
	char *label;
	char *subjects[2]; /* a section on each side, or "" */
	char *run;         /* steps that follow each other with the same one are merged; or "" */
	bool creates_ini;
	GArray *moves;
	GVariant *patch;
} draft_step;

/* With nothing in it. */
struct draft_step *draft_step_create(const char *label);
void draft_step_destroy(struct draft_step *step); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(draft_step, draft_step_destroy)

struct step_history;

/* Settles a step that was broken off. `ini` has been read, and must outlive it. */
struct step_history *step_history_open(struct saved_ini *ini, struct refusal *refusal);
void step_history_close(struct step_history *history); /* accepts NULL */

/* The oldest first. The first `done` are in effect. */
const GPtrArray *step_history_steps(const struct step_history *history, guint *done);

/* The one that going to that side would undo or redo, or NULL. */
const struct draft_step *step_history_next(const struct step_history *history,
					   enum change_side side);

int64_t step_history_kept_bytes(const struct step_history *history);

/* The subject of the step that a recent request made, undid or redid; NULL for any other. */
const char *step_history_answer(const struct step_history *history, const char *request);

/* Finishes or takes back a step that a failing disk left half made. Call it before looking at the
 * folder with a change in mind. `*moved` is set if there was one. */
bool step_history_settle(struct step_history *history, bool *moved, struct refusal *refusal);

/* Takes over `step`, which has its moves, and makes it. `text` is the new exhibit.ini. In these,
 * `request` may be NULL. */
bool step_history_make(struct step_history *history, struct draft_step *step, const char *text,
		       const char *request, struct refusal *refusal);

/* Undoes or redoes the next step, which must exist. With `skips`, it only forgets that step. */
bool step_history_turn(struct step_history *history, enum change_side side, bool skips,
		       const char *request, struct refusal *refusal);

/* Needs no room on the disk. */
bool step_history_forget(struct step_history *history, struct refusal *refusal);
