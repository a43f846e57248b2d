/* What an editor's preview needs of a ui. */
#pragma once

#include "ui/shown_text.h"
#include "ui/ui.h"

/* While it is hurried, whatever starts to fade or glide arrives at once. Unlike less motion, that
 * needs no new view. */
void ui_set_hurried(const struct ui *ui, bool is_hurried);
bool ui_is_hurried(const struct ui *ui);

/* From now on, a card or an article with those words opens at the page or the line of the caret. */
void ui_set_caret(const struct ui *ui, struct caret caret);

/* Of struct shown_text: those on panels, cards and articles that can be seen. Others may be among
 * them, whose `words` are no text's. */
GArray *ui_list_texts(const struct ui *ui);
