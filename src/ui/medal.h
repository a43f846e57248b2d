/* The finale's card: a medal with a star, or in the plain look a quiet label. */
#pragma once

#include "ui/panel.h"

enum { MEDAL_CHEER, MEDAL_PRAISE, MEDAL_CREDIT, MEDAL_LINES };

struct medal_plan {
	struct text texts[MEDAL_LINES];
	struct rect lines[MEDAL_LINES];
	struct rect star; /* empty if it has none */
	struct size size;
	int percent; /* of the text that shrinks most; 0 if a word is broken */
	uint32_t ink;
};

/* Any of the words may be NULL. It leaves its top corners free, for a cross. */
struct medal_plan medal_plan_in(const struct ui *ui, const char *const words[MEDAL_LINES],
				struct size room);

/* It blocks touches. */
void panel_add_medal(struct panel *panel, struct point at, const struct medal_plan *plan);
