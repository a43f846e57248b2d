/* Languages by their own names. */
#pragma once

#include "kiosk/outlook.h"

/* The button that chooses one of the exhibit's languages. Its label lasts as long as the exhibit.
 */
struct button_spec language_button(const struct ui *ui, int index, struct commander commander);
