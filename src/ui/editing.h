/* What an editor's preview needs of a ui. */
#pragma once

#include "ui/ui.h"

/* While it is hurried, whatever starts to fade or glide arrives at once. Unlike less motion, that
 * needs no new view. */
void ui_set_hurried(const struct ui *ui, bool is_hurried);

struct shown_text {
	const void *words; /* as given to the panel: only for comparing, since they may be gone */
	struct rect area;  /* on the screen */
	int z;
};

/* Of struct shown_text: those on panels and cards that can be seen. Others may be among them, whose
 * `words` are no text's. */
GArray *ui_list_texts(const struct ui *ui);
