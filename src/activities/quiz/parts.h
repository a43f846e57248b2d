/* What the views of a question and of the score share. */
#pragma once

#include "activities/quiz/rules.h"
#include "ui/stage.h"

/* Panels that face one side, and show or hide together. Its stage is its own, and its `room` is as
 * it is seen from that side. */
struct quiz_sheet {
	struct stage stage;
	const struct activity *activity;
	enum rotation facing;
	struct rect room;
	GPtrArray *panels;
};

struct panel *quiz_sheet_add_panel(struct quiz_sheet *sheet, int z);

enum answer_mark { MARK_OPEN, MARK_CURRENT, MARK_VOTE, MARK_RIGHT, MARK_WRONG };

/* What the answer that was given earns; MARK_OPEN if there is none yet. */
enum answer_mark mark_of(const struct asked *asked);

/* Marks differ in shape as well as colour. `ink` is for the ring of one that is open. */
void panel_add_mark(struct panel *panel, struct rect area, enum answer_mark mark, uint32_t ink);
uint32_t mark_colour(const struct theme *theme, enum answer_mark mark);

/* A mark for each question or, where they do not fit, a count. */
void panel_add_progress(struct panel *panel, struct rect area, const struct quiz_round *round,
			int largest, enum align across);

/* It looks like a button, but the game takes its touches, so that the focus and the attract loop go
 * on from an answer to it. `label` may be NULL. */
void panel_add_control(struct panel *panel, struct rect area, enum icon icon, const char *label);
int control_width(const struct ui *ui, const char *label);
