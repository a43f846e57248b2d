/* What a sort says to its visitors. Cards would hide the very things that are to be sorted, so most
 * of it goes in the banner. */
#pragma once

#include "games/layered/notes.h"
#include "games/sort/art.h"

enum { LABEL_INVITATION, LABEL_PROMPT, LABEL_WHERE, LABEL_WRONG, LABEL_PRAISE };

extern const struct label sort_labels[];

struct speech {
	struct game_host *host;
	const struct stage *stage;
	const struct activity *activity;
	const struct sort_art *art;
	const struct sorting *sorting;
	struct notes *notes;
	struct banner *banner;
	/* What the banner is to say. Three fingers may change that in one frame. */
	enum icon icon;
	char *line;
	int sorted_count;
};

/* Fill in the first five fields beforehand. They are borrowed until speech_finish. */
void speech_init(struct speech *speech, moment now);
void speech_finish(struct speech *speech);

/* Brings the banner and the cards to `now`, and returns when to call it next. */
moment speech_advance(struct speech *speech, moment now);

/* Says what to do next, with this item selected or with NOWHERE. */
void speech_prompt(struct speech *speech, int selected);

/* Tells of a bin, or of the item that has just gone into it. */
void speech_tell(struct speech *speech, const struct object *object, int bin, moment now);

/* Says why an item did not go in. */
void speech_refuse(struct speech *speech, int item, moment now);
