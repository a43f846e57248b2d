/* Languages by their own names. */
#pragma once

#include "kiosk/chrome/state.h"

/* The code of each language whose own name is built in, with that name; NULL after the last. */
const char *language_known(int index, const char **name);

/* The button that chooses one of the exhibit's languages. Its label lasts as long as the exhibit.
 */
struct button_spec language_button(const struct ui *ui, int index, struct command_handler handler);
