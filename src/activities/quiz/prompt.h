/* A question's words and photo and, once it is answered, the verdict and the reason. */
#pragma once

#include "activities/quiz/parts.h"
#include "ui/lazy_picture.h"

struct quiz_prompt {
	struct quiz_sheet *sheet;
	const struct object *question;
	const char *introduction;
	struct rect room;
	int gap;
	struct panel *words, *photo_panel;

	const struct asset *asset; /* NULL if there is no photo */
	struct lazy_picture *photo;
	struct size loaded;
	struct sprite *sprite, *badge;
	struct rect photo_area; /* empty while the reason leaves no room for it */
};

/* The height that it would like at this width, with no photo and with its reason. */
int prompt_height(const struct ui *ui, const struct asked *asked, int width);

/* Fills in `prompt`, which must last as long as the sheet. `introduction` may be NULL. */
void prompt_show(struct quiz_prompt *prompt, struct quiz_sheet *sheet, const struct asked *asked,
		 const char *introduction, struct rect room);

/* The photo and then the question give way to the reason, as far as it needs. */
void prompt_explain(struct quiz_prompt *prompt, const struct asked *asked);

/* Call it before each frame. */
void prompt_follow(struct quiz_prompt *prompt);
