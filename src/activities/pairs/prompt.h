/* What to do, in the place where the stories will come. At a table each side has its own. */
#pragma once

#include "ui/stage.h"

/* A zeroed prompt shows nothing. The stage owns its panels. */
struct pairs_prompt {
	struct panel *sides[2];
};

struct pairs_prompt pairs_prompt_show(struct stage *stage, struct rect area);
void pairs_prompt_hide(const struct pairs_prompt *prompt);
