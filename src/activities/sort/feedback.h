/* What a sort says to its visitors. Cards would hide the very things that are to be sorted, so most
 * of it goes in the banner. */
#pragma once

#include "activities/layered/notes.h"
#include "activities/sort/art.h"

enum { LABEL_INVITATION, LABEL_PROMPT, LABEL_WHERE, LABEL_WRONG, LABEL_PRAISE };

extern const struct label sort_labels[];

/* A bin alone; an item with the bin that took it; or an item alone, which was refused. What is
 * missing is NOWHERE. */
struct topic {
	int item, bin;
};

struct feedback {
	struct activity_host *host;
	const struct stage *stage;
	const struct activity *activity;
	const struct sort_art *art;
	const struct sorting *sorting;
	struct notes *notes;
	struct banner *banner;
	/* What the banner is to say. Three fingers may change that in one frame. */
	enum icon icon;
	char *line;
	struct topic told; /* unless the icon is the hand of a prompt */
	int sorted_count;
};

/* What was being said, for a new layout to say again. Zeroed, it is nothing. */
struct feedback_memory {
	struct topic cards[MAX_OPEN_NOTES], banner;
	int card_count;
	bool has_banner;
};

/* Fill in the first five fields beforehand. They are borrowed until feedback_finish. */
void feedback_init(struct feedback *feedback, moment now);
void feedback_finish(struct feedback *feedback);

struct feedback_memory feedback_remember(const struct feedback *feedback);
void feedback_repeat(struct feedback *feedback, const struct feedback_memory *memory, moment now);

/* Brings the banner and the cards to `now`, and returns when to call it next. */
moment feedback_advance(struct feedback *feedback, moment now);

/* Says what to do next, with this item selected or with NOWHERE. */
void feedback_prompt(struct feedback *feedback, int selected);

/* Tells of a bin, or of the item that has just gone into it. */
void feedback_tell(struct feedback *feedback, struct topic topic, moment now);

/* A visitor has taken up this item: closes its own card, and any that hides an item or a bin. */
void feedback_make_way(struct feedback *feedback, int item, moment now);

/* Says why an item did not go in. */
void feedback_refuse(struct feedback *feedback, int item, moment now);
